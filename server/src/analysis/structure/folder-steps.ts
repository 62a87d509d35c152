/** Folders as paths from a root, which is itself `TOP`. */

export const TOP = '.';

export const folderOf = (path: string): string =>
  path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : TOP;

export const stepsOf = (folder: string): string[] => (folder === TOP ? [] : folder.split('/'));

export function sharedSteps(a: readonly string[], b: readonly string[]): number {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return shared;
}

/** How many folders one goes up, and then down, from one to the other. */
export function stepsBetween(folder: string, other: string): number {
  const [a, b] = [stepsOf(folder), stepsOf(other)];
  return a.length + b.length - 2 * sharedSteps(a, b);
}
