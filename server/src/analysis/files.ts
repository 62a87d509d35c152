import { posix } from 'node:path';
import type { Snapshot, SourceFile } from '../model/snapshot';
import { filesInOrder } from './refs';

/** A path as people type it, in the form that snapshots use. */
export function tidyPath(typed: string): string {
  const slashed = typed.replaceAll('\\', '/').replace(/^[A-Z]:\//, (drive) => drive.toLowerCase());
  return posix.normalize(slashed).replace(/(.)\/$/, '$1');
}

/**
 * The files that a typed path may mean: the one with that workspace or absolute path, else those with that path
 * below a root, else those whose path ends with it.
 */
export function filesNamed(snapshot: Snapshot, typed: string): SourceFile[] {
  const path = tidyPath(typed);
  const exact = snapshot.files.get(path) ?? snapshot.fileAt(path);
  if (exact) return [exact];
  const endings = filesInOrder(snapshot).filter((file) => file.path.endsWith(`/${path}`));
  const belowRoot = endings.filter((file) => file.relativePath === path);
  return belowRoot.length > 0 ? belowRoot : endings;
}

/** Whether the file is, or lies below, the file or folder at a tidy path. */
export function isAtOrBelow(file: SourceFile, path: string): boolean {
  const spellings = [file.path, file.relativePath, file.absolutePath];
  return path === '.' || spellings.some((own) => own === path || own.startsWith(`${path}/`));
}
