/** English plurals, as frameworks make a table's name from its model's. */

const UNCOUNTED =
  /(?:^|_)(?:audio|data|equipment|feedback|information|media|metadata|money|news|series|species|staff)$/;
/** The first ending that fits is replaced. */
const ENDINGS: readonly [RegExp, string][] = [
  [/person$/, 'people'],
  [/child$/, 'children'],
  [/(?<=^|_|wo)man$/, 'men'],
  [/(?<=quiz)$/, 'zes'],
  [/(?<=matr|vert|ind)(?:ix|ex)$/, 'ices'],
  [/(?<=[^aeiou])y$/, 'ies'],
  [/(?<=s)is$/, 'es'],
  [/(?<=i)fe$|(?<=[lr])f$/, 'ves'],
  [/(?<=[dt])um$|(?<=medi)um$/, 'a'],
  [/(?<=x|ch|sh|ss|us|alias|hero)$/, 'es'],
  [/s?$/, 's'],
];

/** `word` is in lower case. Of several joined by `_`, the last is changed. */
export function pluralOf(word: string): string {
  const [ending, plural] = (!UNCOUNTED.test(word) && ENDINGS.find(([it]) => it.test(word))) || [];
  return ending ? word.replace(ending, plural ?? '') : word;
}
