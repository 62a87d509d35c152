/** Operators, which call the functions that their conventions name; and assignments. */
import { builtin, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { given, oneOf, operate, type Passed } from '../common/sought/calls';
import { readGroup } from './calls';
import { namingOf, pathOf } from './names';
import { assume, narrow } from './narrowing';
import type { Handlers, Reader } from './reader';

const ARITHMETIC = new Map([
  ['+', 'plus'],
  ['-', 'minus'],
  ['*', 'times'],
  ['/', 'div'],
  ['%', 'rem'],
]);
const UNARY = new Map([
  ['+', 'unaryPlus'],
  ['-', 'unaryMinus'],
  ['!', 'not'],
  ['++', 'inc'],
  ['--', 'dec'],
]);

const passing = (reader: Reader, node: SyntaxNode | undefined): Passed => ({
  read: (expected) => reader.read(node, expected),
});

/** Where the operator stands that follows `left`. */
function operatorAfter({ facts }: Reader, left: SyntaxNode): Span {
  let start = left.end;
  while (/\s/.test(facts.tree.text[start] ?? '')) start++;
  return { start, end: start };
}

function readBinary(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const [[left, right], [operator = ''] = []] = [node.children, node.tokens];
  if (!left || readGroup(reader, node)) return UNKNOWN;
  const value = reader.read(left, operator === '?:' ? expected : undefined);
  if (operator === '&&' || operator === '||') {
    reader.inScope(() => {
      assume(reader, left, operator === '&&');
      reader.read(right);
    });
    return builtin('boolean');
  }
  if (operator === '?:') return oneOf([value, reader.inScope(() => reader.read(right, expected))]);
  const [at, name] = [operatorAfter(reader, left), ARITHMETIC.get(operator)];
  if (name && value.op === 'builtin' && value.name === 'String' && operator === '+')
    return reader.joined(value, reader.read(right), node) ?? value;
  if (name) return operate(reader, value, name, at, [passing(reader, right)]);
  const other = reader.read(right);
  const isPlain = operator.length > 2 || value.op === 'builtin' || other.op === 'nothing';
  if (!isPlain) operate(reader, value, /^[<>]/.test(operator) ? 'compareTo' : 'equals', at, [given(other)]);
  return builtin('boolean');
}

function readUnary(reader: Reader, node: SyntaxNode): Draft {
  const name = UNARY.get(node.tokens?.[0] ?? '');
  const changes = name === 'inc' || name === 'dec';
  const value = changes && node.first ? readTarget(reader, node.first, true) : reader.read(node.first);
  if (!name || value.op === 'builtin') return value;
  const result = operate(reader, value, name, node);
  return changes ? value : result;
}

/** Records that a name is written, and read too if `isUpdate`. Gives what it holds. */
function readTarget(
  reader: Reader,
  node: SyntaxNode,
  isUpdate: boolean,
  value?: (held: Draft) => Draft,
): Draft {
  const { facts } = reader;
  const naming = namingOf(reader, node, false);
  if (!naming) return reader.read(node);
  const held = isUpdate ? reader.use(naming) : reader.valueGiven(naming.term);
  reader.use(naming, UseKind.Write);
  const assigned = value?.(held);
  const local = facts.declarationOf(naming.term);
  if (assigned && local?.values && !local.place) local.values.push(assigned);
  else if (assigned) facts.store(naming.term, assigned);
  if (assigned) reader.level.forgetNarrowing(pathOf(node));
  return held;
}

function readAssignment(reader: Reader, node: SyntaxNode): undefined {
  const [[left, right], [operator = ''] = []] = [node.children, node.tokens];
  const name = ARITHMETIC.get(operator.slice(0, -1));
  if (!left) return;
  let held: Draft;
  if (left.type === 'index_expression') {
    const [owner = UNKNOWN, ...keys] = left.children.map((it) => reader.read(it));
    const value = name ? UNKNOWN : reader.read(right);
    operate(reader, owner, 'set', left.children[1] ?? left, [...keys, value].map(given));
    reader.facts.store(owner, value);
    held = name ? operate(reader, owner, 'get', left.children[1] ?? left, keys.map(given)) : UNKNOWN;
  } else if (name) {
    held = readTarget(reader, left, true);
  } else if (/^(?:identifier|navigation_expression)$/.test(left.type)) {
    readTarget(reader, left, false, (type) => reader.read(right, type));
    return;
  } else {
    reader.readAll(node.children);
    return;
  }
  if (!name) return;
  const value = reader.read(right);
  reader.facts.store(held, value);
  for (const method of [`${name}Assign`, name])
    operate(reader, held, method, operatorAfter(reader, left), [given(value)]);
}

export const operatorHandlers: Handlers = {
  binary_expression: readBinary,
  unary_expression: readUnary,
  assignment: readAssignment,
  index_expression(reader, { children: [owner, ...keys] }) {
    const value = reader.read(owner);
    const result = operate(
      reader,
      value,
      'get',
      keys[0] ?? { start: 0, end: 0 },
      keys.map((it) => passing(reader, it)),
    );
    // A function that was put in a table comes out of it here.
    return { op: 'cast', of: { op: 'index', of: value }, args: [result] };
  },
  range_expression(reader, node) {
    const [left = node, right] = node.children;
    const value = left === node ? UNKNOWN : reader.read(left);
    return operate(reader, value, node.has('..') ? 'rangeTo' : 'rangeUntil', operatorAfter(reader, left), [
      passing(reader, right),
    ]);
  },
  in_expression(reader, { children: [left, right] }) {
    const item = reader.read(left);
    if (left) operate(reader, reader.read(right), 'contains', operatorAfter(reader, left), [given(item)]);
    return builtin('boolean');
  },
  is_expression(reader, node) {
    reader.read(node.first);
    reader.testedTypes.set(node, reader.type(node.children[1]));
    return builtin('boolean');
  },
  as_expression(reader, node) {
    const [value, type] = [reader.read(node.first), reader.type(node.children[1])];
    if (node.first && node.has('as')) narrow(reader, node.first, type);
    return { op: 'cast', of: value, args: [type] };
  },
};
