/** What clangd knows of a project's build, and what it is told in its place. */
import fs from 'node:fs';
import path from 'node:path';
import type { Definition } from '../../model/servers';

const DATABASE = 'compile_commands.json';
/** Where clangd looks by itself, from a file's folder upwards. */
const USUAL = [DATABASE, `build/${DATABASE}`, 'compile_flags.txt'];
/** Each costs every `#include` a look. */
const MAX_INCLUDE_FOLDERS = 100;

function foldersIn(folder: string, named = /./): string[] {
  try {
    const entries = fs.readdirSync(folder, { withFileTypes: true });
    return entries
      .flatMap((it) => (it.isDirectory() && named.test(it.name) ? `${folder}/${it.name}` : []))
      .sort();
  } catch {
    return [];
  }
}

const hasUsualDatabase = (folder: string): boolean =>
  USUAL.some((name) => fs.existsSync(`${folder}/${name}`));

/** The build folder of an IDE or a preset, as `cmake-build-debug` or `out/build/x64`, where clangd would find none. */
export function unusualBuildFolder(root: string): string | undefined {
  if (hasUsualDatabase(root)) return undefined;
  const builds = [...foldersIn(root, /build|^out$/i), `${root}/out/build`];
  return [...builds, ...builds.flatMap((it) => foldersIn(it))].find((it) =>
    fs.existsSync(`${it}/${DATABASE}`),
  );
}

export function buildFiles(root: string): string[] {
  const unusual = unusualBuildFolder(root);
  return unusual ? [path.posix.relative(root, `${unusual}/${DATABASE}`)] : USUAL;
}

export function knowsBuild(file: string, args: readonly string[]): boolean {
  if (args.some((it) => /^--?compile-commands-dir/.test(it))) return true;
  const folder = path.posix.dirname(file);
  return folder !== file && (hasUsualDatabase(folder) || knowsBuild(folder, []));
}

/** For files that no database covers: where a build would most likely look for headers. */
export function includeFolders(roots: readonly string[], sources: readonly string[]): string[] {
  const headers = sources.filter((file) => /\.h(h|pp|xx|\+\+)?$/i.test(file));
  const usual = headers.flatMap((file) => /^.*\/(include|inc|src)(?=\/)/.exec(file)?.[0] ?? []);
  return [...new Set(usual)]
    .filter((folder) => roots.some((root) => folder.startsWith(`${root}/`)))
    .sort((a, b) => a.length - b.length)
    .slice(0, MAX_INCLUDE_FOLDERS)
    .concat(roots);
}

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

/** One that is compiled whenever the other is can only be an overload. Prototypes lead to those in other files. */
export function isVariant(named: Definition, other: Definition, textOf: (path: string) => string): boolean {
  if (named.path !== other.path) return false;
  const text = textOf(named.path);
  const [own, others] = [branchesAround(text, named.line), branchesAround(text, other.line)];
  return !own.startsWith(others) && !others.startsWith(own);
}
