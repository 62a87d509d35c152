import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UsageError } from '../model/session';
import { canonicalPath, realPath } from './paths';

export interface RootFolder {
  /** As the user or the editor spells it, links and all, so that places match the editor's documents. */
  path: string;
  realPath: string;
  label: string;
}

/** The nearest folder, from `folder` upwards, that holds a `.git`. */
export function enclosingRepository(folder: string): string | undefined {
  for (let at = folder; ; at = path.dirname(at)) {
    if (fs.existsSync(path.join(at, '.git'))) return at;
    if (path.dirname(at) === at) return undefined;
  }
}

/** Whether the folder holds everything that a user or a machine has, and not one project. */
export function isHomeOrTop(folder: string): boolean {
  const real = realPath(folder);
  return path.dirname(real) === real || real === realPath(canonicalPath(os.homedir()));
}

/** The enclosing repository, else the folder itself. A repository of dotfiles at home does not count. */
export function defaultRoot(folder = process.cwd()): string {
  const start = canonicalPath(folder);
  const repository = enclosingRepository(start);
  return repository === undefined || isHomeOrTop(repository) ? start : repository;
}

function checkFolder(folder: string): void {
  try {
    fs.opendirSync(folder).closeSync();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') throw new UsageError(`The root ${folder} does not exist.`);
    if (code === 'ENOTDIR') throw new UsageError(`The root ${folder} is not a folder.`);
    throw new UsageError(`The root ${folder} cannot be read (${code ?? 'unknown cause'}).`);
  }
}

/** The folder's name, after as many of its parents' names as tell it from the others. */
function labelOf(folder: string, all: readonly string[]): string {
  const tail = (of: string, count: number): string => of.split('/').filter(Boolean).slice(-count).join('-');
  const depth = folder.split('/').length;
  for (let count = 1; count <= depth; count++) {
    const label = tail(folder, count);
    if (all.every((other) => other === folder || tail(other, count) !== label)) return label || 'root';
  }
  return tail(folder, depth);
}

/** Checks the roots, drops those given twice, and labels them. */
export function resolveRoots(given: readonly string[]): RootFolder[] {
  const byRealPath = new Map<string, string>();
  for (const folder of given.map((each) => canonicalPath(each))) {
    checkFolder(folder);
    if (!byRealPath.has(realPath(folder))) byRealPath.set(realPath(folder), folder);
  }
  const taken = new Set<string>();
  return [...byRealPath].map(([real, folder]) => {
    const wanted = labelOf(folder, [...byRealPath.values()]);
    let label = wanted;
    for (let suffix = 2; taken.has(label); suffix++) label = `${wanted}-${suffix}`;
    taken.add(label);
    return { path: folder, realPath: real, label };
  });
}
