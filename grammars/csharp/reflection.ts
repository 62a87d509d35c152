/** Calls that pick a member by a name that is known only at run time. */
import { instance, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import type { Named } from '../common/named';
import { piecesOf } from './literals';
import { nameOf, type Reader } from './reader';
import { bareOf, type TypeName } from './types';

const LOOKUP = /^(?:Get(?:Runtime|Declared)?(?:Method|Member)s?|InvokeMember)$/;

/** Methods of libraries that are given a type, and offer its methods as commands, queries or remote calls. */
const BY_CONVENTION =
  /^(?:Add\w*Type(?:Extension)?|(?:Add|Register)Commands?|AddLocalRpcTarget|With(?:Tools|Prompts)|ImportPluginFromType)$/;

/** The type that `typeof(T)` or `GetType()` stands for, where that is plain to see. */
function reflectedBy(reader: Reader, node: SyntaxNode | undefined): Draft {
  const callee = node?.child('function');
  if (callee?.child('name')?.text === 'GetTypeInfo') return reflectedBy(reader, callee.child('expression'));
  if (node?.type === 'typeof_expression') {
    const { first: written } = node;
    if (written?.type !== 'identifier' && written?.type !== 'generic_name') return UNKNOWN;
    const count = written.children[1]?.text.split(',').length ?? 0;
    return instance(reader.typeNamed(nameOf(bareOf(written)), count));
  }
  const [, receiver = ''] = /^(?:(\w+)\.)?GetType\(\)$/.exec(node?.text ?? '') ?? ['', '?'];
  if (receiver === '' || receiver === 'this') return reader.place.host?.self ?? UNKNOWN;
  return receiver === '?' ? UNKNOWN : reader.value(receiver);
}

export function noteReflection(
  reader: Reader,
  { name, at, args }: TypeName,
  callee: SyntaxNode,
  list: SyntaxNode,
): void {
  if (args && BY_CONVENTION.test(name)) for (const type of args) reader.facts.useComputed(type, '', at);
  if (!LOOKUP.test(name)) return;
  const sought = name.endsWith('s') ? undefined : list.first?.children.at(-1);
  if (!name.endsWith('s') && (!sought || sought.text.startsWith('nameof'))) return;
  const [start, ...rest] = piecesOf(sought);
  // A whole name is noted as any string is.
  if (typeof start === 'string' && rest.length === 0) return;
  const type = reflectedBy(reader, callee.child('expression'));
  reader.facts.useComputed(type, typeof start === 'string' ? start : '', at);
}

/** `type.DeclaredMethods` lists them as `GetMethods()` does. */
export function noteListing(reader: Reader, { name, at }: Named, access: SyntaxNode): void {
  if (name === 'DeclaredMethods' || name === 'DeclaredMembers')
    reader.facts.useComputed(reflectedBy(reader, access.child('expression')), '', at);
}
