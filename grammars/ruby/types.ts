/** Classes and modules. Each `class` or `module` is one part of a type that other files may open too. */
import {
  declared,
  instance,
  member,
  perhaps,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import {
  constantKey,
  Entry,
  passageKey,
  PATH_SEPARATOR,
  pathAround,
  pathBelow,
  substanceKey,
  TOP_LEVEL,
  WHOLE_TYPE,
} from '../../server/src/model/open-types';
import { nestingOf, pathsOf, readConstant } from './constants';
import { defineAttribute } from './definitions';
import { isConstant, literalsIn, partsOf, type Literal } from './nodes';
import { describeClass } from './rails/records';
import { ANY_OBJECT, looseDefinee, type Definee, type Handlers, type Reader } from './reader';

/** Calls that make a class or a module, whose block is its body. */
const MAKER = /^(?:::)?(?:(?:Class|Module|Struct)\.new|Data\.define)$/;

export const makerOf = (node: SyntaxNode | undefined): string | undefined => {
  const [receiver, method] = [node?.child('receiver'), node?.child('method')];
  const isMaker =
    node?.type === 'call' && isConstant(receiver) && MAKER.test(`${receiver.text}.${method?.text ?? ''}`);
  return isMaker ? receiver.text.replace(PATH_SEPARATOR, '') : undefined;
};

function defineeOf(part: DraftDeclaration, isStatic = false): Definee {
  const type = member(declared(part), WHOLE_TYPE);
  return {
    part,
    paths: [part.signature ?? ''],
    isStatic,
    instanceSelf: { op: 'self', of: type },
    staticSelf: { op: 'ownClass', of: type },
  };
}

/** The type that a constant names, for code that adds to it from outside. */
export function defineeNamed(reader: Reader, constant: SyntaxNode, type: Draft, isStatic: boolean): Definee {
  const paths = pathsOf(reader, constant.text);
  const part = paths.length === 1 ? reader.parts.get(paths[0] ?? '') : undefined;
  if (part) return defineeOf(part, isStatic);
  return { paths, isStatic, instanceSelf: perhaps(instance(type)), staticSelf: perhaps(type) };
}

/** Declares the constant that `written` names, as in `A` or `A::B`, and gives it with its path. */
export function declareConstant(
  reader: Reader,
  written: SyntaxNode | Literal,
  kind: 'class' | 'namespace' | 'variable',
  whole: Span,
): [DraftDeclaration, string] {
  const { facts, place } = reader;
  const isNode = 'child' in written;
  const name = (isNode && written.child('name')) || written;
  const scope = isNode ? written.child('scope') : undefined;
  let outer = name === written || scope ? (place.part?.signature ?? TOP_LEVEL) : TOP_LEVEL;
  let parent = facts.owner;
  if (isConstant(scope)) {
    readConstant(reader, scope);
    outer = pathsOf(reader, scope.text)[0] ?? outer;
    // It only lends its name to the qualified names inside.
    parent = facts.declare(scope.text.replace(/^::/, '').replaceAll(PATH_SEPARATOR, '.'), 'extension');
  }
  const declaration = facts.declare(name.text, kind, Trait.Exported | Trait.Unchecked, parent);
  facts.publish(declaration, name, whole);
  for (let path = scope ? outer : ''; path; path = pathAround(path))
    if (!reader.parts.has(path)) reader.shareDeclaration(passageKey(path), declaration);
  return [declaration, pathBelow(outer, name.text)];
}

export function openPart(
  reader: Reader,
  written: SyntaxNode | Literal,
  kind: 'class' | 'namespace',
  whole: Span,
): DraftDeclaration {
  const [part, path] = declareConstant(reader, written, kind, whole);
  part.signature = path;
  reader.shareDeclaration(constantKey(path), part);
  if (!reader.parts.has(path)) reader.parts.set(path, part);
  if (!reader.place.part) (reader.facts.publicNames ??= []).push(constantKey(path));
  return part;
}

/** The class that `node` gives. A maker's arguments declare attributes of `part`. */
function readBase(reader: Reader, node: SyntaxNode | undefined, part: DraftDeclaration): Draft | undefined {
  if (!node) return undefined;
  if (isConstant(node)) return readConstant(reader, node);
  // As in `Migration[7.1]`.
  if (node.type === 'element_reference' && isConstant(node.first)) return readConstant(reader, node.first);
  const maker = makerOf(node);
  const args = partsOf(node.child('arguments'));
  if (maker === 'Class' || maker === 'Module') return readBase(reader, args[0], part);
  if (!maker) {
    reader.read(node);
    return UNKNOWN;
  }
  reader.at({ definee: defineeOf(part) }, () => {
    for (const name of literalsIn(args))
      defineAttribute(reader, name, { reads: true, writes: maker === 'Struct' });
  });
  return readBase(reader, node.child('receiver'), part);
}

function setBase(reader: Reader, part: DraftDeclaration, node: SyntaxNode | undefined): void {
  // In `class Logger < Logger`, the second is not the one that is being defined.
  const isNamesake = node?.text.split(PATH_SEPARATOR, 1)[0] === part.name;
  const around = isNamesake ? nestingOf(reader, reader.place.part)[1] : reader.place.part;
  const base = reader.facts.within(part, undefined, () =>
    reader.at({ part: around }, () => readBase(reader, node, part)),
  );
  if (!base) return;
  reader.share(defineeOf(part), Entry.Base, base);
  reader.shareDeclaration(substanceKey(part.signature ?? ''), part);
}

export function readBody(
  reader: Reader,
  part: DraftDeclaration,
  body: SyntaxNode | undefined,
  scope: Scope,
): void {
  const inside = { part, self: member(declared(part), WHOLE_TYPE), definee: defineeOf(part), inBody: true };
  reader.facts.within(part, scope, () =>
    reader.at({ ...inside, isInBlock: false, method: undefined, group: undefined, routing: undefined }, () =>
      reader.read(body),
    ),
  );
}

function readType(reader: Reader, node: SyntaxNode): undefined {
  const name = node.child('name');
  if (!name) return;
  const part = openPart(reader, name, node.type === 'class' ? 'class' : 'namespace', node);
  const base = node.child('superclass')?.first;
  setBase(reader, part, base);
  if (base && makerOf(base))
    readBody(reader, part, base.child('block')?.child('body'), new Scope('block', reader.facts.scope));
  if (node.type === 'class') describeClass(reader, part, node);
  readBody(reader, part, node.child('body'), new Scope('function', undefined));
}

/** `Name = Class.new(Base) do … end`, and its kin. */
export function readMadeType(
  reader: Reader,
  name: SyntaxNode,
  maker: SyntaxNode,
  whole: SyntaxNode,
): undefined {
  const part = openPart(reader, name, makerOf(maker) === 'Module' ? 'namespace' : 'class', whole);
  setBase(reader, part, maker);
  readBody(reader, part, maker.child('block')?.child('body'), new Scope('block', reader.facts.scope));
}

/** Where the singleton methods of `object` go. */
export function singletonOf(reader: Reader, object: SyntaxNode | undefined): Definee {
  const { definee, inBody } = reader.place;
  if (object?.type === 'self' && inBody && !definee.isStatic)
    return { ...definee, isStatic: true, mode: undefined };
  if (isConstant(object))
    return defineeNamed(reader, object, readConstant(reader, object, UseKind.Mention), true);
  const value = reader.read(object);
  // From here on, the object may answer with methods that its class does not have.
  if (object?.type === 'identifier') reader.local(object.text)?.values?.push(UNKNOWN);
  return { ...looseDefinee(), instanceSelf: perhaps(value) };
}

export const typeHandlers: Handlers = {
  class: readType,
  module: readType,
  singleton_class(reader, node) {
    const { facts } = reader;
    const inside = { definee: singletonOf(reader, node.child('value')), self: ANY_OBJECT(), inBody: true };
    facts.within(facts.owner, new Scope('function', undefined), () =>
      reader.at({ ...inside, isInBlock: false, method: undefined }, () => reader.read(node.child('body'))),
    );
    return undefined;
  },
};
