/** Several applications in one workspace may have the same routes. Code most likely means those nearest to it. */
import { folderPrefix, sharedFolders } from '../../common/paths';
import type { IndexedFile } from '../../model/linked';

export function nearest<T>(items: readonly T[], from: IndexedFile, fileOf: (item: T) => IndexedFile): T[] {
  const shared = items
    .map(fileOf)
    .map(({ path }) => sharedFolders(from.path, path) + Number(path === from.path));
  const most = shared.reduce((a, b) => Math.max(a, b), 0);
  return items.filter((_, at) => shared[at] === most);
}

/** A route that only tests have, or mount, serves the tests beside, above and below it. */
export function mayRequest(test: IndexedFile, served: IndexedFile): boolean {
  if (!served.role.test) return true;
  const [a, b] = [folderPrefix(test.path), folderPrefix(served.path)];
  return a.startsWith(b) || b.startsWith(a);
}
