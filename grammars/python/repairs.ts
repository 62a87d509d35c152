/** Valid Python that the grammar rejects, rewritten to the same length as something that it accepts. */

const TYPE_PARAMETERS = /^[ \t]*(?:class|(?:async[ \t]+)?def|type)[ \t]+\w+\[/gm;

/** Blanks the defaults in the type parameter list that opens just before `from`, as in `class A[T = int]`. */
function blankDefaults(characters: string[], from: number): void {
  let depth = 0;
  let inDefault = false;
  for (let at = from; at < characters.length; at++) {
    const character = characters[at] ?? '';
    if (depth === 0 && character === ']') return;
    if (depth === 0 && (character === ',' || character === '=')) inDefault = character === '=';
    if ('[('.includes(character)) depth++;
    if ('])'.includes(character)) depth--;
    if (inDefault && character !== '\n') characters[at] = ' ';
  }
}

export function repair(text: string): string {
  const lists = [...text.matchAll(TYPE_PARAMETERS)];
  if (lists.length === 0) return text;
  const characters = text.split('');
  for (const found of lists) blankDefaults(characters, found.index + found[0].length);
  return characters.join('');
}
