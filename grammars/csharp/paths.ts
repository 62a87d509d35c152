import { member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { piecesOf } from './literals';
import { nameOf, type Reader } from './reader';

/** What a chain of names means. Its uses are recorded elsewhere. */
function meaningOf(reader: Reader, node: SyntaxNode | undefined): Draft {
  if (node?.type === 'identifier') return reader.value(nameOf(node));
  const owner =
    node?.type === 'member_access_expression' ? meaningOf(reader, node.child('expression')) : UNKNOWN;
  return owner === UNKNOWN ? owner : member(owner, nameOf(node?.child('name')));
}

/** A URL or a template, with the constants that it is made of. */
export function textOf(reader: Reader, node: SyntaxNode | undefined): (string | Draft)[] {
  return piecesOf(node, (hole) => {
    const named = /^nameof\(.*?(\w+)\)$/.exec(hole.text)?.[1];
    return named ?? meaningOf(reader, hole);
  });
}
