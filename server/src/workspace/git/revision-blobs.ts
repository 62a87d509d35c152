import { UsageError } from '../../model/session';
import { childPath } from '../paths';
import { Git, GitFailure } from './git';

/** The object id of every file that the roots have in a revision, by absolute path. */
export async function blobsAt(roots: readonly string[], revision: string): Promise<Map<string, string>> {
  const blobs = new Map<string, string>();
  for (const root of roots) {
    const refusal = (cause: string) =>
      new UsageError(`Git cannot list the revision "${revision}" in ${root}: ${cause}`);
    const git = await Git.open(root, roots);
    if (!(git instanceof Git)) throw refusal(git.message);
    const listing = await git
      .text(['ls-tree', '-r', '-z', '--end-of-options', revision])
      .catch((error: unknown) => {
        throw error instanceof GitFailure ? refusal(error.message) : error;
      });
    for (const [, blob = '', path = ''] of listing.matchAll(/ blob (\w+)\t([^\0]+)/g))
      blobs.set(childPath(root, path), blob);
  }
  return blobs;
}
