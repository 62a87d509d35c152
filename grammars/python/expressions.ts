/** Literals, operators and comprehensions. */
import { builtin, either, NOTHING, Scope, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { readCondition } from './calls';
import { readSubscript, useArithmetic, useComparisons, useIteration, useUnary } from './protocols';
import type { Handler, Handlers, Reader } from './reader';
import { readIteration } from './statements';
import { noteString } from './strings';

const MAX_TUPLE_SLOTS = 8;

const readEach = (reader: Reader, nodes: readonly SyntaxNode[]): Draft[] =>
  nodes.map((node) => reader.read(node));

const literal =
  (type: string): Handler =>
  (reader, { children }) => {
    for (const child of children)
      if (child.children.length > 0 && child.type !== 'string_content') reader.read(child);
    return builtin(type);
  };

const collection =
  (type: string): Handler =>
  (reader, { children }) =>
    builtin(type, [either(readEach(reader, children))]);

const readTuple: Handler = (reader, { children }) => {
  const slots = readEach(reader, children);
  const fixed = slots.length <= MAX_TUPLE_SLOTS && !children.some(({ type }) => type === 'list_splat');
  return fixed ? builtin('tuple', slots) : builtin('list', [either(slots)]);
};

const comprehension =
  (type: string): Handler =>
  (reader, node) => {
    const { facts } = reader;
    const [body, outermost, ...clauses] = node.children;
    // Only the first iterable is evaluated in the scope around it, which may be a class body.
    const source = reader.read(outermost?.child('right'));
    return facts.within(facts.owner, new Scope('block', reader.visibleScope), () => {
      if (outermost) readIteration(reader, outermost, source);
      for (const clause of clauses) {
        if (clause.type === 'for_in_clause') readIteration(reader, clause);
        else readCondition(reader, clause.first);
      }
      return builtin(type, body?.type === 'pair' ? readEach(reader, body.children) : [reader.read(body)]);
    });
  };

function readOperator(reader: Reader, node: SyntaxNode): Draft {
  const [left = UNKNOWN, right = UNKNOWN] = readEach(reader, node.children);
  useArithmetic(reader, node, left, right);
  return left.op === 'builtin' && node.first?.type.endsWith('string') ? left : UNKNOWN;
}

export const expressionHandlers: Handlers = {
  string(reader, node) {
    noteString(reader, node);
    return literal('str')(reader, node);
  },
  concatenated_string: literal('str'),
  integer: literal('int'),
  float: literal('float'),
  true: literal('bool'),
  false: literal('bool'),
  none: () => NOTHING,
  list: collection('list'),
  set: collection('set'),
  tuple: readTuple,
  expression_list: readTuple,
  dictionary(reader, { children }) {
    const entries = children.map((entry): Draft[] =>
      entry.type === 'pair'
        ? readEach(reader, entry.children)
        : [UNKNOWN, { op: 'index', of: reader.read(entry.first) }],
    );
    return builtin(
      'dict',
      [0, 1].map((side) => either(entries.map((entry) => entry[side] ?? UNKNOWN))),
    );
  },
  list_splat(reader, { first, start }) {
    const of = reader.read(first);
    useIteration(reader, of, start);
    return { op: 'element', of };
  },
  list_comprehension: comprehension('list'),
  set_comprehension: comprehension('set'),
  dictionary_comprehension: comprehension('dict'),
  generator_expression: comprehension('Iterator'),
  parenthesized_expression: (reader, { first }) => reader.read(first),
  await: (reader, { first }) => ({ op: 'await', of: reader.read(first) }),
  subscript: (reader, node) => readSubscript(reader, node, 'get'),
  comparison_operator(reader, node) {
    useComparisons(reader, node, readEach(reader, node.children));
    return undefined;
  },
  unary_operator(reader, node) {
    useUnary(reader, node, reader.read(node.first));
    return undefined;
  },
  binary_operator: readOperator,
  boolean_operator(reader, node) {
    const operands = node.children.map((operand) => readCondition(reader, operand));
    return node.has('and') ? operands[1] : either(operands);
  },
  not_operator(reader, { first }) {
    readCondition(reader, first);
    return builtin('bool');
  },
  conditional_expression(reader, { children: [whenTrue, condition, whenFalse] }) {
    readCondition(reader, condition);
    return either([reader.read(whenTrue), reader.read(whenFalse)]);
  },
};
