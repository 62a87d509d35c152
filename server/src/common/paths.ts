// Paths use `/`.

/** A path's folder with its last `/`, so that a prefix is a folder around it. Empty at the top. */
export const folderPrefix = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** How many folders two paths start with alike. */
export function sharedFolders(a: string, b: string): number {
  let count = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === '/') count++;
  return count;
}
