/** Literals, operators and conditions. */
import {
  builtin,
  either,
  instance,
  NOTHING,
  perhaps,
  UNKNOWN,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { useImplicitly } from '../common/implicit';
import { narrowByCall } from './calls';
import { readReceiver } from './names';
import { isPath, unwrapped } from './nodes';
import type { Handler, Handlers, Reader } from './reader';

function readCondition(reader: Reader, wrapped: SyntaxNode | undefined, expected?: Draft): Draft {
  const node = wrapped && unwrapped(wrapped);
  const value = reader.read(wrapped, expected);
  if (node?.type === 'call_expression') narrowByCall(reader, node, value);
  return value;
}

function narrowTo({ facts }: Reader, subject: SyntaxNode | undefined, type: Draft): void {
  const node = subject && unwrapped(subject);
  if (isPath(node)) facts.narrow(node.text.replaceAll('?', ''), { type });
}

function readBinary(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const [left, right] = [node.child('left'), node.child('right')];
  switch (node.tokens?.[0]) {
    case '&&':
      readCondition(reader, left);
      return readCondition(reader, right, expected);
    case '||':
    case '??':
      return either([readCondition(reader, left, expected), readCondition(reader, right, expected)]);
    case 'instanceof':
      reader.read(left);
      narrowTo(reader, left, instance(readReceiver(reader, right)));
      break;
    case 'in':
      reader.readAll(node.children);
      narrowTo(reader, right, UNKNOWN);
      break;
    default:
      reader.readAll(node.children);
  }
  return builtin('string');
}

function readCast(
  reader: Reader,
  value: SyntaxNode | undefined,
  written: SyntaxNode | undefined,
  expected?: Draft,
) {
  // `as const` names no type.
  if (!written) return reader.read(value, expected);
  const type = reader.type(written);
  const actual = reader.read(value, type);
  return type === UNKNOWN ? perhaps(actual) : ({ op: 'cast', of: actual, args: [type] } satisfies Draft);
}

const literal =
  (type: string): Handler =>
  (reader, node) => {
    if (node.type === 'template_string') reader.readAll(node.children);
    else if (node.type === 'string') reader.facts.noteString(node.text.slice(1, -1), node);
    return builtin(type);
  };

const withCondition: Handler = (reader, node) => {
  for (const child of node.children) {
    if (child.field === 'condition') readCondition(reader, child);
    else reader.read(child);
  }
  return undefined;
};

export const expressionHandlers: Handlers = {
  string: literal('string'),
  template_string: literal('string'),
  number: literal('number'),
  true: literal('boolean'),
  false: literal('boolean'),
  regex: literal('RegExp'),
  array(reader, node, expected) {
    const wanted: Draft | undefined = expected && { op: 'element', of: expected };
    const elements = node.children.map((element) => reader.read(element, wanted));
    return builtin('Array', [either(elements)]);
  },
  spread_element(reader, { first, start }) {
    const of = reader.read(first);
    useImplicitly(reader.facts, of, '[Symbol.iterator]', start);
    return { op: 'element', of };
  },
  parenthesized_expression: (reader, node, expected) =>
    node.children.map((it) => reader.read(it, expected))[0],
  sequence_expression: (reader, node) => node.children.map((it) => reader.read(it)).at(-1),
  non_null_expression: (reader, { first }, expected) => reader.read(first, expected),
  satisfies_expression: (reader, { children }) => reader.read(children[0], reader.optionalType(children[1])),
  as_expression: (reader, { children }, expected) => readCast(reader, children[0], children[1], expected),
  type_assertion: (reader, { children }) => readCast(reader, children[1], children[0]?.first),
  await_expression: (reader, { first }) => ({ op: 'await', of: reader.read(first) }),
  binary_expression: readBinary,
  unary_expression(reader, node) {
    if (node.has('!')) readCondition(reader, node.first);
    else reader.read(node.first);
    return node.has('void') ? NOTHING : builtin('boolean');
  },
  ternary_expression(reader, node, expected) {
    readCondition(reader, node.child('condition'));
    return either([
      reader.read(node.child('consequence'), expected),
      reader.read(node.child('alternative'), expected),
    ]);
  },
  if_statement: withCondition,
  while_statement: withCondition,
};
