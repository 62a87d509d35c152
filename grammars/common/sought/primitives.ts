/** The names that Java gives to the types which Kotlin and Scala write with a capital. */
export const PRIMITIVES: ReadonlyMap<string, string> = new Map([
  ...['Boolean', 'Char', 'Byte', 'Short', 'Int', 'Long', 'Float', 'Double'].map(
    (it) => [it, it.toLowerCase()] as const,
  ),
  ['Unit', 'void'],
  ['Any', 'Object'],
  ['Array', '[]'],
  ['String', 'String'],
]);

/** The type of a whole number without a suffix, which becomes whichever such type is expected. */
const INTEGER = '#integer';

export function numberType(text: string): string {
  if (/u/i.test(text)) return /l$/i.test(text) ? 'ULong' : '#unsigned';
  if (/l$/i.test(text)) return 'long';
  if (/^0[xb]/i.test(text)) return INTEGER;
  return /f$/i.test(text) ? 'float' : /[.ed]/i.test(text) ? 'double' : INTEGER;
}
