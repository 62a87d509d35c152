/** Operators, and the values of branches and bodies. */
import {
  builtin,
  either,
  member,
  NOTHING,
  perhaps,
  resultOf,
  UNKNOWN,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { useImplicitly } from '../common/implicit';
import { doubtedSelf, readBlock } from './blocks';
import { readReceiver } from './dispatch';
import { setOf } from './nodes';
import type { Handlers, Reader } from './reader';
import { assignLocal, readKeys } from './variables';

const ASIDES = setOf('heredoc_body empty_statement ensure');
const ALTERNATIVES = setOf('|| or && and');
const UNARY = new Map([
  ['-', '-@'],
  ['+', '+@'],
  ['~', '~'],
]);

/** The last statement's value, or that of a handler. */
function readSequence(reader: Reader, { children }: SyntaxNode): Draft {
  let last = NOTHING;
  const rescued: Draft[] = [];
  for (const child of children) {
    const value = reader.read(child);
    if (child.type === 'rescue') rescued.push(value);
    else if (!ASIDES.has(child.type)) last = value;
  }
  return either([last, ...rescued]);
}

/** The value of any child that is no test. */
function readBranches(reader: Reader, { children }: SyntaxNode): Draft {
  const values = children.flatMap((child) => {
    const value = reader.read(child);
    const isTest = child.field === 'condition' || child.field === 'value' || child.field === 'pattern';
    return isTest || ASIDES.has(child.type) ? [] : [value];
  });
  return values.length > 0 ? either(values) : NOTHING;
}

function operatorOffset({ facts }: Reader, left: SyntaxNode): number {
  let offset = left.end;
  while (facts.tree.text.charCodeAt(offset) <= 32) offset++;
  return offset;
}

function readBinary(reader: Reader, node: SyntaxNode): Draft {
  const { facts } = reader;
  const operator = node.tokens?.[0] ?? '';
  const written = node.child('left');
  const values = node.children.map((it) => reader.read(it));
  const [left = UNKNOWN, right = UNKNOWN] = [values[0], values.at(-1)];
  if (ALTERNATIVES.has(operator))
    return operator === '&&' || operator === 'and' ? right : either([left, right]);
  if (!written) return UNKNOWN;
  if (operator === '=~' && written.type === 'regex')
    for (const [, name = ''] of written.text.matchAll(/\(\?<([a-z_]\w*)>/g))
      assignLocal(reader, name, UNKNOWN);
  if (operator === '<<') facts.store(left, right);
  const fallback = operator === '!=' ? '==' : /^[<>]=?$/.test(operator) ? '<=>' : undefined;
  useImplicitly(facts, left, operator, operatorOffset(reader, written), fallback);
  return left.op === 'builtin' || left === UNKNOWN || fallback
    ? UNKNOWN
    : perhaps(resultOf(member(left, operator), 1));
}

export const expressionHandlers: Handlers = {
  ...Object.fromEntries(
    [...setOf('body_statement block_body then else begin parenthesized_statements')].map((it) => [
      it,
      readSequence,
    ]),
  ),
  ...Object.fromEntries(
    [
      ...setOf(
        'if unless elsif conditional if_modifier unless_modifier rescue_modifier case case_match when',
      ),
    ].map((it) => [it, readBranches]),
  ),
  self: ({ place }) => place.self,
  nil: () => NOTHING,
  binary: readBinary,
  unary(reader, node) {
    const operand = reader.read(node.first);
    const method = UNARY.get(node.tokens?.[0] ?? '');
    if (method) useImplicitly(reader.facts, operand, method, node.start);
    return undefined;
  },
  element_reference(reader, node) {
    const of = readReceiver(reader, node.first);
    readKeys(reader, node);
    useImplicitly(reader.facts, of, '[]', node.first?.end ?? node.start);
    return { op: 'index', of };
  },
  lambda(reader, node) {
    readBlock(reader, node, { self: doubtedSelf(reader), inBody: false });
    return builtin('Proc');
  },
};
