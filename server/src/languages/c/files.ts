import type { Language } from '../../model/language';
import { named } from '../common/words';

const HEADERS = '.h .hh .hpp .hxx .h++ .inl .ipp .tpp .tcc';

export const extensions: Language['extensions'] = Object.fromEntries([
  ['.c', { grammar: 'c', editorId: 'c' }],
  ...named('.cc .cpp .cxx .c++', { grammar: 'cpp', editorId: 'cpp' }),
  ...named(HEADERS, { grammar: 'header', editorId: 'cpp' }),
]);

export const isHeader = (path: string): boolean =>
  extensions[path.slice(path.lastIndexOf('.'))]?.grammar === 'header';

export const BUILD_FILE =
  /^(?:CMakeLists\.txt|meson\.build|(?:GNU)?[mM]akefile(?:\.am)?|BUILD(?:\.bazel)?|platformio\.ini)$/;
export const COMPILE_COMMANDS = 'compile_commands.json';
/** Sources that are built together with C, and that are not read. */
export const UNREAD_SOURCE = /\.(?:[sS]|asm|y|yy|l|ll|m|mm|cu|ino|def|ld)$/;

const WINDOWS = /(?:^|[-_./])(?:win(?:32|64|dows|nt)?|msvc)[-_./]/i;
const POSIX = /(?:^|[-_./])(?:posix|unix|linux|darwin|macos|(?:free|net|open)?bsd)[-_./]/i;

/** False when the paths, from where they part, say that one is for Windows and the other is not. */
export function areBuiltTogether(a: string, b: string): boolean {
  let shared = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === '/') shared = at;
  const systemOf = (path: string): number =>
    Number(WINDOWS.test(path.slice(shared))) - Number(POSIX.test(path.slice(shared)));
  return systemOf(a) * systemOf(b) >= 0;
}
