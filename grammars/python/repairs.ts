/** Valid Python that the grammar rejects, rewritten to the same length as something that it accepts. */

const TYPE_PARAMETERS = /^[ \t]*(?:class|(?:async[ \t]+)?def|type)[ \t]+\p{ID_Continue}+\[/gmu;

/** Takes the text after a type parameter list's `[`, and blanks the list's defaults, as in `class A[T = int]`. */
function withoutDefaults(text: string): string {
  let list = '';
  let depth = 0;
  let inDefault = false;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (depth === 0 && character === ']') return list + text.slice(at);
    if (depth === 0 && (character === ',' || character === '=')) inDefault = character === '=';
    if ('[('.includes(character)) depth++;
    if ('])'.includes(character)) depth--;
    list += inDefault && character !== '\n' ? ' ' : character;
  }
  // A list that is still being typed must not take the rest of the file with it.
  return text;
}

export function repair(text: string): string {
  const starts = [...text.matchAll(TYPE_PARAMETERS)].map((found) => found.index + found[0].length);
  const pieces = starts.map((start, at) => withoutDefaults(text.slice(start, starts[at + 1])));
  return text.slice(0, starts[0]) + pieces.join('');
}
