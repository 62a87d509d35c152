import { damageOf } from '../../server/src/extract/extractor';
import type { SyntaxTree } from '../../server/src/extract/syntax';

const ALLOCATION = /\b(?:new|make)(?=\()/g;

/**
 * The grammar wants a type after `new(` and `make(`. Since Go 1.26 `new` also takes a value, and either name can be
 * redeclared. On the lines that fail, they are parsed as ordinary names.
 */
export function parse(text: string, parseAs: (rewritten: string) => SyntaxTree): SyntaxTree {
  // Some declarations also need a line end after them.
  const ended = text.endsWith('\n') ? text : `${text}\n`;
  const tree = parseAs(ended);
  if (tree.errors.length === 0) return tree;
  const rewritten = ended.replaceAll(ALLOCATION, (name, at: number) => {
    const lineEnd = ended.indexOf('\n', at);
    const fails = tree.errors.some(({ start, end }) => end >= at && start <= lineEnd);
    return fails ? name.toUpperCase() : name;
  });
  if (rewritten === ended) return tree;
  const second = parseAs(rewritten);
  return damageOf(second) < damageOf(tree) ? second : tree;
}
