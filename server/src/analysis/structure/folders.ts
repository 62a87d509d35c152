import type { Snapshot, SourceFile } from '../../model/snapshot';
import { isAtOrBelow, tidyPath } from '../files';
import { filesInOrder } from '../refs';
import { folderOf, sharedSteps, stepsOf, TOP } from './collections';

export interface Folder {
  /** Its workspace path, or the path that several roots have. */
  name: string;
  files: SourceFile[];
}

/** The deepest folder that holds all these paths. */
export function commonFolder(paths: readonly string[]): string {
  const [first = [], ...others] = paths.map((path) => stepsOf(folderOf(path)));
  const shared = others.reduce((least, steps) => Math.min(least, sharedSteps(first, steps)), first.length);
  return first.slice(0, shared).join('/') || TOP;
}

export const pathBelow = (folder: string, path: string): string =>
  path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path;

/** Undefined unless the typed path is a folder with indexed files in it or below it. */
export function folderNamed(snapshot: Snapshot, typed: string): Folder | undefined {
  const path = tidyPath(typed);
  const files = filesInOrder(snapshot).filter((file) => isAtOrBelow(file, path));
  const [first] = files;
  if (!first || [first.path, first.relativePath, first.absolutePath].includes(path)) return undefined;
  if (!first.absolutePath.startsWith(`${path}/`)) return { name: path, files };
  const below = first.absolutePath.length - path.length;
  return { name: below < first.path.length ? first.path.slice(0, -below) : TOP, files };
}
