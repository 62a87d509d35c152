import path from 'node:path';
import type { LanguageServers, ServerSpec } from '../../model/servers';

/** Each costs every `#include` a look. */
const MAX_INCLUDE_FOLDERS = 100;

/** For files that no compile_commands.json covers: where a build would most likely look for headers. */
function includeFolders(roots: readonly string[], sources: readonly string[]): string[] {
  const headers = sources.filter((file) => /\.h(h|pp|xx|\+\+)?$/i.test(file));
  const usual = headers.flatMap((file) => /^.*\/(include|inc|src)(?=\/)/.exec(file)?.[0] ?? []);
  return [...new Set(usual)]
    .filter((folder) => roots.some((root) => folder.startsWith(`${root}/`)))
    .sort((a, b) => a.length - b.length)
    .slice(0, MAX_INCLUDE_FOLDERS)
    .concat(roots);
}

interface SymbolInfo {
  usr?: string;
  definitionRange?: unknown;
  declarationRange?: unknown;
}

function declarationsIn(reply: unknown): unknown[] {
  const symbols = (Array.isArray(reply) ? reply : []) as SymbolInfo[];
  // At a macro's name, it also lists what the expansion starts with.
  if (symbols.some(({ usr }) => usr?.includes('@macro@'))) return [];
  // A `using` or a `typedef` comes together with what it stands for.
  const meant = symbols.filter(({ usr = '' }) => !/@(UD|T)@\w+$/.test(usr));
  return meant.flatMap((symbol) => symbol.definitionRange ?? symbol.declarationRange ?? []);
}

/** As in `Box(…)`, `Box<T>{…}` and `Box name(…)`. */
function openingBracket(line: string, nameColumn: number): number | undefined {
  const head = /^\w+\s*(<[^(){};]*>\s*)?(\b\w+\s*)?[({]/.exec(line.slice(nameColumn, nameColumn + 300));
  return head ? nameColumn + head[0].length - 1 : undefined;
}

const clangd: ServerSpec = {
  name: 'clangd',
  install:
    'To install it: apt install clangd, brew install llvm, or the clangd extension. It must be 16 or later.',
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
    args: ['--background-index=false', '--enable-config=false', '--clang-tidy=false', '--log=error'],
    env: { CLANGD_FLAGS: '' },
    initializationOptions: { fallbackFlags: includeFolders(roots, sources).map((folder) => `-I${folder}`) },
  }),
  // Where `definition` finds nothing, as in a template or under `#if 0`, it guesses by name. This never does.
  definitions: { method: 'textDocument/symbolInfo', locations: declarationsIn },
  constructorColumn: openingBracket,
  seesChanges: 'disk',
};

/** The branches of `#if` around a line, each by the line on which it starts. */
function branchesAround(text: string, line: number): string {
  const open: number[] = [];
  text.split('\n', line).forEach((row, at) => {
    const directive = /^\s*#\s*(if|el|endif)/.exec(row)?.[1];
    if (directive && directive !== 'if') open.pop();
    if (directive && directive !== 'endif') open.push(at);
  });
  return open.map((at) => `${at} `).join('');
}

export const servers: LanguageServers = {
  candidates: [clangd],
  settingsFiles: ['compile_commands.json', 'build/compile_commands.json', 'compile_flags.txt'],
  // One that is compiled whenever the other is can only be an overload. Prototypes lead to those in other files.
  isVariant(named, other, textOf) {
    if (named.path !== other.path) return false;
    const text = textOf(named.path);
    const [own, others] = [branchesAround(text, named.line), branchesAround(text, other.line)];
    return !own.startsWith(others) && !others.startsWith(own);
  },
};
