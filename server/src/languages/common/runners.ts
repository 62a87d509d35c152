/** What the runners of several languages share. Paths count from a root, which is the empty string. */
import type { ReadText } from '../../model/runners';
import { folderOf } from './paths';

export const inFolder = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

export const fromFolder = (folder: string, path: string): string =>
  folder ? path.slice(folder.length + 1) : path;

/** Nearest first, ending with the root. */
export function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder ? [folder, ...foldersAbove(folder)] : [''];
}

export function holdsAny(folder: string, names: readonly string[], read: ReadText): boolean {
  return names.some((name) => read(inFolder(folder, name)) !== undefined);
}

/** A path that no runner can take for a flag, or for a file of arguments. */
export const asArgument = (path: string): string => (/^[-@+]/.test(path) ? `./${path}` : path);

export const distinct = (items: readonly string[]): string[] => [...new Set(items)].sort();
