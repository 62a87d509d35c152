/** Names and selectors: the places where code refers to a declaration. */
import { member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { namedReader, type Named } from '../common/named';
import { qualifierNamed } from './header';
import type { Handlers, Reader } from './reader';

export function unwrapped(node: SyntaxNode): SyntaxNode {
  return node.type.startsWith('parenthesized_') && node.first ? unwrapped(node.first) : node;
}

/** The grammar takes some values for types and some types for values, so both kinds of name are read alike. */
export const isName = ({ type }: SyntaxNode): boolean =>
  type === 'identifier' || type === 'type_identifier' || type === 'package_identifier';

/** Reads an expression that is used only to reach one of its members. */
function readReceiver(reader: Reader, wrapped: SyntaxNode | undefined): Draft {
  if (!wrapped) return UNKNOWN;
  const node = unwrapped(wrapped);
  if (!isName(node)) return readNamed(reader, node, UseKind.Mention) ?? reader.read(node);
  const term = qualifierNamed(reader, node.text);
  return term.op === 'module' ? term : reader.facts.use(UseKind.Mention, term, node, node.text);
}

/** What a name or selector names. Records no use of the last name. */
export function named(reader: Reader, node: SyntaxNode): Named | undefined {
  if (isName(node)) {
    const name = node.text;
    return { term: reader.name(name), at: node, name };
  }
  const at =
    node.type === 'selector_expression' || node.type === 'qualified_type' ? node.children[1] : undefined;
  return at && { term: member(readReceiver(reader, node.first), at.text), at, name: at.text };
}

export const readNamed = namedReader(named);

const read = (reader: Reader, node: SyntaxNode): Draft | undefined => readNamed(reader, node, UseKind.Read);

export const nameHandlers: Handlers = {
  identifier: read,
  type_identifier: read,
  selector_expression: read,
  qualified_type: read,
};
