/** Expressions other than calls. */
import {
  builtin,
  declared,
  either,
  instance,
  mayHoldFunction,
  NOTHING,
  UNKNOWN,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { readAssignment, readField, readLet } from './assignments';
import { listOf } from './macros';
import { allOf, fieldOf, lastName, methodResult, nameOf, sliceOf } from './nodes';
import { readValuePath } from './paths';
import { bindPattern, variantField } from './patterns';
import type { Handlers, Reader } from './reader';
import { readNamedType } from './types';

const MAX_BRANCHES = 6;
const COMPARISON = /^(?:[=!<>]=|[<>]|&&|\|\|)$/;

/** Branches have one type, which any of them may tell. Flow follows them all. */
function joined(branches: Draft[]): Draft {
  const values = branches.filter((it) => it !== NOTHING);
  if (values.length < 2) return values[0] ?? NOTHING;
  const type = allOf(values.filter((it) => it !== UNKNOWN).slice(0, MAX_BRANCHES));
  return { op: 'cast', of: either(values), args: [type] };
}

const operands = ({ children }: SyntaxNode): SyntaxNode[] =>
  children.filter(({ type }) => type !== 'attribute_item');

export function noteResult({ setting: { frame } }: Reader, value: Draft): void {
  if (frame?.results && mayHoldFunction(value)) frame.results.push(value);
}

function readStruct(reader: Reader, node: SyntaxNode): Draft {
  const { facts } = reader;
  const written = node.child('name');
  const type = written ? readNamedType(reader, written) : UNKNOWN;
  // Here a type argument that is left out is inferred, and does not take its default.
  const value =
    type.op === 'instance' && !type.args && written?.text !== 'Self' ? instance(type.of, [NOTHING]) : type;
  for (const entry of node.child('body')?.children ?? []) {
    const name =
      entry.child('field') ??
      (entry.type === 'shorthand_field_initializer' ? entry.children.at(-1) : undefined);
    if (!name) {
      reader.read(entry.first, value);
      continue;
    }
    const inVariant =
      written?.type === 'scoped_type_identifier' && /^[A-Z]/.test(lastName(written.child('path')));
    const field = fieldOf(value, inVariant ? variantField(lastName(written), nameOf(name)) : nameOf(name));
    if (field !== UNKNOWN) facts.use(UseKind.Write, field, name, nameOf(name));
    facts.store(field, reader.read(entry.child('value') ?? name, { op: 'written', of: field }));
  }
  return value;
}

function readClosure(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const closure = reader.facts.declare('', 'function');
  closure.parameters = [];
  reader.inside(closure, { frame: undefined }, () => {
    const list = node.child('parameters');
    let [position, from] = [0, list?.start ?? 0];
    for (const parameter of list?.children ?? []) {
      // A `_` is not in the tree.
      position += reader.facts.tree.text.slice(from, parameter.start).split(',').length - 1;
      from = parameter.end;
      const given: Draft = expected ? { op: 'parameter', of: expected, at: position } : UNKNOWN;
      if (parameter.type !== 'parameter') bindPattern(reader, parameter, given);
      else bindPattern(reader, parameter.child('pattern'), reader.type(parameter.child('type')));
    }
    closure.returns = reader.optionalType(node.child('return_type'));
    const result = reader.read(node.child('body'), closure.returns);
    closure.results = [node.has('async') ? builtin('Future', [result]) : result];
  });
  return declared(closure);
}

const inner: Handlers[string] = (reader, { children }, expected) => reader.read(children.at(-1), expected);
const literal =
  (name: string): Handlers[string] =>
  () =>
    builtin(name);
const text: Handlers[string] = (_, node) =>
  node.text.startsWith('b') ? builtin('slice', [builtin('u8')]) : builtin('str');
/** Without a suffix, a number takes whichever type is wanted of it. */
const number =
  (suffix: RegExp): Handlers[string] =>
  (_, node) => {
    const type = suffix.exec(node.text)?.[0];
    return type ? builtin(type) : builtin('number', [UNKNOWN]);
  };
const leaves: Handlers[string] = (reader, { children }) => (reader.readAll(children), NOTHING);

export const expressionHandlers: Handlers = {
  identifier: (reader, node) => (node.text === 'None' ? builtin('Option') : readValuePath(reader, node)),
  scoped_identifier: readValuePath,
  self: (reader) => reader.names.local('self'),
  field_expression: (reader, node) => readField(reader, node, UseKind.Mention),
  struct_expression: readStruct,
  closure_expression: readClosure,
  assignment_expression: readAssignment,
  let_declaration: (reader, node) => readLet(reader, node),
  let_condition(reader, node) {
    bindPattern(reader, node.child('pattern'), reader.read(node.child('value')));
    return builtin('bool');
  },
  reference_expression: inner,
  parenthesized_expression: inner,
  unsafe_block: inner,
  const_block: inner,
  else_clause: inner,
  string_literal: text,
  raw_string_literal: text,
  char_literal: literal('char'),
  boolean_literal: literal('bool'),
  unit_expression: literal('tuple'),
  integer_literal: number(/[iu](?:\d+|size)$/),
  float_literal: number(/f(?:32|64)$/),
  label: () => undefined,
  attribute_item: () => undefined,
  break_expression: leaves,
  continue_expression: leaves,
  return_expression(reader, { first }) {
    noteResult(reader, reader.read(first, reader.setting.frame?.returns));
    return NOTHING;
  },
  unary_expression(reader, node) {
    const value = reader.read(node.first);
    // The first `*` leaves the reference that a method gets, and the second goes through `Deref`.
    if (node.text === '**self' && !reader.setting.selfIsReference) return methodResult(value, 'deref');
    return node.has('*') ? value : UNKNOWN;
  },
  binary_expression(reader, node) {
    reader.readAll(node.children);
    return COMPARISON.test(node.tokens?.[0] ?? '') ? builtin('bool') : UNKNOWN;
  },
  try_expression: (reader, { first }) => ({ op: 'entered', of: reader.read(first) }),
  await_expression: (reader, { first }) => ({ op: 'await', of: reader.read(first) }),
  async_block: (reader, { first }) =>
    builtin('Future', [reader.inSetting({ frame: undefined }, () => reader.read(first))]),
  type_cast_expression: (reader, node) => ({
    op: 'cast',
    of: reader.read(node.child('value')),
    args: [reader.type(node.child('type'))],
  }),
  range_expression: (reader, { children }) =>
    builtin('Range', [allOf(children.map((it) => reader.read(it)))]),
  tuple_expression: (reader, node) =>
    builtin(
      'tuple',
      operands(node).map((it) => reader.read(it)),
    ),
  array_expression: (reader, node) =>
    listOf(
      'slice',
      operands(node)
        .map((it) => reader.read(it))
        .slice(0, node.child('length') ? 1 : undefined),
    ),
  index_expression(reader, { children: [list, key] }) {
    const [of, index] = [reader.read(list), reader.read(key)];
    if (index.op === 'builtin' && index.name === 'Range') return sliceOf(of);
    const element: Draft = { op: 'index', of };
    return /(?:range|span)(?:\(\)|\.clone\(\))?$/.test(key?.text ?? '')
      ? either([element, sliceOf(of)])
      : element;
  },
  if_expression(reader, node, expected) {
    const taken = reader.inBlock(() => {
      reader.read(node.child('condition'));
      return reader.read(node.child('consequence'), expected);
    });
    return joined([
      taken,
      node.child('alternative') ? reader.read(node.child('alternative'), expected) : NOTHING,
    ]);
  },
  while_expression: (reader, node) => reader.inBlock(() => leaves(reader, node)),
  for_expression(reader, node) {
    const element: Draft = { op: 'element', of: reader.read(node.child('value')) };
    reader.inBlock(() => {
      bindPattern(reader, node.child('pattern'), element);
      reader.read(node.child('body'));
    });
    return NOTHING;
  },
  match_expression(reader, node, expected) {
    const value = reader.read(node.child('value'));
    const arms = node.child('body')?.children.map((arm) =>
      reader.inBlock(() => {
        const pattern = arm.child('pattern');
        if (pattern?.first?.field !== 'condition') bindPattern(reader, pattern?.first, value);
        reader.read(pattern?.child('condition'));
        return reader.read(arm.child('value'), expected);
      }),
    );
    return joined(arms ?? []);
  },
};
