import type { SyntaxTree } from '../../server/src/extract/syntax';
import { parseBranches } from './directives';

/** The `?` of `a?.b` and `a?[i]`, but not that of `T?[]`, or of a condition before `.5` or a list. */
const NULL_TEST = /\?(?=\s*\.[^\d.])|(?<=[\w)\]!])\?(?=\[[^\],])/g;

/** The grammar gives `?.` the precedence of `?:`, and so reads `a && b?.c` as `(a && b)?.c` without an error. */
export function parse(text: string, parseAs: (rewritten: string) => SyntaxTree): SyntaxTree {
  return parseBranches(text.replaceAll(NULL_TEST, ' '), parseAs);
}
