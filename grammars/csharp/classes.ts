/** Classes, structs, records, interfaces, enumerations and delegates. */
import {
  builtin,
  declared,
  first,
  member,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { FUNCTION, Key, PARTIAL } from '../../server/src/model/nominal';
import { readAttributes } from './attributes';
import { noteOverloads } from './conventions';
import { noteClass } from './controllers';
import { isGuarded } from './directives';
import { readParameters, readTypeParameters } from './functions';
import { chainConstructor } from './members';
import { accessOf, isVisible, modifiersOf } from './modifiers';
import { CONSTRUCTOR, genericKey, nameOf, tiersOf, type Handlers, type Host, type Reader } from './reader';
import { bareOf } from './types';

function declareType(
  reader: Reader,
  node: SyntaxNode,
  kind: DraftDeclaration['kind'],
): DraftDeclaration | undefined {
  const { facts, place } = reader;
  const at = node.child('name');
  if (!at) return undefined;
  const modifiers = modifiersOf(node);
  const isPart = modifiers.has('partial');
  // One part of a type may leave its access to another.
  const isOpen = isPart && !['private', 'internal'].some((it) => modifiers.has(it));
  const traits = modifiers.has('file') ? Trait.Private : isOpen ? 0 : accessOf(modifiers, place.host);
  const container = place.host?.declaration ?? place.namespace;
  const type = facts.publish(facts.declare(nameOf(at), kind, traits, container), at, node);
  if (isPart) type.signature = PARTIAL;
  const count = node.childOfType('type_parameter_list')?.children.length ?? 0;
  const key = genericKey(type.name, count);
  facts.addAlternative(container, key, declared(type));
  // Newer runtimes have their own, and the builds for those leave this one out.
  const standsIn =
    !place.host &&
    place.path.startsWith('System.') &&
    (type.name.endsWith('Attribute') || isGuarded(facts.tree, node));
  if (standsIn) facts.addAlternative(container, key, UNKNOWN);
  return type;
}

/** A record has a property for each parameter, unless it declares one itself, and can be taken apart into them. */
function addRecordMembers(
  reader: Reader,
  { declaration, node }: Host,
  list: SyntaxNode,
  parameters: DraftDeclaration[],
): void {
  const { facts } = reader;
  const own = new Set(node.child('body')?.children.map((it) => nameOf(it.child('name'))));
  const pieces = facts.declare('Deconstruct', 'method', 0, declaration);
  pieces.parameters = parameters.map(({ name, type }, at) => {
    const written = list.children[at];
    if (written && !own.has(name)) {
      const property = facts.publish(
        facts.declare(name, 'property', 0, declaration),
        written.child('name') ?? written,
        written,
      );
      property.type = type;
      facts.addMember(declaration, name, declared(property));
    }
    return Object.assign(facts.declare(name, 'parameter', 0, pieces), { type, signature: 'out' }).index;
  });
  if (!own.has(pieces.name)) facts.addAlternative(declaration, pieces.name, declared(pieces));
}

function readPrimaryConstructor(reader: Reader, host: Host, list: SyntaxNode): void {
  const { facts } = reader;
  const { declaration, node } = host;
  const constructor = facts.publish(
    facts.declare(declaration.name, 'constructor', 0, declaration),
    list,
    list,
  );
  constructor.signature = '';
  facts.addAlternative(declaration, CONSTRUCTOR, declared(constructor));
  facts.within(constructor, new Scope('function', facts.scope), () => {
    const parameters = readParameters(reader, list);
    constructor.parameters = parameters.map(({ index }) => index);
    for (const it of parameters) host.parameters.set(it.name, declared(it));
    if (node.type === 'record_declaration') addRecordMembers(reader, host, list, parameters);
    const bases = node.childOfType('base_list');
    const called = bases?.childOfType('primary_constructor_base_type') ?? bases;
    const [base, given] = [called?.first, called?.childOfType('argument_list')];
    if (!base || !given) return;
    const at = bareOf(base.child('name') ?? base);
    chainConstructor(reader, { op: 'super', of: declared(declaration) }, given, at, nameOf(at));
  });
}

function basesOf(reader: Reader, node: SyntaxNode): Draft[] {
  if (node.type === 'enum_declaration') return [builtin('Enum')];
  const written = (node.childOfType('base_list')?.children ?? []).flatMap((it) =>
    it.type === 'argument_list'
      ? []
      : reader.type(it.child('type') && it.type === 'primary_constructor_base_type' ? it.first : it),
  );
  return node.has('struct') ? [...written, builtin(node.has('ref') ? 'RefStruct' : 'ValueType')] : written;
}

function readType(reader: Reader, node: SyntaxNode, kind: DraftDeclaration['kind']): undefined {
  const { facts, place } = reader;
  const declaration = declareType(reader, node, kind);
  if (!declaration) return;
  const isPublic =
    (place.host?.isPublic ?? true) &&
    (isVisible(modifiersOf(node), place.host) || !(declaration.traits & Trait.Private));
  const self: Draft = { op: 'self', of: declared(declaration) };
  const host: Host = { declaration, node, self, outer: place.host, isPublic, parameters: new Map() };
  // From inside a nested type, the types around it have no current object.
  const around = tiersOf(place.scopes).map((it) => (it.op === 'self' ? it.of : it));
  facts.within(declaration, new Scope('class', facts.scope), () => {
    readTypeParameters(reader, node, declaration);
    // The compiler finds some types by their names, wherever they are declared.
    if (
      !place.host &&
      /^System\.(?:Runtime\.CompilerServices\.|Diagnostics\.CodeAnalysis\.)?$/.test(place.path)
    )
      facts.annotate(declaration, '<runtime>', node);
    const bases = basesOf(reader, node);
    if (bases.length > 0) declaration.bases = bases;
    if (declaration.signature)
      facts.use(
        UseKind.Mention,
        member(declared(declaration), Key.OtherParts),
        node.child('name') ?? node,
        declaration.name,
      );
    reader.at({ host, scopes: first([self, ...around]) }, () => {
      readAttributes(reader, node, declaration);
      noteClass(reader, host);
      const list = node.childOfType('parameter_list');
      if (list) readPrimaryConstructor(reader, host, list);
      reader.readAll(node.child('body')?.children ?? []);
      noteOverloads(reader, declaration, node);
    });
  });
}

/** A delegate is another name for the type of its functions. */
function readDelegate(reader: Reader, node: SyntaxNode): undefined {
  const { facts } = reader;
  const delegate = declareType(reader, node, 'type');
  if (!delegate) return;
  facts.within(delegate, new Scope('function', facts.scope), () => {
    readTypeParameters(reader, node, delegate);
    readAttributes(reader, node);
    const parameters = readParameters(reader, node.child('parameters')).map(({ type }) => type ?? UNKNOWN);
    delegate.type = builtin(FUNCTION, [reader.type(node.child('type')), ...parameters]);
  });
}

export const classHandlers: Handlers = {
  class_declaration: (reader, node) => readType(reader, node, 'class'),
  struct_declaration: (reader, node) => readType(reader, node, 'class'),
  record_declaration: (reader, node) => readType(reader, node, 'class'),
  interface_declaration: (reader, node) => readType(reader, node, 'interface'),
  enum_declaration: (reader, node) => readType(reader, node, 'enum'),
  delegate_declaration: readDelegate,
};
