/** The members of classes, interfaces, object types and object literals. */
import { declared, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { setterKey, staticKey, Trait, type DeclarationKind } from '../../server/src/model/facts';
import { isSignature, joinOverloads, readFunction, type FunctionContext } from './functions';
import { keyName } from './nodes';
import type { Reader } from './reader';

/** Methods that conversions, `await`, iteration and event targets call. */
const IMPLICIT = new Set(['toString', 'toJSON', 'valueOf', 'then', 'next', 'return', 'throw', 'handleEvent']);

function modifiersOf(node: SyntaxNode, key: SyntaxNode): number {
  const hidden =
    key.type === 'private_property_identifier' || node.childOfType('accessibility_modifier')?.has('private');
  return (
    (hidden ? Trait.Private : 0) |
    (node.has('static') || node.has('static get') ? Trait.Static : 0) |
    (node.has('?') ? Trait.Optional : 0) |
    (node.has('get') || node.has('static get') ? Trait.Getter : 0) |
    (node.has('set') ? Trait.Setter : 0)
  );
}

/** Declares the member that `node` is, as a symbol. It is in no table yet. */
export function declareMember(reader: Reader, node: SyntaxNode, key: SyntaxNode, kind: DeclarationKind) {
  const name = keyName(key);
  if (name === undefined) reader.read(key);
  const traits = modifiersOf(node, key) | (name === undefined || IMPLICIT.has(name) ? Trait.Implicit : 0);
  const accessor = traits & (Trait.Getter | Trait.Setter);
  const declaration = reader.facts.declare(name ?? key.text, accessor ? 'property' : kind, traits);
  return reader.facts.publish(declaration, key.type === 'string' ? (key.first ?? key) : key, node);
}

function keyOf({ name, traits }: DraftDeclaration): string {
  const key = traits & Trait.Static ? staticKey(name) : name;
  return traits & Trait.Setter ? setterKey(key) : key;
}

/** Puts a member that has been read into its container's table. Returns the symbol that stands for it. */
export function register(
  reader: Reader,
  container: DraftDeclaration,
  member: DraftDeclaration,
): DraftDeclaration {
  const { facts } = reader;
  const key = keyOf(member);
  const earlier = facts.declarationOf(container.members?.get(key));
  const symbol = isSignature(earlier) && member.parameters ? joinOverloads(reader, earlier, member) : member;
  facts.addMember(container, key, declared(symbol));
  if (
    member.name.startsWith('#') &&
    !(member.traits & Trait.Setter && facts.scope.bindings.has(member.name))
  ) {
    facts.scope.bindings.set(member.name, [declared(symbol)]);
  }
  return symbol;
}

export function contextOfMember(container: DraftDeclaration, isStatic: boolean): FunctionContext {
  const of = declared(container);
  const base: Draft | undefined = isStatic ? container.bases?.[0] : { op: 'super', of };
  return {
    self: { op: isStatic ? 'ownClass' : 'self', of },
    base: isStatic && base?.op === 'instance' ? base.of : base,
  };
}

export function readMethod(
  reader: Reader,
  node: SyntaxNode,
  container: DraftDeclaration,
  context?: FunctionContext,
): DraftDeclaration | undefined {
  const key = node.child('name');
  if (!key) return undefined;
  const constructs = container.kind === 'class' && key.text === 'constructor';
  const method = declareMember(reader, node, key, constructs ? 'constructor' : 'method');
  readFunction(reader, node, method, {
    ...(context ?? contextOfMember(container, (method.traits & Trait.Static) !== 0)),
    fieldsOf: constructs ? container : undefined,
  });
  return register(reader, container, method);
}
