/** Type expressions, and the declarations that name them. */
import {
  builtin,
  declared,
  either,
  instance,
  member,
  NOTHING,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey, UseKind } from '../../server/src/model/facts';
import { Timing } from '../../server/src/model/loads';
import { readFunction, readTypeParameters } from './functions';
import { declareMember, readMethod, register } from './members';
import { readNamed, readReceiver } from './names';
import { loadedSpecifier, stringValue } from './nodes';
import type { Handler, Handlers, Reader } from './reader';

const EMPTY_TYPES = new Set(['void', 'never', 'null', 'undefined']);
const OPEN_TYPES = new Set(['any', 'unknown', 'object']);

function importedModule(reader: Reader, node: SyntaxNode | undefined): Draft | undefined {
  const specifier = stringValue(loadedSpecifier(node, 'import'));
  if (!node || specifier === undefined) return undefined;
  return reader.facts.loads.add(reader.facts.import(specifier), node, { timing: Timing.Never });
}

/** The declaration that a type's name, perhaps qualified, refers to. */
function typeNamed(reader: Reader, node: SyntaxNode): Draft {
  const name = node.child('name') ?? node.child('property') ?? node;
  const qualifier = node.child('module') ?? node.child('object');
  const key = typeKey(name.text);
  const term = qualifier
    ? member(importedModule(reader, qualifier) ?? readReceiver(reader, qualifier), key)
    : reader.facts.name(key);
  return reader.facts.use(UseKind.Mention, term, name, name.text);
}

function readSignature(reader: Reader, node: SyntaxNode): DraftDeclaration {
  const constructs = node.type === 'construct_signature' || node.type === 'constructor_type';
  const signature = reader.facts.declare('', 'function', constructs ? Trait.Constructs : 0);
  readFunction(reader, node, signature);
  return signature;
}

/** `named`: the type has a name, so that its properties are worth listing as symbols. */
function readTypeMembers(
  reader: Reader,
  body: SyntaxNode,
  container: DraftDeclaration,
  named: boolean,
): void {
  const { facts } = reader;
  for (const node of body.children) {
    const key = node.child('name');
    if (node.type === 'method_signature') {
      readMethod(reader, node, container, {});
    } else if (node.type === 'property_signature' && key) {
      const property = declareMember(reader, node, key, 'property');
      if (!named) Object.assign(property, { traits: property.traits & ~Trait.Symbol, place: undefined });
      property.type = facts.within(property, undefined, () => reader.optionalType(node.child('type')));
      register(reader, container, property);
    } else if (node.type === 'call_signature' || node.type === 'construct_signature') {
      (container.overloads ??= []).push(readSignature(reader, node).index);
    } else {
      // An index signature makes it a dictionary; a mapped type's members cannot be told.
      const values = facts.inBlock(() => node.children.map((child) => reader.type(child)).at(-1) ?? UNKNOWN);
      const mapped = node.childOfType('mapped_type_clause');
      (container.bases ??= []).push(mapped ? UNKNOWN : builtin('Record', [UNKNOWN, values]));
    }
  }
}

function bindTypeVariable(reader: Reader, name: SyntaxNode | undefined): void {
  if (name) reader.facts.scope.bind(typeKey(name.text), UNKNOWN);
}

const inner: Handler = (reader, { first }) => first && reader.type(first);
const parts = (reader: Reader, node: SyntaxNode): Draft[] => node.children.map((child) => reader.type(child));
const reference: Handler = (reader, node) => instance(typeNamed(reader, node));
const signature: Handler = (reader, node) => declared(readSignature(reader, node));
const slot: Handler = (reader, node) => reader.optionalType(node.child('type'));

export const typeHandlers: Handlers = {
  type_annotation: inner,
  parenthesized_type: inner,
  readonly_type: inner,
  optional_type: inner,
  rest_type: inner,
  required_parameter: slot,
  optional_parameter: slot,
  type_identifier: (reader, node) => (node.text === 'bigint' ? builtin('bigint') : reference(reader, node)),
  nested_type_identifier: reference,
  member_expression: reference,
  generic_type(reader, node) {
    const name = node.child('name');
    return name && instance(typeNamed(reader, name), reader.typeArguments(node));
  },
  predefined_type(_, { text }) {
    if (OPEN_TYPES.has(text)) return UNKNOWN;
    return EMPTY_TYPES.has(text) ? NOTHING : builtin(text);
  },
  literal_type: (_, { text }) => (EMPTY_TYPES.has(text) ? NOTHING : builtin('string')),
  template_literal_type(reader, node) {
    parts(reader, node);
    return builtin('string');
  },
  array_type: (reader, node) => builtin('Array', parts(reader, node)),
  tuple_type(reader, node) {
    const slots = parts(reader, node);
    const isRest = (at: number): boolean => node.children[at]?.text.startsWith('...') ?? false;
    if (!slots.some((_, at) => isRest(at))) return builtin('Tuple', slots);
    return builtin('Array', [either(slots.map((of, at) => (isRest(at) ? { op: 'element', of } : of)))]);
  },
  union_type: (reader, node) => either(parts(reader, node)),
  intersection_type: (reader, node) => ({ op: 'all', args: parts(reader, node) }),
  this_type: ({ facts }) => facts.name(typeKey('this')),
  function_type: signature,
  constructor_type: signature,
  object_type(reader, node) {
    const { facts } = reader;
    const named = facts.owner.kind === 'type';
    const container = facts.declare('', 'object', Trait.Structural);
    facts.within(container, undefined, () => {
      readTypeMembers(reader, node, container, named);
    });
    return declared(container);
  },
  type_query(reader, { first }) {
    return (
      first &&
      (importedModule(reader, first) ?? readNamed(reader, first, UseKind.Mention) ?? reader.read(first))
    );
  },
  lookup_type(reader, node) {
    const [of = UNKNOWN] = parts(reader, node);
    const key = node.children[1];
    const name = key?.type === 'literal_type' ? stringValue(key.first) : undefined;
    if (name !== undefined) return member(of, name);
    return key?.text === 'number' ? { op: 'element', of } : UNKNOWN;
  },
  conditional_type(reader, node) {
    reader.facts.inBlock(() => parts(reader, node));
    return UNKNOWN;
  },
  infer_type(reader, { first }) {
    bindTypeVariable(reader, first);
    return UNKNOWN;
  },
  mapped_type_clause(reader, node) {
    bindTypeVariable(reader, node.child('name'));
    return node.children.slice(1).map((child) => reader.type(child))[0];
  },
};

function readInterface(reader: Reader, node: SyntaxNode): undefined {
  const { facts } = reader;
  const [name, body] = [node.child('name'), node.child('body')];
  if (!name || !body) return;
  const key = typeKey(name.text);
  const earlier = facts.declarationOf(facts.scope.bindings.get(key)?.[0]);
  const declaration =
    earlier ?? facts.declareSymbol(name, 'interface', node, Trait.Private | Trait.Structural);
  if (!earlier) facts.bind(key, declaration);
  facts.within(declaration, new Scope('block', facts.scope), () => {
    facts.scope.bind(typeKey('this'), { op: 'self', of: declared(declaration) });
    readTypeParameters(reader, node, declaration);
    for (const base of node.childOfType('extends_type_clause')?.children ?? []) {
      (declaration.bases ??= []).push(reader.type(base));
    }
    readTypeMembers(reader, body, declaration, true);
  });
}

function readAlias(reader: Reader, node: SyntaxNode): undefined {
  const { facts } = reader;
  const name = node.child('name');
  if (!name) return;
  const declaration = facts.declareSymbol(name, 'type', node, Trait.Private);
  facts.bind(typeKey(name.text), declaration);
  facts.within(declaration, new Scope('block', facts.scope), () => {
    readTypeParameters(reader, node, declaration);
    declaration.type = reader.optionalType(node.child('value'));
  });
}

function readEnum(reader: Reader, node: SyntaxNode): undefined {
  const { facts } = reader;
  const name = node.child('name');
  if (!name) return;
  const declaration = facts.declareSymbol(name, 'enum', node, Trait.Private);
  facts.bind(name.text, declaration);
  facts.bind(typeKey(name.text), declaration);
  facts.within(declaration, undefined, () => reader.read(node.child('body')));
}

const asType: Handler = (reader, node) => reader.type(node);

export const typeDeclarationHandlers: Handlers = {
  interface_declaration: readInterface,
  type_alias_declaration: readAlias,
  enum_declaration: readEnum,
  type_annotation: asType,
  type_arguments: asType,
};
