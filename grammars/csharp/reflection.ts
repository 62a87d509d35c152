/** Calls that pick a member by a name that is known only at run time. */
import { UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { valueIn } from './arguments';
import { piecesOf } from './literals';
import type { Path } from './names';
import { nameOf, type Reader } from './reader';

const LOOKUP = /^(?:Get(?:Runtime|Declared)?(?:Method|Member)s?|InvokeMember)$/;

/** The type that `typeof(T)` or `GetType()` stands for, where that is plain to see. */
function reflectedBy(reader: Reader, node: SyntaxNode | undefined): Draft {
  if (node?.type === 'typeof_expression') {
    const name = node.first?.type === 'identifier' ? nameOf(node.first) : undefined;
    return name ? { op: 'instance', of: reader.typeNamed(name, 0) } : UNKNOWN;
  }
  const [, receiver = ''] = /^(?:(\w+)\.)?GetType\(\)$/.exec(node?.text ?? '') ?? ['', '?'];
  if (receiver === '' || receiver === 'this') return reader.place.host?.self ?? UNKNOWN;
  return receiver === '?' ? UNKNOWN : reader.value(receiver);
}

export function noteReflection(
  reader: Reader,
  { name, at }: Path,
  callee: SyntaxNode,
  list: SyntaxNode,
): void {
  if (!LOOKUP.test(name)) return;
  const sought = name.endsWith('s') ? undefined : list.first && valueIn(list.first);
  if (!name.endsWith('s') && (!sought || sought.text.startsWith('nameof'))) return;
  const [start, ...rest] = piecesOf(sought);
  // A whole name is noted as any string is.
  if (typeof start === 'string' && rest.length === 0) return;
  const type = reflectedBy(reader, callee.child('expression') ?? callee.child('condition'));
  reader.facts.useComputed(type, typeof start === 'string' ? start : '', at);
}
