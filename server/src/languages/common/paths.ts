// Paths are absolute, use `/` and never end in one. The top of a POSIX file system is the empty string.

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const isBelow = (folder: string, path: string): boolean =>
  path[folder.length] === '/' && path.startsWith(folder);

export const isWithin = (folder: string, path: string): boolean => path === folder || isBelow(folder, path);

/** `path` must be within `folder`. */
export const relativeTo = (folder: string, path: string): string => path.slice(folder.length + 1);

export const isAbsolute = (written: string): boolean => /^([a-z]:)?[\\/]/i.test(written);

export const isRelative = (written: string): boolean => /^\.\.?([\\/]|$)/.test(written);

/** Follows a path as written in a source file or a manifest. Unlike `path.posix`, keeps drives and UNC hosts. */
export function follow(folder: string, written: string): string {
  const [top = '', rest = written] = /^([a-z]:|[\\/](?=[\\/])|)[\\/](.*)$/i.exec(written)?.slice(1) ?? [];
  let path = rest === written ? folder : top;
  for (const segment of rest.split(/[\\/]/)) {
    if (segment === '..') path = folderOf(path);
    else if (segment !== '.' && segment !== '') path += `/${segment}`;
  }
  return path;
}
