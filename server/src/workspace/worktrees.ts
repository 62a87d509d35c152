import fs from 'node:fs';
import path from 'node:path';
import { canonicalPath, readSmallFile } from './paths';
import { enclosingRepository } from './roots';

/** Where a repository keeps its index (`own`) and its configuration, and whether `folder` is a linked worktree. */
export function gitFolderOf(folder: string): { own: string; common: string; linked: boolean } {
  const dotGit = path.join(folder, '.git');
  const pointer = /^gitdir:\s*(.+?)\s*$/m.exec(readSmallFile(dotGit))?.[1];
  if (pointer === undefined) return { own: dotGit, common: dotGit, linked: false };
  const own = path.resolve(folder, pointer);
  // A worktree's submodule points to `worktrees/<name>/modules/…`, and is source.
  const linked = path.basename(path.dirname(own)) === 'worktrees';
  return { own, common: linked ? path.resolve(own, '../..') : own, linked };
}

/** The same folder in each of its repository's other worktrees, the main one first. */
export function copiesOf(folder: string): string[] {
  const repository = enclosingRepository(folder);
  if (repository === undefined) return [];
  const { common } = gitFolderOf(repository);
  const records = path.join(common, 'worktrees');
  let names: string[];
  try {
    names = fs.readdirSync(records);
  } catch {
    return [];
  }
  const linked = names.map((name) =>
    path.resolve(records, name, readSmallFile(path.join(records, name, 'gitdir')).trim()),
  );
  const inside = path.relative(repository, folder);
  return [common, ...linked]
    .filter((dotGit) => path.basename(dotGit) === '.git')
    .map((dotGit) => canonicalPath(path.join(dotGit, '..', inside)))
    .filter((copy) => copy !== folder);
}
