/** Operators and conversions, which call the methods that types declare for them. */
import { builtin, first, member, NOTHING, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { Label } from '../../server/src/model/nominal';
import { callImplicitly } from './arguments';
import { commonType } from './creations';
import { noteConcatenation } from './literals';
import { readName } from './names';
import { assignPieces } from './patterns';
import type { Handlers, Reader } from './reader';
import { optional, present } from './types';

/** The operators that built-in types have too go by the runtime's names for them. */
const RUNTIME_NAMES = new Map(
  Object.entries({
    '+': 'Addition',
    '-': 'Subtraction',
    '*': 'Multiply',
    '/': 'Division',
    '%': 'Modulus',
  }).concat(
    Object.entries({
      '&': 'BitwiseAnd',
      '|': 'BitwiseOr',
      '^': 'ExclusiveOr',
      '<<': 'LeftShift',
      '>>': 'RightShift',
    }),
  ),
);
export const operatorKey = (operator: string): string => `op_${RUNTIME_NAMES.get(operator) ?? operator}`;

const COMPARISON = /^(?:[=!]=|[<>]=?)$/;
const NAMES = new Set(['identifier', 'member_access_expression']);
const isPlain = (value: Draft): boolean =>
  (value.op === 'builtin' && !value.args) || value === UNKNOWN || value === NOTHING;
const isText = (value: Draft): boolean => value.op === 'builtin' && value.name === 'String';

function operate(reader: Reader, operator: string, operands: Draft[], at: Span): Draft {
  const key = operatorKey(operator);
  const callee = first(operands.filter((it) => it !== NOTHING).map((it) => member(it, key)));
  if (!operands.every(isPlain)) return callImplicitly(reader, callee, operands, at);
  return { op: 'call', of: { op: 'chosen', of: callee, args: operands }, at: operands.length };
}

/** Records that `value` may be turned into a `type` by an operator. */
export function convert(reader: Reader, value: Draft, type: Draft, at: Span, isCast = false): void {
  if (value === UNKNOWN || value === NOTHING || (isPlain(value) && isPlain(type))) return;
  callImplicitly(reader, value, [type], at, isCast ? Label.Cast : Label.Converted);
}

const gapAfter = (left: SyntaxNode | undefined, whole: SyntaxNode): Span =>
  left ? { start: left.end + 1, end: left.end + 1 } : whole;

function readBinary(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const operator = node.tokens?.find((it) => it !== 'this') ?? '';
  const [leftNode, rightNode] = [node.child('left'), node.child('right')];
  if (operator === '+') noteConcatenation(reader, node);
  const left = reader.operand(node, leftNode);
  if (operator === '??') {
    const right = reader.operand(node, rightNode, left === UNKNOWN ? expected : left);
    const isOwnType =
      rightNode?.type === 'throw_expression' || /^(?:new\s*\(|\[)/.test(rightNode?.text ?? '');
    return isOwnType ? present(left) : commonType([present(left), right]);
  }
  const right = reader.operand(node, rightNode);
  if (operator === '&&' || operator === '||') return builtin('Boolean');
  if (operator === '+' && (isText(left) || isText(right))) return builtin('String');
  const result = operate(reader, operator, [left, right], gapAfter(leftNode, node));
  return COMPARISON.test(operator) ? builtin('Boolean') : result;
}

/** Writes to `target`, after reading it if `reads`. */
function readTarget(
  reader: Reader,
  parent: SyntaxNode,
  target: SyntaxNode | undefined,
  reads: boolean,
): Draft {
  if (!target || !NAMES.has(target.type)) return reader.operand(parent, target);
  if (target.text === '_' && !reader.local('_')) return UNKNOWN;
  const term = readName(reader, target, UseKind.Write);
  const use = reader.facts.uses.at(-1);
  if (reads && use) reader.facts.uses.push({ ...use, kind: UseKind.Mention });
  return term;
}

function readAssignment(reader: Reader, node: SyntaxNode): Draft {
  const { facts } = reader;
  const [left, right] = [node.child('left'), node.child('right')];
  if (left?.type === 'tuple_expression') {
    assignPieces(reader, left, reader.operand(node, right));
    return UNKNOWN;
  }
  const operator = node.tokens?.find((it) => it.endsWith('='))?.slice(0, -1) ?? '';
  const target = readTarget(reader, node, left, operator !== '');
  const value = reader.operand(node, right, target);
  const local = facts.declarationOf(target);
  if (local?.kind === 'variable') {
    local.traits |= Trait.Reassigned;
    if (value.op === 'member') (local.values ??= []).push(value);
  } else if (value.op === 'member' || value.op === 'declared') {
    facts.store(target, value);
  }
  if (operator && operator !== '??') operate(reader, operator, [target, value], gapAfter(left, node));
  return target;
}

function readUnary(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const operator = node.tokens?.find((it) => it !== 'this') ?? '';
  if (operator === '!' && node.type === 'postfix_unary_expression')
    return reader.operand(node, node.first, expected);
  const changes = operator === '++' || operator === '--';
  const value = changes ? readTarget(reader, node, node.first, true) : reader.operand(node, node.first);
  if (operator === '^') return builtin('Index');
  if (operator === '&' || operator === '*') return UNKNOWN;
  if (operator === '!') return builtin('Boolean');
  if (!isPlain(value)) operate(reader, operator, [value], node);
  return value;
}

export const operatorHandlers: Handlers = {
  binary_expression: readBinary,
  assignment_expression: readAssignment,
  prefix_unary_expression: readUnary,
  postfix_unary_expression: readUnary,
  cast_expression(reader, node) {
    const type = reader.type(node.child('type'));
    convert(reader, reader.operand(node, node.child('value'), type), type, node, true);
    return type;
  },
  as_expression(reader, node) {
    reader.read(node.child('left'));
    return optional(reader.type(node.child('right')));
  },
};
