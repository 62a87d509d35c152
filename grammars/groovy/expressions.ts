/** Closures, collections, strings, and the methods behind operators. */
import {
  builtin,
  chosen,
  declared,
  member,
  Scope,
  UNKNOWN,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { classHandlers } from '../java/classes';
import { readLambda } from '../java/lambdas';
import { contentOf, stringOf, textOf } from '../java/literals';
import type { Handlers, Reader } from '../java/reader';
import { fieldKey } from '../jvm/packages';
import { readProperty, useAccessor } from './members';

const OPERATORS = new Map(
  Object.entries({
    ...{
      '+': 'plus',
      '-': 'minus',
      '*': 'multiply',
      '/': 'div',
      '%': 'mod',
      '**': 'power',
      '|': 'or',
      '&': 'and',
    },
    ...{ '^': 'xor', '<<': 'leftShift', '>>': 'rightShift', '>>>': 'rightShiftUnsigned' },
    ...{ '<=>': 'compareTo', '<': 'compareTo', '>': 'compareTo', '<=': 'compareTo', '>=': 'compareTo' },
  }),
);
const PREFIXES = new Map(
  Object.entries({ '-': 'negative', '+': 'positive', '~': 'bitwiseNegate', '++': 'next', '--': 'previous' }),
);

function useOperator(
  { facts }: Reader,
  receiver: Draft,
  method: string | undefined,
  count: number,
  offset: number,
): void {
  if (!method || receiver.op === 'builtin' || receiver === UNKNOWN) return;
  const args = Array.from({ length: count }, () => UNKNOWN);
  facts.use(UseKind.Implicit, chosen(member(receiver, method), args), { start: offset, end: offset }, '');
}

function readClosure(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  if (node.child('parameters')) return readLambda(reader, node, expected);
  const { facts } = reader;
  const closure = facts.declare('', 'function');
  closure.results = [UNKNOWN];
  facts.within(closure, new Scope('function', facts.scope), () => {
    const it = facts.declare('it', 'parameter', Trait.Optional);
    it.type = expected && { op: 'parameter', of: expected, at: 0 };
    closure.parameters = [it.index];
    reader.define(fieldKey('it'), it);
    reader.inFunction({ declaration: closure, returns: undefined }, () => reader.read(node.child('body')));
  });
  return declared(closure);
}

function readInterpolation(reader: Reader, node: SyntaxNode): Draft {
  const { text } = reader.facts.tree;
  const quotes = node.text.startsWith('"""') ? 3 : 1;
  let from = node.start + quotes;
  const parts = node.children.flatMap((hole) => {
    const before = text.slice(from, hole.start - 1);
    from = hole.end;
    // The code in a hole is run at once, and is no closure that a delegate could answer for.
    const body = hole.type === 'closure' ? hole.child('body')?.children : [hole];
    const values = body?.map((it) => reader.read(it.type === 'expression_statement' ? it.first : it));
    return [before, values?.at(-1) ?? UNKNOWN];
  });
  return stringOf(reader, [...parts, text.slice(from, node.end - quotes)].filter(Boolean), node);
}

function readAssignment(reader: Reader, node: SyntaxNode): Draft {
  const [left, [operator = ''] = []] = [node.child('left'), node.tokens];
  const value = reader.read(node.child('right'));
  if (left?.type === 'parenthesized_expression')
    for (const it of left.children) readTarget(reader, it, UNKNOWN);
  else if (left)
    useOperator(reader, readTarget(reader, left, value), OPERATORS.get(operator.slice(0, -1)), 1, left.end);
  return value;
}

function readTarget(reader: Reader, node: SyntaxNode, value: Draft): Draft {
  if (node.type === 'subscript') return readSubscript(reader, node, 'putAt');
  const target = readProperty(reader, node, UseKind.Write) ?? reader.read(node);
  const variable = reader.facts.declarationOf(target);
  // What has no written type may now hold anything.
  if (variable && !variable.type) variable.type = UNKNOWN;
  const method = reader.referenced.get(value);
  if (variable && method) (variable.values ??= []).push(method);
  return target;
}

function readSubscript(reader: Reader, { children: [object, ...keys] }: SyntaxNode, method: string): Draft {
  const receiver = reader.read(object);
  reader.readAll(keys);
  useOperator(reader, receiver, method, method === 'putAt' ? 2 : 1, object?.end ?? 0);
  return keys[0]?.type === 'decimal_integer_literal' ? { op: 'element', of: receiver } : UNKNOWN;
}

export const groovyHandlers: Handlers = {
  closure: readClosure,
  interpolation: readInterpolation,
  assignment_expression: readAssignment,
  subscript: (reader, node) => readSubscript(reader, node, 'getAt'),
  string_literal: (reader, node) => stringOf(reader, [contentOf(reader, node)], node),
  parenthesized_expression: (reader, { children }) => children.map((it) => reader.read(it)).at(-1),
  list_literal(reader, node) {
    reader.readAll(node.children);
    return builtin('ArrayList', [UNKNOWN]);
  },
  map_literal(reader, node) {
    reader.readAll(node.children);
    return builtin('LinkedHashMap', [UNKNOWN, UNKNOWN]);
  },
  binary_expression(reader, node) {
    const [left = UNKNOWN, right = UNKNOWN] = node.children.map((it) => reader.read(it));
    const [operator = ''] = node.tokens ?? [];
    useOperator(reader, left, OPERATORS.get(operator), 1, node.first?.end ?? node.start);
    const isText = operator === '+' && left.op === 'builtin' && left.name === 'String';
    return isText ? stringOf(reader, [left, right].flatMap(textOf), node) : UNKNOWN;
  },
  unary_expression(reader, node) {
    useOperator(reader, reader.read(node.first), PREFIXES.get(node.tokens?.[0] ?? ''), 0, node.start);
    return UNKNOWN;
  },
  /** Named arguments set the new object's properties. */
  object_creation_expression(reader, node, expected) {
    const made = classHandlers.object_creation_expression?.(reader, node, expected) ?? UNKNOWN;
    for (const { type, first: key } of node.child('arguments')?.children ?? [])
      if (type === 'entry' && key?.type === 'key')
        useAccessor(reader, key, (name) => member(made, name), true);
    return made;
  },
};
