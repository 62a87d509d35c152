/** Classes, structs, unions, enumerations and the aliases of types. */
import {
  builtin,
  declared,
  instance,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey, UseKind } from '../../server/src/model/facts';
import { homeOf } from './homes';
import { bareOf, isName, stepsOf } from './names';
import type { Handlers, Reader } from './reader';
import { qualified, readDeclarator, readTypeName } from './types';

/** Bases from outside the workspace, whose virtual methods a class may override without saying so. */
const OUTSIDE_BASE = /\b(?:std|testing|boost)::|\bQ[A-Z][a-z]/;

/** `alias` is the name that a typedef gives to a type that has none of its own. */
function declareType(
  reader: Reader,
  node: SyntaxNode,
  kind: 'class' | 'enum',
  alias?: SyntaxNode,
): { type: DraftDeclaration; around: Draft[] } {
  const { facts, place } = reader;
  const written = node.child('name');
  const steps = written ? stepsOf(written) : [alias];
  const last = steps.pop();
  if (!last) return { type: facts.declare('', kind), around: [] };
  const inStd = steps.some((it) => it?.text === 'std');
  const home = steps.length > 0 ? homeOf(reader, steps) : undefined;
  const at = bareOf(last);
  // The compiler picks a specialization wherever its template is used.
  const traits =
    (last !== at || inStd ? Trait.Implicit : 0) | (place.container ? place.traits : Trait.Private);
  const type = facts.publish(facts.declare(at.text, kind, traits, home?.container), at, {
    start: place.start ?? node.start,
    end: node.end,
  });
  facts.within(type, undefined, () => reader.type(last.child('arguments')));
  if (inStd || place.namespace.name === '<std>') type.bases = [UNKNOWN];
  if (written) reader.defineAs(typeKey(at.text), type, home?.container);
  if (!written || !reader.dialect.isC) reader.defineAs(at.text, type, home?.container);
  return { type, around: home?.around ?? [] };
}

function readClass(reader: Reader, node: SyntaxNode, alias?: SyntaxNode): Draft {
  const { facts, place } = reader;
  const [name, body] = [node.child('name'), node.child('body')];
  if (!body) return name ? readTypeName(reader, name, typeKey) : UNKNOWN;
  const { type, around } = declareType(reader, node, 'class', alias);
  const bases = node.childOfType('base_class_clause');
  type.typeParameters = place.typeParameters;
  // Constructors are inherited only on request.
  type.traits |= Trait.GeneratedConstructor;
  facts.within(type, reader.scopeOver(around), () => {
    if (bases) type.bases = bases.children.filter(isName).map((it) => reader.type(it));
    const hides = bases && OUTSIDE_BASE.test(bases.text) ? 0 : Trait.Private;
    const traits = node.type === 'class_specifier' ? hides : 0;
    const inside = {
      container: type,
      traits,
      hides,
      self: undefined,
      function: undefined,
      typeParameters: undefined,
      start: undefined,
    };
    facts.within(type, reader.scopeOver([declared(type)]), () =>
      reader.at(inside, () => reader.readList(body)),
    );
  });
  return instance(declared(type));
}

function readEnum(reader: Reader, node: SyntaxNode, alias?: SyntaxNode): Draft {
  const { facts, place } = reader;
  const [name, body] = [node.child('name'), node.child('body')];
  if (!body) return name ? readTypeName(reader, name, typeKey) : UNKNOWN;
  const named = (name ?? alias) && declareType(reader, node, 'enum', alias).type;
  const type = named ? instance(declared(named)) : builtin('enum');
  const isScoped = node.has('class') || node.has('struct');
  for (const enumerator of body.children) {
    const at = enumerator.child('name');
    if (!at) continue;
    const constant = facts.declare(
      at.text,
      named ? 'property' : 'variable',
      Trait.Static | place.traits,
      named,
    );
    constant.type = type;
    if (place.container) facts.publish(constant, at, enumerator);
    if (named) reader.defineAs(at.text, constant, named);
    if (!isScoped) reader.defineAs(at.text, constant);
    reader.read(enumerator.child('value'));
  }
  return type;
}

function declareAlias(reader: Reader, name: SyntaxNode, node: SyntaxNode): DraftDeclaration {
  const { facts, place } = reader;
  const alias = facts.declare(name.text, 'type', place.traits);
  if (place.container) facts.publish(alias, name, node);
  alias.typeParameters = place.typeParameters;
  return alias;
}

const isTagged = (type: SyntaxNode | undefined): type is SyntaxNode =>
  /^(?:class|struct|union|enum)_specifier$/.test(type?.type ?? '');
const readTagged = (reader: Reader, node: SyntaxNode, alias?: SyntaxNode): Draft =>
  (node.type === 'enum_specifier' ? readEnum : readClass)(reader, node, alias);

function readTypedef(reader: Reader, node: SyntaxNode): undefined {
  const written = node.child('type');
  const declarators = node.children.filter(({ field }) => field === 'declarator');
  const tag = isTagged(written) ? written.child('name')?.text : '';
  const own = tag === undefined ? declarators.find(({ type }) => type === 'type_identifier') : undefined;
  // Under its own name it is the alias, and is used only if that is.
  const isAlias = own ?? declarators.every(({ text }) => text === tag);
  const base = isTagged(written) && isAlias ? readTagged(reader, written, own) : reader.type(written);
  for (const declarator of declarators) {
    const { name, type, shape } = readDeclarator(
      reader,
      declarator,
      qualified(reader, node, base, false),
      true,
    );
    if (!name || declarator === own) continue;
    if (name.text === tag && !shape && base.op === 'instance') {
      // `typedef struct Node Node` is one symbol under two keys.
      if (reader.dialect.isC || !written?.child('body')) reader.define(tag, base.of);
    } else {
      const alias = declareAlias(reader, name, node);
      alias.type = type;
      reader.defineAs(name.text, alias);
    }
  }
}

/** The fields of a union or struct that has no name at all are those of the class around it. */
export function isMergedIntoClass(reader: Reader, node: SyntaxNode): boolean {
  const type = node.child('type');
  const body = type?.type === 'enum_specifier' ? undefined : type?.child('body');
  if (!body || type?.child('name') || node.child('declarator')) return false;
  reader.readList(body);
  return true;
}

/** A type that is defined where something is declared to have it. */
function readUsedType(reader: Reader, node: SyntaxNode): Draft {
  const type = readTagged(reader, node);
  const name = node.child('body') && node.child('name');
  if (name && type.op === 'instance') reader.facts.use(UseKind.Mention, type.of, name, name.text);
  return type;
}

const TAGGED = ['class_specifier', 'struct_specifier', 'union_specifier', 'enum_specifier'];

export const taggedTypeHandlers: Handlers = Object.fromEntries(TAGGED.map((type) => [type, readUsedType]));

export const classHandlers: Handlers = {
  // Standing alone without a body, it only announces the type.
  ...Object.fromEntries(
    TAGGED.map((type) => [
      type,
      (reader: Reader, node: SyntaxNode) => node.child('body') && readTagged(reader, node),
    ]),
  ),
  type_definition: readTypedef,
  alias_declaration(reader, node) {
    const name = node.child('name');
    if (!name) return undefined;
    const alias = declareAlias(reader, name, node);
    alias.type = reader.facts.within(alias, undefined, () => reader.type(node.child('type')));
    reader.defineAs(name.text, alias);
    return undefined;
  },
  access_specifier(reader, { text }) {
    reader.place.traits = text === 'private' ? (reader.place.hides ?? 0) : 0;
    return undefined;
  },
  friend_declaration(reader, node) {
    const definition = node.childOfType('function_definition');
    const { namespace } = reader.place;
    if (definition) reader.at({ container: namespace, traits: 0 }, () => reader.read(definition));
    return undefined;
  },
};
