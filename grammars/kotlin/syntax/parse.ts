import { damageOf } from '../../../server/src/extract/extractor';
import type { SyntaxTree } from '../../../server/src/extract/syntax';
import { Regrouping } from './regroup';
import { delegationEdits, detachingEdits, overwritten, repaired, withPlainTypeArguments } from './rewrites';

type Parse = (rewritten: string) => SyntaxTree;

function attempt(text: string, parseAs: Parse, retries = 2): SyntaxTree {
  const tree = parseAs(text);
  const { delegations, misread, misleading } = new Regrouping(tree);
  const edits = [
    ...delegations.flatMap(([by, body]) => delegationEdits(text, by, body)),
    ...detachingEdits(text, misleading),
  ];
  if (edits.length > 0 && retries > 0) return attempt(overwritten(text, edits), parseAs, retries - 1);
  // An error at no place is a line end that the grammar wanted, as before the brace of `{ fun f() = 1 }`.
  return { ...tree, errors: [...tree.errors.filter((it) => it !== tree.root), ...misread] };
}

export function parse(text: string, parseAs: Parse): SyntaxTree {
  const plain = withPlainTypeArguments(text.endsWith('\n') ? text : `${text}\n`);
  const tree = attempt(plain, parseAs);
  if (tree.errors.length === 0) return tree;
  const second = attempt(repaired(plain, tree.errors), parseAs);
  return damageOf(second) < damageOf(tree) ? second : tree;
}
