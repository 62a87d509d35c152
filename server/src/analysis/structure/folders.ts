import type { Snapshot, SourceFile } from '../../model/snapshot';
import { filesNamed, isAtOrBelow, tidyPath } from '../files';
import type { Outcome } from '../outcome';
import { filesInOrder } from '../refs';
import { compareText, shortened, someOf } from '../words';
import { folderOf, sharedSteps, stepsOf, TOP } from './folder-steps';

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

export function folderNotFound(snapshot: Snapshot, typed: string): Outcome<never> {
  const path = tidyPath(typed);
  const [file] = filesNamed(snapshot, typed);
  const folders = new Set<string>();
  for (const known of snapshot.files.keys())
    for (let folder = folderOf(known); folder !== TOP; folder = folderOf(folder)) folders.add(folder);
  const name = `/${path.slice(path.lastIndexOf('/') + 1)}`.toLowerCase();
  const near = [...folders].filter((it) => `/${it}`.toLowerCase().endsWith(name)).sort(compareText);
  const hint =
    near.length > 0 ? `Did you mean ${someOf(near)}?` : 'It may be ignored, excluded or outside the root.';
  const message = file
    ? `${file.path} is a file. Give a folder, or ask \`modules\` or \`outline\` about it.`
    : `No folder named "${shortened(typed, 120)}" has indexed files. ${hint}`;
  return { status: 'not-found', confidence: 0, doubts: [{ code: 'not-found', message }] };
}
