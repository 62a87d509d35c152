/** Literals and operators. Their types choose among overloads, and strings may be routes, queries or names. */
import type { Text } from '../../server/src/extract/crossings';
import { builtin, instance, NOTHING, type Draft } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey } from '../../server/src/model/facts';
import { noteQuery } from '../jvm/queries';
import type { Handler, Handlers, Reader } from './reader';
import { oneOf } from './types';

type StringDraft = Draft & { text: Text };

const TESTS = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);
const SHIFTS = new Set(['<<', '>>', '>>>']);
const BITWISE = new Set(['&', '|', '^']);
/** Narrowest first. Arithmetic gives at least an `int`. */
const WIDTHS = new Map(
  ['byte short char int Byte Short Character Integer', 'long Long', 'float Float', 'double Double'].flatMap(
    (names, width) => names.split(' ').map((name) => [name, width] as const),
  ),
);
const PROMOTED = ['int', 'long', 'float', 'double'];

/** What is known of a string's text. Any other value is a part of its own. */
export const textOf = (value: Draft): Text => ('text' in value ? (value as StringDraft).text : [value]);

/** A string that is made of `parts`, and that is no part of a longer one. */
export function stringOf(reader: Reader, parts: readonly (string | Draft)[], at: Span): Draft {
  const { facts } = reader;
  const [head] = parts;
  const text = parts.every((it) => typeof it === 'string') ? parts.join('') : parts;
  const value: StringDraft = { ...builtin('String'), text };
  noteQuery(facts, text, at, reader.imports, (name) => instance(reader.name(typeKey(name))));
  if (typeof head !== 'string' || head.startsWith('/')) facts.crossings.note(value, 'text', text);
  return value;
}

export function contentOf({ facts }: Reader, node: SyntaxNode): string {
  const { text } = node;
  const quotes = /^(?:"""|''')/.test(text) ? 3 : 1;
  const inner = text.slice(quotes, -quotes);
  facts.noteString(inner, node);
  return quotes > 1 || inner.includes('\\')
    ? inner.replaceAll(/\\[nrt\n]/g, ' ').replaceAll('\\"', '"')
    : inner;
}

/** The name of a value's type, where this file writes it down. */
function typeNameOf({ facts }: Reader, value: Draft): string | undefined {
  const type = facts.declarationOf(value)?.type ?? value;
  if (type.op === 'builtin') return type.name;
  const last = type.op === 'instance' && type.of.op === 'first' ? type.of.args.at(-1) : undefined;
  return last?.op === 'global' ? last.name.slice(1) : undefined;
}

/** An operand whose type is not known here stays among the possible results. */
function arithmetic(reader: Reader, operands: readonly Draft[], isBitwise = false): Draft {
  const names = operands.map((it) => typeNameOf(reader, it) ?? '');
  if (isBitwise && names.includes('boolean')) return reader.builtin('boolean');
  const width = Math.max(0, ...names.map((it) => WIDTHS.get(it) ?? 0));
  const known = reader.builtin(PROMOTED[width] ?? 'int');
  const open = operands.filter((_, at) => !WIDTHS.has(names[at] ?? ''));
  return open.length === 0 || width === PROMOTED.length - 1 ? known : oneOf([known, ...open]);
}

/** A long sum leans to the left, and is read without recursion. */
function readSum(reader: Reader, node: SyntaxNode): Draft {
  const operands: (SyntaxNode | undefined)[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === 'binary_expression' && left.has('+'); left = left.child('left'))
    operands.push(left.child('right'));
  const parts = [left, ...operands.reverse()].map((it) =>
    it?.type === 'string_literal' ? contentOf(reader, it) : reader.read(it),
  );
  const values = parts.filter((it) => typeof it !== 'string');
  const isText = values.length < parts.length || values.some((it) => typeNameOf(reader, it) === 'String');
  return isText ? stringOf(reader, parts, node) : arithmetic(reader, values);
}

const integer: Handler = (reader, { text }) => reader.builtin(/l$/i.test(text) ? 'long' : 'int');
const fraction: Handler = (reader, { text }) => reader.builtin(/f$/i.test(text) ? 'float' : 'double');
const truth: Handler = (reader) => reader.builtin('boolean');

export const literalHandlers: Handlers = {
  decimal_integer_literal: integer,
  hex_integer_literal: integer,
  octal_integer_literal: integer,
  binary_integer_literal: integer,
  decimal_floating_point_literal: fraction,
  hex_floating_point_literal: fraction,
  true: truth,
  false: truth,
  null_literal: () => NOTHING,
  character_literal: (reader) => reader.builtin('char'),
  string_literal: (reader, node) => stringOf(reader, [contentOf(reader, node)], node),
  binary_expression(reader, node) {
    const [operator = ''] = node.tokens ?? [];
    if (operator === '+') return readSum(reader, node);
    const operands = node.children.map((it) => reader.read(it));
    if (TESTS.has(operator)) return reader.builtin('boolean');
    return arithmetic(reader, SHIFTS.has(operator) ? operands.slice(0, 1) : operands, BITWISE.has(operator));
  },
  unary_expression(reader, node) {
    const operand = reader.read(node.child('operand'));
    return node.has('!') ? reader.builtin('boolean') : arithmetic(reader, [operand]);
  },
};
