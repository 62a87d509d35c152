/** Type expressions. A pointer has the members of what it points to, and so is the same here. */
import {
  builtin,
  declared,
  instance,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { readNamed } from './names';
import type { Handler, Handlers, Reader } from './reader';
import { BASIC_TYPES, PREDECLARED_TYPES } from './standard';

/** One entry of a list of parameters or results. */
export interface Slot {
  name: SyntaxNode | undefined;
  node: SyntaxNode | undefined;
  type: Draft;
  variadic: boolean;
}

export const childrenIn = (node: SyntaxNode, field: string): SyntaxNode[] =>
  node.children.filter((child) => child.field === field);

export const isPredeclaredType = (reader: Reader, { text }: SyntaxNode): boolean =>
  PREDECLARED_TYPES.has(text) && !reader.bound(text);

/** Whether it may be a constant that takes its type from where it is used. */
export const isUntyped = (value: Draft): boolean => value.op === 'builtin' && !value.args;

/** A lone result type counts as a list of one. */
export function readSlots(reader: Reader, list: SyntaxNode | undefined): Slot[] {
  if (!list) return [];
  if (list.type !== 'parameter_list')
    return [{ name: undefined, node: list, type: reader.type(list), variadic: false }];
  return list.children.flatMap((entry) => {
    const [node, names] = [entry.child('type'), childrenIn(entry, 'name')];
    const variadic = entry.type === 'variadic_parameter_declaration';
    const type = variadic ? builtin('slice', [reader.type(node)]) : reader.type(node);
    return (names.length > 0 ? names : [undefined]).map((name) => ({ name, node, type, variadic }));
  });
}

export function resultType(results: readonly Slot[]): Draft {
  const types = results.map(({ type }) => type);
  return types.length > 1 ? builtin('tuple', types) : (types[0] ?? NOTHING);
}

/** Binds them all before it reads a constraint, which may name any of them. */
export function readTypeParameters(
  reader: Reader,
  list: SyntaxNode | undefined,
  owner: DraftDeclaration,
): void {
  const { facts } = reader;
  const groups = (list?.children ?? []).map((group) => ({
    constraint: group.child('type'),
    parameters: childrenIn(group, 'name').map(({ text }) => facts.declare(text, 'typeParameter', 0, owner)),
  }));
  const all = groups.flatMap(({ parameters }) => parameters);
  for (const parameter of all) facts.bind(parameter.name, parameter);
  if (all.length > 0) owner.typeParameters = all.map(declared);
  for (const { constraint, parameters } of groups) {
    const type = reader.type(constraint);
    for (const parameter of parameters) parameter.type = type;
  }
}

/** What stands in the brackets of `F[A, B]`, whichever way the grammar took it. */
export function bracketedIn(node: SyntaxNode): readonly SyntaxNode[] {
  const list = node.childOfType('type_arguments');
  return list
    ? list.children.map((it) => (it.children.length === 1 && it.first) || it)
    : node.children.slice(1);
}

function reference(reader: Reader, node: SyntaxNode | undefined, args?: Draft[]): Draft {
  const term = node && readNamed(reader, node, UseKind.Mention);
  return term ? instance(term, args) : reader.type(node);
}

const simple: Handler = (reader, node) => {
  if (!isPredeclaredType(reader, node)) return reference(reader, node);
  const { text } = node;
  return BASIC_TYPES.has(text) || text === 'error' ? builtin(text) : UNKNOWN;
};
const generic: Handler = (reader, node) =>
  reference(
    reader,
    node.first,
    bracketedIn(node).map((argument) => reader.type(argument)),
  );
const inner: Handler = (reader, { first }) => reader.type(first);
const list: Handler = (reader, node) => {
  reader.read(node.child('length'));
  return builtin('slice', [reader.type(node.child('element'))]);
};
/** A union of types has no members that code could name. */
const union: Handler = (reader, { children }) => {
  const types = children.map((child) => reader.type(child));
  return types.length === 1 ? types[0] : NOTHING;
};

export const typeHandlers: Handlers = {
  type_identifier: simple,
  identifier: simple,
  qualified_type: (reader, node) => reference(reader, node),
  selector_expression: (reader, node) => reference(reader, node),
  generic_type: generic,
  index_expression: generic,
  call_expression: generic,
  type_instantiation_expression: generic,
  pointer_type: inner,
  unary_expression: inner,
  parenthesized_type: inner,
  parenthesized_expression: inner,
  negated_type: inner,
  type_elem: union,
  type_constraint: union,
  slice_type: list,
  array_type: list,
  implicit_length_array_type: list,
  map_type: (reader, node) =>
    builtin('map', [reader.type(node.child('key')), reader.type(node.child('value'))]),
  channel_type: (reader, node) => builtin('chan', [reader.type(node.child('value'))]),
  function_type(reader, node) {
    const parameters = readSlots(reader, node.child('parameters')).map(({ type }) => type);
    return builtin('()', [resultType(readSlots(reader, node.child('result'))), ...parameters]);
  },
};
