/** Names and chains of attributes: the places where code refers to a declaration. */
import { member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { namedReader, type Named } from '../common/named';
import { unwrapped } from './nodes';
import type { Handlers, Reader } from './reader';

/** Reads an expression that is used only to reach one of its members. */
export function readReceiver(reader: Reader, node: SyntaxNode | undefined): Draft {
  return node ? (readNamed(reader, unwrapped(node), UseKind.Mention) ?? reader.read(node)) : UNKNOWN;
}

/** What a name or attribute names. Records no use of the last name. */
export function named(reader: Reader, node: SyntaxNode): Named | undefined {
  if (node.type === 'identifier') {
    const name = node.text;
    return { term: reader.name(name), at: node, name };
  }
  const at = node.type === 'attribute' ? node.child('attribute') : undefined;
  if (!at) return undefined;
  const [receiver, name] = [readReceiver(reader, node.child('object')), at.text];
  return { term: name === '__class__' ? { op: 'classOf', of: receiver } : member(receiver, name), at, name };
}

const readNamed = namedReader(named);

const read = (reader: Reader, node: SyntaxNode): Draft | undefined => readNamed(reader, node, UseKind.Read);

export const nameHandlers: Handlers = {
  identifier: read,
  attribute: read,
  keyword_argument: (reader, node) => reader.read(node.child('value')),
};
