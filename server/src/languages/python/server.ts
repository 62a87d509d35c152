import fs from 'node:fs';
import path from 'node:path';
import type { LanguageServers, Places, ServerSpec } from '../../model/servers';
import { nodeScript, packageVersion } from '../common/programs';

/** Where the project's environments keep their programs. None without trust. */
function environments({ projects }: Places): string[] {
  const programs = process.platform === 'win32' ? 'Scripts' : 'bin';
  return projects.flatMap((root) => ['.venv', 'venv', 'env'].map((name) => path.join(root, name, programs)));
}

function binary(places: Places, name: string, inExtension: string) {
  const installed = places.programs([...environments(places), ...places.path], name);
  return places.programAt(installed[0] ?? places.programs(places.extensions, inExtension)[0]);
}

/** Servers run the interpreter to learn where its packages are. */
function interpreter(places: Places): string | undefined {
  const folders = [...environments(places), ...places.path];
  return folders.flatMap((folder) => ['python3', 'python'].flatMap((it) => places.programs([folder], it)))[0];
}

const ty: ServerSpec = {
  name: 'ty',
  install: 'To install it: pip install ty',
  program: /^ty$/,
  seesChanges: 'opened',
  locate: (places) => binary(places, 'ty', 'astral-sh.ty-*/bundled/libs/bin/ty'),
  setUp: () => ({ args: ['server'], configuration: { ty: { diagnosticMode: 'off' } } }),
};

const pyrefly: ServerSpec = {
  name: 'pyrefly',
  install: 'To install it: pip install pyrefly',
  program: /^pyrefly$/,
  // It runs the interpreter that pyrefly.toml names, whichever one the client names.
  needsTrust: true,
  locate: (places) => binary(places, 'pyrefly', 'meta.pyrefly-*/bin/pyrefly'),
  setUp: ({ places }) => {
    const python = { pythonPath: interpreter(places), pyrefly: { displayTypeErrors: 'force-off' } };
    return {
      args: ['lsp', '--indexing-mode=none'],
      initializationOptions: python,
      configuration: { python },
    };
  },
};

/** The launcher from PyPI downloads Node, and pyright itself, so only the scripts behind launchers are used. */
function pyrightScripts(places: Places): string[] {
  const script = 'langserver.index.js';
  const folders = [...environments(places), ...places.path];
  return [
    ...places.files(places.projects, `node_modules/pyright/${script}`),
    ...places.files(folders, 'pyright-langserver').flatMap((launcher) => {
      const real = fs.realpathSync(launcher);
      if (path.basename(real) === script) return real;
      return places.files([path.dirname(real)], `../lib/python*/site-packages/pyright/dist/${script}`);
    }),
    // Where npm and pip put them on Windows.
    ...places.files(folders, `node_modules/pyright/${script}`),
    ...places.files(folders, `../Lib/site-packages/pyright/dist/${script}`),
    ...places.files(places.extensions, 'ms-pyright.pyright-*/dist/server.js'),
  ];
}

const pyright: ServerSpec = {
  name: 'pyright',
  install: 'To install it: npm install --global pyright',
  program: /^(based)?pyright-langserver$/,
  seesChanges: 'opened',
  locate(places) {
    const [script = ''] = pyrightScripts(places);
    const program = nodeScript(places, script);
    return program && { ...program, version: packageVersion(path.dirname(script)) };
  },
  setUp: ({ places }) => ({
    args: ['--stdio'],
    // A client that would ask for diagnostics gets none unasked, so open files are not checked.
    capabilities: { textDocument: { diagnostic: { dynamicRegistration: true } } },
    configuration: {
      python: {
        pythonPath: interpreter(places),
        analysis: { autoSearchPaths: true, diagnosticMode: 'openFilesOnly', typeCheckingMode: 'off' },
      },
    },
  }),
};

export const servers: LanguageServers = {
  candidates: [ty, pyrefly, pyright],
  settingsFiles: () => ['pyrightconfig.json', 'ty.toml', 'pyrefly.toml'],
  // As in the two branches of `if sys.platform == …`.
  isVariant: (named, other) => named.path === other.path && named.kind !== 'property',
};
