import {
  declared,
  instance,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey } from '../../server/src/model/facts';
import { decoratorsOf, readDecorators } from './decorators';
import { readFunction, readTypeParameters } from './functions';
import { contextOfMember, declareMember, readMethod, register } from './members';
import { readReceiver } from './names';
import { isFunction, unwrapped } from './nodes';
import type { Handlers, Reader } from './reader';

const METHODS = new Set(['method_definition', 'method_signature', 'abstract_method_signature']);
const FIELDS = new Set(['public_field_definition', 'field_definition']);

/** Reads an initialiser or a static block, where `this` is the instance or the class. */
function inInitialiser<T>(
  reader: Reader,
  owner: DraftDeclaration,
  container: DraftDeclaration,
  read: () => T,
): T {
  const { self, base } = contextOfMember(
    container,
    owner === container || (owner.traits & Trait.Static) !== 0,
  );
  const scope = new Scope('function', reader.facts.scope);
  scope.bind('this', self ?? UNKNOWN);
  scope.bind('super', base ?? UNKNOWN);
  return reader.facts.within(owner, scope, read);
}

function readField(
  reader: Reader,
  node: SyntaxNode,
  container: DraftDeclaration,
): DraftDeclaration | undefined {
  const key = node.child('name') ?? node.child('property');
  if (!key) return undefined;
  const value = node.child('value');
  const code = value && isFunction(unwrapped(value)) ? unwrapped(value) : undefined;
  const field = declareMember(reader, node, key, code ? 'method' : 'property');
  inInitialiser(reader, field, container, () => {
    field.type = reader.optionalType(node.child('type'));
    if (code) readFunction(reader, code, field, { expected: field.type, self: reader.facts.name('this') });
    else if (value) field.values = [reader.read(value, field.type)];
  });
  return register(reader, container, field);
}

function readHeritage(reader: Reader, heritage: SyntaxNode | undefined, declaration: DraftDeclaration): void {
  for (const clause of heritage?.children ?? []) {
    if (clause.type === 'implements_clause') {
      declaration.conforms = clause.children.map((type) => reader.type(type));
    } else {
      const value = clause.type === 'extends_clause' ? clause.child('value') : clause;
      declaration.bases = [instance(readReceiver(reader, value), reader.typeArguments(clause))];
    }
  }
}

function readMembers(reader: Reader, body: SyntaxNode | undefined, container: DraftDeclaration): void {
  let decorators: SyntaxNode[] = [];
  for (const node of body?.children ?? []) {
    if (node.type === 'decorator') {
      decorators.push(node);
      continue;
    }
    let member: DraftDeclaration | undefined;
    if (METHODS.has(node.type)) member = readMethod(reader, node, container);
    else if (FIELDS.has(node.type)) member = readField(reader, node, container);
    else if (node.type === 'index_signature') reader.type(node);
    else inInitialiser(reader, container, container, () => reader.read(node));
    if (member) readDecorators(reader, [...decorators, ...decoratorsOf(node)], member);
    decorators = [];
  }
}

export function readClass(reader: Reader, node: SyntaxNode, declaration: DraftDeclaration): Draft {
  const { facts } = reader;
  readDecorators(reader, decoratorsOf(node), declaration);
  facts.within(declaration, new Scope('block', facts.scope), () => {
    const ownName = node.type === 'class' ? node.child('name')?.text : undefined;
    if (ownName) {
      facts.bind(ownName, declaration);
      facts.bind(typeKey(ownName), declaration);
    }
    readTypeParameters(reader, node, declaration);
    facts.scope.bind(typeKey('this'), { op: 'self', of: declared(declaration) });
    readHeritage(reader, node.childOfType('class_heritage'), declaration);
    readMembers(reader, node.child('body'), declaration);
  });
  return declared(declaration);
}

function readDeclaration(reader: Reader, node: SyntaxNode): Draft | undefined {
  const { facts } = reader;
  const name = node.child('name');
  if (!name) return undefined;
  const declaration = facts.declareSymbol(name, 'class', node, Trait.Private);
  facts.bind(declaration.name, declaration);
  // An interface of the same name adds its members to the class.
  const merged = facts.scope.bindings.get(typeKey(declaration.name)) ?? [];
  facts.scope.bindings.set(typeKey(declaration.name), [declared(declaration)]);
  readClass(reader, node, declaration);
  if (merged.length > 0)
    declaration.bases = [...(declaration.bases ?? []), ...merged.map((it) => instance(it))];
  return declared(declaration);
}

export const classHandlers: Handlers = {
  class_declaration: readDeclaration,
  abstract_class_declaration: readDeclaration,
  class(reader, node) {
    const name = node.child('name');
    const declaration = name
      ? reader.facts.declareSymbol(name, 'class', node, Trait.Private | Trait.Handed)
      : reader.facts.declare('', 'class', Trait.Handed);
    return readClass(reader, node, declaration);
  },
};
