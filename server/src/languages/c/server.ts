import path from 'node:path';
import type { LanguageServers, ServerSpec } from '../../model/servers';
import { buildFiles, includeFolders, isVariant, knowsBuild, unusualBuildFolder } from './server-builds';

interface InactiveRegions {
  textDocument: { uri: string };
  regions: { start: { line: number }; end: { line: number } }[];
}

interface SymbolInfo {
  usr?: string;
  definitionRange?: unknown;
  declarationRange?: unknown;
}

function declarationsIn(reply: unknown): unknown[] | undefined {
  const symbols = (Array.isArray(reply) ? reply : []) as SymbolInfo[];
  // A macro comes without its place, and with whatever its expansion starts with.
  if (symbols.some(({ usr }) => usr?.includes('@macro@'))) return undefined;
  // A `using` or a `typedef` comes together with what it stands for.
  const meant = symbols.filter(({ usr = '' }) => !/@(UD|T)@\w+$/.test(usr));
  return meant.flatMap((symbol) => symbol.definitionRange ?? symbol.declarationRange ?? []);
}

/** As in `Box(…)`, `Box<T>{…}` and `Box name(…)`. */
function openingBracket(line: string, nameColumn: number): number | undefined {
  const head = /^\w+\s*(<[^(){};]*>\s*)?(\b\w+\s*)?[({]/.exec(line.slice(nameColumn, nameColumn + 300));
  return head ? nameColumn + head[0].length - 1 : undefined;
}

/** The flag holds for every file, so it suits one root alone. */
function databaseFlag([root, ...others]: readonly string[]): string[] {
  const folder = root !== undefined && others.length === 0 ? unusualBuildFolder(root) : undefined;
  return folder ? [`--compile-commands-dir=${folder}`] : [];
}

const clangd: ServerSpec = {
  name: 'clangd',
  install:
    'To install it: apt install clangd, brew install llvm, or the clangd extension. It must be 17 or later.',
  program: /^clangd/,
  locate(places) {
    const [found] = [
      ...places.programs(places.path, 'clangd'),
      ...places.programs(places.path, 'clangd-*').filter((file) => /^clangd-\d+$/.test(path.basename(file))),
      ...places.programs(
        places.extensionStorage,
        'llvm-vs-code-extensions.vscode-clangd/install/*/*/bin/clangd',
      ),
    ];
    return places.programAt(found);
  },
  setUp: ({ roots, sources }) => ({
    // Its index is written into the workspace, and takes as long as a build. `.clangd` can name a remote one.
    args: [
      '--background-index=false',
      '--enable-config=false',
      '--clang-tidy=false',
      '--log=error',
      ...databaseFlag(roots),
    ],
    capabilities: { textDocument: { inactiveRegionsCapabilities: { inactiveRegions: true } } },
    env: { CLANGD_FLAGS: '' },
    initializationOptions: { fallbackFlags: includeFolders(roots, sources).map((folder) => `-I${folder}`) },
  }),
  hear(method, params) {
    if (method !== 'textDocument/inactiveRegions') return undefined;
    const { textDocument, regions } = params as InactiveRegions;
    return {
      inactive: { uri: textDocument.uri, lines: regions.map(({ start, end }) => [start.line, end.line]) },
    };
  },
  // Where `definition` finds nothing, as in a template, it guesses by name. This never does.
  definitions: { method: 'textDocument/symbolInfo', locations: declarationsIn },
  constructorColumn: openingBracket,
  knowsBuild,
  seesChanges: 'disk',
};

export const servers: LanguageServers = { candidates: [clangd], settingsFiles: buildFiles, isVariant };
