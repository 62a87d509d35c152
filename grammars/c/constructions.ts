/** The ways to make an object: a constructor's arguments, or a list of the values of its parts. */
import {
  builtin,
  chosen,
  mayHoldFunction,
  member,
  UNKNOWN,
  type Argument,
  type Draft,
} from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, UseKind } from '../../server/src/model/facts';
import { isName, pathOf, stepsOf, type Path } from './names';
import type { Handlers, Reader } from './reader';
import { isPlain, pointerTo, positionKey, withAccess } from './terms';
import { qualified, typeAt } from './types';

/** Stands for a list in braces, and holds whatever functions are in it. */
const LIST = '{}';

/** Undefined when a pack is expanded among them, so that they cannot be counted. */
export function readArguments(reader: Reader, list: SyntaxNode | undefined): Draft[] | undefined {
  const nodes = list?.children ?? [];
  const values = nodes.map((node) => reader.read(node));
  return nodes.some(({ type }) => type === 'parameter_pack_expansion' || type === 'ERROR')
    ? undefined
    : values;
}

function passedAs({ facts }: Reader, values: readonly Draft[] = []): Argument[] {
  return values.flatMap((value, position) =>
    isPlain(facts.declarationOf(value)?.type) ? [] : { value, position },
  );
}

/** Records a call, and gives what it calls: in C++, the overloads that fit. */
export function useCall(
  reader: Reader,
  callee: { term: Draft; at: Span; name: string },
  values: Draft[] | undefined,
  hasTypeArguments = false,
): Draft {
  // A template's written arguments change what suits it, in ways that are not followed.
  const known = hasTypeArguments ? values?.map(() => UNKNOWN) : values;
  const term = known && !reader.dialect.isC ? chosen(callee.term, known) : callee.term;
  const count = values?.length ?? ANY_COUNT;
  return reader.facts.use(UseKind.Call, term, callee.at, callee.name, count, passedAs(reader, values));
}

function elementOf({ facts }: Reader, type: Draft, position: number): { type: Draft; isField: boolean } {
  let written = facts.declarationOf(type)?.type ?? type;
  if (written.op === 'instance' && written.of.op === 'global' && written.of.name.startsWith('<'))
    written = written.args?.[0] ?? written;
  const inStd =
    written.op === 'instance' &&
    written.of.op === 'member' &&
    written.of.of.op === 'global' &&
    written.of.of.name === 'std';
  if (written.op === 'builtin' || inStd) return { type: { op: 'element', of: type }, isField: false };
  return { type: member(type, positionKey(position)), isField: true };
}

function designated(reader: Reader, pair: SyntaxNode, type: Draft): { type: Draft; isField: boolean } {
  let part = { type, isField: false };
  for (const designator of pair.children.filter(({ field }) => field === 'designator')) {
    const name =
      designator.type === 'field_identifier' ? designator : designator.childOfType('field_identifier');
    if (name) {
      part = {
        type: reader.facts.use(UseKind.Write, member(part.type, name.text), name, name.text),
        isField: true,
      };
    } else {
      reader.readAll(designator.children);
      part = { type: { op: 'element', of: part.type }, isField: false };
    }
  }
  return part;
}

/** Stores each value in the field that it initializes, and gives the values. */
function readParts(reader: Reader, list: SyntaxNode, type: Draft): Draft[] {
  return list.children.map((node, position) => {
    const isPair = node.type === 'initializer_pair';
    const part = isPair ? designated(reader, node, type) : elementOf(reader, type, position);
    const value = reader.read(isPair ? node.child('value') : node, part.type);
    if (part.isField && (isPair || type !== UNKNOWN)) reader.facts.store(part.type, value);
    return value;
  });
}

function listOf(values: readonly Draft[]): Draft {
  const held = values.filter(mayHoldFunction);
  return builtin(LIST, held.length > 0 ? held : undefined);
}

/** Reads the arguments with which an object of the type at `path` is made. Gives the functions that it holds. */
export function readConstruction(
  reader: Reader,
  path: Path,
  list: SyntaxNode | undefined,
  term = path.term,
): Draft {
  const isList = list?.type === 'initializer_list';
  const values = isList
    ? readParts(reader, list, term === path.term ? typeAt(path) : path.term)
    : readArguments(reader, list);
  const isAggregate = list?.first?.type === 'initializer_pair' || !reader.hasClasses;
  if (path.inStd) return listOf(values ?? []);
  if (isAggregate) reader.facts.use(UseKind.Mention, path.term, path.at, path.name);
  else useCall(reader, { ...path, term }, values);
  return listOf(values ?? []);
}

/** The path of a type that is written as a name, whose use is not recorded yet. */
export const typePath = (reader: Reader, type: SyntaxNode | undefined): Path | undefined =>
  type && isName(type) ? pathOf(reader, stepsOf(type)) : undefined;

/** `: Base(x), field(y)` */
export function readInitializers(reader: Reader, list: SyntaxNode | undefined): void {
  const { facts } = reader;
  for (const { children } of list?.children ?? []) {
    const [name, given] = children;
    // A parameter does not hide the field of its name here.
    const path = facts.within(facts.owner, facts.scope.frame.parent, () => typePath(reader, name));
    if (!path) {
      reader.read(given);
      continue;
    }
    facts.use(UseKind.Write, path.term, path.at, path.name);
    facts.store(path.term, readConstruction(reader, path, given, { op: 'classOf', of: path.term }));
  }
}

export const constructionHandlers: Handlers = {
  initializer_list: (reader, node, expected) => listOf(readParts(reader, node, expected ?? UNKNOWN)),
  compound_literal_expression(reader, node) {
    const [written, list] = [node.child('type'), node.child('value')];
    const path = typePath(reader, written);
    const type = path ? typeAt(path) : reader.type(written);
    const parts = path ? readConstruction(reader, path, list) : reader.read(list, type);
    return { op: 'cast', of: parts, args: [type] };
  },
  new_expression(reader, node) {
    const [written, list] = [node.child('type'), node.child('arguments')];
    reader.read(node.child('placement'));
    reader.read(node.child('declarator'));
    const stars = /^[\s*]*/.exec(reader.source.text.slice(written?.end, node.end))?.[0].includes('*');
    if (stars) return pointerTo(pointerTo(reader.type(written)));
    const path = typePath(reader, written);
    if (!path) {
      reader.read(list);
      return pointerTo(qualified(reader, node, reader.type(written), true));
    }
    readConstruction(reader, path, list);
    return pointerTo(withAccess(typeAt(path), false));
  },
};
