import path from 'node:path';
import type { LanguageServers, ServerSpec } from '../../model/servers';

const gopls: ServerSpec = {
  name: 'gopls',
  install: 'To install it: go install golang.org/x/tools/gopls@latest',
  program: /^gopls$/,
  errsWhenUnsure: true,
  seesChanges: 'opened',
  locate(places) {
    // `go install`, which the Go extension also uses, puts it in a folder that is often not on PATH.
    const { GOBIN = '', GOPATH = path.join(places.home, 'go') } = places.env;
    const installed = [GOBIN, ...GOPATH.split(path.delimiter).map((folder) => path.join(folder, 'bin'))];
    const folders = [...places.path, ...installed.filter((folder) => path.isAbsolute(folder))];
    return places.programAt(places.programs(folders, 'gopls')[0]);
  },
  setUp: ({ places }) => ({
    env: {
      GOPROXY: 'off',
      // Private modules would be fetched without the proxy.
      GONOPROXY: 'none',
      GOVCS: '*:off',
      GOSUMDB: 'off',
      // A `toolchain` line would download or run another Go.
      GOTOOLCHAIN: 'local',
      GOPACKAGESDRIVER: 'off',
      // With this flag, Go rewrites go.mod.
      ...(places.env.GOFLAGS && { GOFLAGS: places.env.GOFLAGS.replace(/--?mod=mod\b/g, '') }),
      // Keeps it from starting the process that uploads telemetry.
      GO_TELEMETRY_CHILD: '2',
    },
    // Nobody reads its diagnostics.
    initializationOptions: { diagnosticsDelay: '24h', staticcheck: false },
  }),
  // It states its whole build as JSON, dependencies included.
  versionIn: (build) => /"Main":\{[^}]*\}/.exec(build)?.[0] ?? '',
  hear(method, params) {
    if (method !== 'window/showMessage') return undefined;
    const { type, message = '' } = params as { type?: number; message?: string };
    return type === 1 || /^Error loading/.test(message) ? { complaint: message } : undefined;
  },
};

export const servers: LanguageServers = {
  candidates: [gopls],
  settingsFiles: () => ['go.sum', 'go.work.sum', 'vendor/modules.txt'],
  units: () => ({ of: (file) => path.posix.dirname(file) }),
  // A package can declare a name twice only in files that are never built together.
  isVariant: (named, other) => named.path !== other.path,
};
