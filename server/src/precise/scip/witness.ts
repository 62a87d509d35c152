/** What tells whether a file is as it was when an index was made. */
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { isBlob } from '../../extract/text';
import type { Places } from '../../model/servers';
import { UsageError } from '../../model/session';
import type { Root } from '../../model/settings';
import type { SourceFile } from '../../model/snapshot';

export interface Witness {
  /** Whether a yes is proof. */
  exact: boolean;
  isUnchanged(file: SourceFile): boolean;
}

/** A copied or downloaded index is newer than any edit, so this can only rule files out. */
export function byTime(indexFile: string): Witness {
  const made = fs.statSync(indexFile).mtimeMs;
  return {
    exact: false,
    isUnchanged: (file) =>
      (fs.statSync(file.absolutePath, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) <= made,
  };
}

async function blobsOf(git: string, root: Root, revision: string): Promise<[string, string][]> {
  const args = ['-c', 'core.fsmonitor=false', 'ls-tree', '-r', '-z', '--end-of-options', revision];
  const env = { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  const { stdout } = await promisify(execFile)(git, args, { cwd: root.path, env, maxBuffer: 1 << 28 }).catch(
    (error: unknown) => {
      const said = (error as { stderr?: string }).stderr?.trim().split('\n')[0] ?? '';
      throw new UsageError(`Git cannot list the revision "${revision}" in ${root.path}: ${said}`);
    },
  );
  return [...stdout.matchAll(/ blob (\w+)\t([^\0]+)/g)].map(([, blob = '', path]) => [
    `${root.path}/${path}`,
    blob,
  ]);
}

export async function byRevision(roots: readonly Root[], revision: string, places: Places): Promise<Witness> {
  const [git] = places.programs(places.path, 'git');
  if (!git) throw new UsageError('--revision needs git, which is not on PATH.');
  const blobs = new Map((await Promise.all(roots.map((root) => blobsOf(git, root, revision)))).flat());
  return {
    exact: true,
    isUnchanged({ absolutePath }) {
      const blob = blobs.get(absolutePath);
      if (!blob || !fs.existsSync(absolutePath)) return false;
      // Other line ends move no name.
      return isBlob(fs.readFileSync(absolutePath), blob);
    },
  };
}
