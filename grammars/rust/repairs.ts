/** Valid syntax that the grammar does not know, rewritten to the same length. */
import { damageOf } from '../../server/src/extract/extractor';
import type { SyntaxTree } from '../../server/src/extract/syntax';

export const blank = (text: string): string => ' '.repeat(text.length);

const REPAIRS: [pattern: RegExp, replace: (found: string) => string][] = [
  // A local called `raw`, which is a keyword only before `const` and `mut`.
  [/&raw\b(?!\s+(?:const|mut)\b)/g, () => '&r_w'],
  [
    /\bunsafe(?=\s+extern\s*(?:"[^"\n]*"\s*)?\{)|\bsafe(?=\s+(?:fn|static)\b)|\bunsafe(?=\s+static\b)/g,
    blank,
  ],
  // Tokens that only a macro can take.
  [/~|\$(?=\s*[\])},])/g, () => '@'],
];
const ATTRIBUTE = /#\[(?:"[^"\n]*"|[^\]"]){0,500}\]/g;

const NEARBY = 150;

/** The grammar also refuses attributes in some places, such as on the fields of a pattern. */
function withoutAttributes(text: string, { errors }: SyntaxTree): string {
  return text.replaceAll(ATTRIBUTE, (found, start: number) =>
    errors.some((error) => error.start - NEARBY <= start && error.end + NEARBY >= start)
      ? blank(found)
      : found,
  );
}

/** The tree with the fewest errors, and the text that it was parsed from. */
export function parseRepaired(
  text: string,
  parseAs: (rewritten: string) => SyntaxTree,
): [SyntaxTree, string] {
  let best: [SyntaxTree, string] = [parseAs(text), text];
  const known = (source: string): string =>
    REPAIRS.reduce((result, [pattern, replace]) => result.replaceAll(pattern, replace), source);
  for (const repair of [known, withoutAttributes]) {
    const [tree, source] = best;
    const repaired = tree.errors.length > 0 ? repair(source, tree) : source;
    const second = repaired === source ? tree : parseAs(repaired);
    if (damageOf(second) < damageOf(tree)) best = [second, repaired];
  }
  return best;
}
