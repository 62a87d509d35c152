/** Operators, by their precedence. */
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import type { Cursor } from './cursor';
import { parseCommand, parsePostfix } from './primaries';
import { looksLikeType, parseType } from './types';

/** Loosest first. */
const LEVELS = [
  '||',
  '&&',
  '|',
  '^',
  '&',
  '== != === !== <=> =~ ==~',
  '< > <= >= in !in instanceof !instanceof as',
  '<< >> >>> .. ..< <.. <..<',
  '+ -',
  '* / %',
  '**',
];
const PRECEDENCE = new Map(
  LEVELS.flatMap((signs, level) => signs.split(' ').map((it) => [it, level] as const)),
);
/** These carry an expression on from the start of the next line. */
const CONTINUING = new Set(['&&', '||', '?', '?:']);
const ASSIGNMENT = /^(?:[-+*/%&|^?]|\*\*|<<|>>>?)?=$/;
const PREFIX = new Set(['!', '~', '-', '+', '++', '--']);

/** The operator that comes next, and the number of tokens that spell it. */
function operatorAt(cursor: Cursor): [text: string, length: number] {
  const { text } = cursor.peek();
  if (!cursor.goesOn && !CONTINUING.has(text)) return ['', 0];
  if (text === '!' && /^(?:in|instanceof)$/.test(cursor.peek(1).text)) return [text + cursor.peek(1).text, 2];
  let [joined, length] = [text, 1];
  const touches = (): boolean => cursor.peek(length).start === cursor.peek(length - 1).end;
  while (joined.endsWith('>') && text === '>' && touches() && /^[>=]$/.test(cursor.peek(length).text))
    joined += cursor.peek(length++).text;
  return [joined, length];
}

function parseCast(cursor: Cursor): SyntaxNode | undefined {
  const { start } = cursor;
  const { kind, text, startsLine } = cursor.afterBrackets();
  const isOperand = kind === 'sign' ? /^[([{!~]$/.test(text) : !PRECEDENCE.has(text);
  if (startsLine || !isOperand || !cursor.takes('(')) return undefined;
  const type = cursor.attempt(() => parseType(cursor));
  if (!type || !looksLikeType(type) || !cursor.takes(')')) return undefined;
  return cursor.node('cast_expression', start, [
    cursor.as('type', type),
    cursor.as('value', parseUnary(cursor, true)),
  ]);
}

function parseUnary(cursor: Cursor, mayBeLambda: boolean): SyntaxNode {
  return cursor.nested(cursor.inBrackets, () => {
    const { start, text } = cursor.peek();
    if (!PREFIX.has(text)) {
      const { at } = cursor;
      const cast = text === '(' ? parseCast(cursor) : undefined;
      if (!cast) cursor.at = at;
      return cast ?? parsePostfix(cursor, mayBeLambda);
    }
    cursor.at++;
    return cursor.node('unary_expression', start, [cursor.as('operand', parseUnary(cursor, false))], [text]);
  });
}

function parseBinary(cursor: Cursor, loosest: number, mayBeLambda: boolean): SyntaxNode {
  let left = parseUnary(cursor, mayBeLambda);
  for (let links = 0; ; links++) {
    const [operator, length] = operatorAt(cursor);
    const level = PRECEDENCE.get(operator) ?? -1;
    if (level < loosest) return left;
    cursor.checkChain(links);
    cursor.at += length;
    if (operator === 'as') {
      left = cursor.node('cast_expression', left.start, [
        cursor.as('value', left),
        cursor.as('type', parseType(cursor)),
      ]);
    } else if (operator.endsWith('instanceof')) {
      const type = cursor.as('right', parseType(cursor));
      left = cursor.node('instanceof_expression', left.start, [cursor.as('left', left), type]);
    } else {
      const right = cursor.as('right', parseBinary(cursor, level + 1, false));
      left = cursor.node('binary_expression', left.start, [cursor.as('left', left), right], [operator]);
    }
  }
}

/** In a `case`, an arrow ends the label and starts no lambda. */
export function parseExpression(cursor: Cursor, mayBeLambda = true): SyntaxNode {
  const left = parseBinary(cursor, 0, mayBeLambda);
  const [operator, length] = operatorAt(cursor);
  const isAssignment = ASSIGNMENT.test(operator);
  if (!isAssignment && operator !== '?' && operator !== '?:') return left;
  cursor.at += length;
  const next = (): SyntaxNode => cursor.nested(cursor.inBrackets, () => parseExpression(cursor));
  if (isAssignment) {
    const right = cursor.as('right', cursor.inBrackets ? next() : parseCommand(cursor, next()));
    return cursor.node('assignment_expression', left.start, [cursor.as('left', left), right], [operator]);
  }
  const parts = [cursor.as(operator === '?' ? 'condition' : 'consequence', left)];
  if (operator === '?') {
    parts.push(cursor.as('consequence', next()));
    cursor.expect(':');
  }
  return cursor.node('ternary_expression', left.start, [...parts, cursor.as('alternative', next())]);
}

/** An expression that stands alone, where it may be a call without brackets. */
export const parseCommandExpression = (cursor: Cursor): SyntaxNode =>
  parseCommand(cursor, parseExpression(cursor));
