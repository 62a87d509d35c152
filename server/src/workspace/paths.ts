import fs from 'node:fs';
import path from 'node:path';

/** The one spelling of a path: absolute, with `/`, and with a lower-case drive letter as in editors' URIs. */
export function canonicalPath(file: string, platform: path.PlatformPath = path): string {
  const absolute = platform.resolve(file);
  if (platform.sep === '/') return absolute;
  return absolute.replaceAll('\\', '/').replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
}

/** With every link followed, or as given when it does not exist. */
export function realPath(file: string): string {
  try {
    return canonicalPath(fs.realpathSync.native(file));
  } catch {
    return file;
  }
}

export function childPath(folder: string, name: string): string {
  return folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

/** The way from `folder` down to `file`: empty for the folder itself, undefined for anything outside it. */
export function pathBelow(folder: string, file: string): string | undefined {
  if (file === folder) return '';
  const prefix = childPath(folder, '');
  return file.startsWith(prefix) ? file.slice(prefix.length) : undefined;
}

const MAX_SMALL_FILE_BYTES = 4 << 20;

/** Empty when it is absent, unreadable, too large or not a regular file. */
export function readSmallFile(file: string): string {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_SMALL_FILE_BYTES ? fs.readFileSync(file, 'utf8') : '';
  } catch {
    return '';
  }
}
