import fs from 'node:fs';
import path from 'node:path';
import type { LanguageServers, Places, ServerSpec } from '../../model/servers';
import { textOnDisk } from '../common/programs';
import { isVariant, packagesOf } from './server-builds';

/** Where Linux distributions put the standard library's source. */
const SYSTEM_LIBRARY = '/usr/lib/rustlib/src/rust/library';

/** The folder of the toolchain that rustup uses where no project asks for another. */
function defaultToolchain({ env, home }: Places): string | undefined {
  const rustup = env.RUSTUP_HOME ?? path.join(home, '.rustup');
  const settings = textOnDisk(path.join(rustup, 'settings.toml'));
  const name = /^default_toolchain\s*=\s*"(.+)"/m.exec(settings)?.[1];
  return name && path.join(rustup, 'toolchains', name);
}

/** rustup puts a `rust-analyzer` beside itself whether or not there is one behind it. */
function isShim(places: Places, file: string): boolean {
  const [rustup] = places.programs([path.dirname(file)], 'rustup');
  return rustup !== undefined && fs.statSync(rustup).size === fs.statSync(file).size;
}

/**
 * A distribution's copy may lack crates that its manifest needs, and Cargo cannot fetch them offline. Without that
 * manifest, rust-analyzer joins the library's crates by itself.
 */
function systemLibraryIn(scratch: string): string {
  const folder = fs.mkdtempSync(path.join(scratch, 'library-'));
  for (const name of fs.readdirSync(SYSTEM_LIBRARY))
    if (!name.startsWith('Cargo.')) fs.symlinkSync(path.join(SYSTEM_LIBRARY, name), path.join(folder, name));
  return folder;
}

function standardLibrary(
  places: Places,
  toolchain: string | undefined,
  scratch: string,
): Record<string, string> {
  const hasOwn =
    toolchain !== undefined && fs.existsSync(path.join(toolchain, 'lib/rustlib/src/rust/library'));
  const borrows = !hasOwn && !places.env.RUST_SRC_PATH && fs.existsSync(SYSTEM_LIBRARY);
  return borrows ? { RUST_SRC_PATH: systemLibraryIn(scratch) } : {};
}

const rustAnalyzer: ServerSpec = {
  name: 'rust-analyzer',
  install: 'To install it: rustup component add rust-analyzer rust-src',
  program: /^rust-analyzer/,
  seesChanges: 'opened',
  locate(places) {
    const toolchain = defaultToolchain(places);
    const [found] = [
      ...places.programs(places.path, 'rust-analyzer').filter((file) => !isShim(places, file)),
      ...places.programs(toolchain ? [toolchain] : [], 'bin/rust-analyzer'),
      ...places.programs(places.extensions, 'rust-lang.rust-analyzer-*/server/rust-analyzer'),
    ];
    return places.programAt(found);
  },
  setUp({ places, scratch }) {
    const toolchain = defaultToolchain(places);
    return {
      env: {
        CARGO_NET_OFFLINE: 'true',
        CARGO_TARGET_DIR: path.join(scratch, 'target'),
        // These outrank .cargo/config.toml and rust-toolchain.toml, which can name any program.
        RUSTC: places.env.RUSTC ?? 'rustc',
        RUSTC_WRAPPER: '',
        RUSTC_WORKSPACE_WRAPPER: '',
        // The project's flags can load a library into the compiler. They also set `cfg`s, so trust keeps them.
        ...(places.projects.length === 0 && !places.env.RUSTFLAGS && { CARGO_ENCODED_RUSTFLAGS: '' }),
        RUSTUP_AUTO_INSTALL: '0',
        ...(toolchain && !places.env.RUSTUP_TOOLCHAIN && { RUSTUP_TOOLCHAIN: path.basename(toolchain) }),
        ...standardLibrary(places, toolchain, scratch),
      },
      capabilities: { experimental: { serverStatusNotification: true } },
      initializationOptions: {
        cargo: { buildScripts: { enable: false } },
        procMacro: { enable: false },
        checkOnSave: false,
        cachePriming: { enable: false },
        diagnostics: { enable: false },
      },
    };
  },
  startsLoading: true,
  hear(method, params) {
    if (method !== 'experimental/serverStatus') return undefined;
    const { quiescent, health, message } = params as {
      quiescent?: boolean;
      health?: string;
      message?: string;
    };
    return { loading: !quiescent, complaint: health === 'ok' ? '' : (message ?? '') };
  },
};

export const servers: LanguageServers = {
  candidates: [rustAnalyzer],
  settingsFiles: () => ['Cargo.lock', '.cargo/config.toml', 'rust-project.json', 'rust-analyzer.toml'],
  units: packagesOf,
  isVariant,
};
