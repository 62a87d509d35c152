/** Text for a POSIX shell. */
import { posix } from 'node:path';

export function quoted(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** `folder` counts from where the shell is. */
export function inShellFolder(folder: string, line: string): string {
  if (folder === '') return line;
  return `(cd ${quoted(posix.isAbsolute(folder) || /^\w/.test(folder) ? folder : `./${folder}`)} && ${line})`;
}

export const commandLine = (program: string, args: readonly string[]): string =>
  [program, ...args].map(quoted).join(' ');
