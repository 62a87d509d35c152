/** Several applications in one workspace may have the same routes. Code most likely means those nearest to it. */
import type { IndexedFile } from '../../model/linked';

function sharedFolders(a: string, b: string): number {
  let folders = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === '/') folders++;
  return a === b ? folders + 1 : folders;
}

export function nearest<T>(items: readonly T[], from: IndexedFile, fileOf: (item: T) => IndexedFile): T[] {
  const shared = items.map((item) => sharedFolders(from.path, fileOf(item).path));
  const most = shared.reduce((a, b) => Math.max(a, b), 0);
  return items.filter((_, at) => shared[at] === most);
}

const folderOf = ({ path }: IndexedFile): string => path.slice(0, path.lastIndexOf('/') + 1);

/** A route that only tests have, or mount, serves the tests beside, above and below it. */
export function mayRequest(test: IndexedFile, served: IndexedFile): boolean {
  if (!served.role.test) return true;
  const [a, b] = [folderOf(test), folderOf(served)];
  return a.startsWith(b) || b.startsWith(a);
}
