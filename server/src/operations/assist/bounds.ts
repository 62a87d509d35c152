/** Which files a model may be shown. */
import fs from 'node:fs';
import { sep } from 'node:path';
import type { ReviewContext } from '../../analysis/review/context';
import { memoize } from '../../common/collections';
import { absolutePathOf } from '../../model/settings';

/** A file that often holds secrets is not sent, even when it is tracked. */
const SECRET =
  /(?:^|\/)(?:\.env(?:\.[^/]*)?|[^/]*\.(?:env|pem|key|p12|pfx|tfvars)|\.(?:npmrc|netrc|pypirc)|id_[a-z\d]+|(?:secrets?|credentials?)(?:\.(?:json|ya?ml|toml|ini|txt))?)$/i;

/** Undefined for what is not on disk, whose text can only come from git. */
function realPathOf(file: string): string | undefined {
  try {
    return fs.realpathSync(file);
  } catch {
    return undefined;
  }
}

/** Source files, and of the rest only `others`; but none that is excluded, or that a link leads out of the roots. */
export function boundsOf(
  { before, after, change }: ReviewContext,
  others: Iterable<string>,
): (path: string) => boolean {
  const listed = new Set(others);
  const folders = after.roots.map(({ path }) => (realPathOf(path) ?? path) + sep);
  return memoize((path: string) => {
    const isSource = after.files.has(path) || before.files.has(path);
    if (SECRET.test(path) || !(isSource || (listed.has(path) && !change.excludes(path)))) return false;
    const real = realPathOf(absolutePathOf(after.roots, path));
    return real === undefined || folders.some((folder) => real.startsWith(folder));
  });
}
