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
