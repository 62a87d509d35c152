/** Names and chains of members, where a value is expected. */
import { instance, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { genericKey, nameOf, type Handlers, type Reader } from './reader';
import { noteListing } from './reflection';
import { bareOf, keywordType, optional, present, qualifierOf, typeArgumentsOf, type TypeName } from './types';

interface Path extends TypeName {
  /** What it is a member of, unless it is a bare name. */
  receiver?: Draft;
}

/** With type arguments, a name that is not called is a type's, except as the last of a method group. */
type Role = 'called' | 'value' | 'qualifier';

/** Whether a `?` stands after the receiver of this member or item. The parser is not shown it: see `repairs.ts`. */
function testsForNull(node: SyntaxNode): boolean {
  const receiver = node.child('expression');
  const next = receiver && node.children[1];
  return (
    !!next &&
    next.start - receiver.end > (node.type === 'member_access_expression' ? 1 : 0) &&
    node.text
      .slice(receiver.end - node.start, next.start - node.start)
      .trimEnd()
      .replace(/\.$/, '')
      .endsWith('?')
  );
}

/** Whether some step of the chain may end it with null. */
export function isConditional(node: SyntaxNode | undefined): boolean {
  if (node?.type === 'invocation_expression') return isConditional(node.child('function'));
  if (node?.type !== 'member_access_expression' && node?.type !== 'element_access_expression') return false;
  return testsForNull(node) || isConditional(node.child('expression'));
}

/** What a member is asked of. A name there is only mentioned. */
export function readReceiver(reader: Reader, parent: SyntaxNode, node: SyntaxNode | undefined): Draft {
  const receiver = readOwner(reader, parent, node);
  return testsForNull(parent) ? present(receiver) : receiver;
}

function readOwner(reader: Reader, parent: SyntaxNode, node: SyntaxNode | undefined): Draft {
  if (node?.type === 'predefined_type') return keywordType(node.text);
  if (node?.type === 'qualified_name' || node?.type === 'alias_qualified_name')
    return qualifierOf(reader, node);
  const path = node && pathOf(reader, node, 'qualifier');
  if (path) {
    reader.facts.use(UseKind.Mention, path.term, path.at, path.name);
    return path.args ? instance(path.term, path.args) : path.term;
  }
  const value = reader.operand(parent, node);
  return value.op === 'builtin' && isConditional(node) ? (value.args?.[0] ?? value) : value;
}

function lastOf(reader: Reader, written: SyntaxNode, role: Role, receiver?: Draft): Path {
  const at = bareOf(written);
  const name = nameOf(at);
  const args = typeArgumentsOf(reader, written);
  const count = role === 'qualifier' ? (args?.length ?? 0) : 0;
  if (!receiver)
    return { term: count > 0 ? reader.typeNamed(name, count) : reader.value(name), at, name, args };
  const term = count > 0 ? member(receiver, genericKey(name, count)) : reader.extended(receiver, name);
  return { term, at, name, args, receiver };
}

/** Records the uses of all but the last name. Undefined for an expression that ends in no name. */
export function pathOf(reader: Reader, node: SyntaxNode, role: Role): Path | undefined {
  switch (node.type) {
    case 'identifier':
    case 'generic_name':
      return lastOf(reader, node, role);
    case 'qualified_name':
    case 'member_access_expression': {
      const [name, owner] = [node.child('name'), node.child('expression') ?? node.child('qualifier')];
      const path = name && lastOf(reader, name, role, readReceiver(reader, node, owner));
      if (path) noteListing(reader, path, node);
      return path;
    }
    default:
      return undefined;
  }
}

export function readName(reader: Reader, node: SyntaxNode, kind: UseKind = UseKind.Read): Draft {
  const path = pathOf(reader, node, 'value');
  if (!path) return UNKNOWN;
  const value = reader.facts.use(kind, path.term, path.at, path.name);
  return isConditional(node) ? optional(value) : value;
}

export const nameHandlers: Handlers = {
  identifier: (reader, node) => readName(reader, node),
  generic_name: (reader, node) => readName(reader, node),
  qualified_name: (reader, node) => readName(reader, node),
  member_access_expression: (reader, node) => readName(reader, node),
  alias_qualified_name: qualifierOf,
};
