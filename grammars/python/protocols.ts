/** The special methods that syntax and built-in functions call. */
import { member, resultOf, UNKNOWN, type Argument, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { useImplicitly } from '../common/implicit';
import type { Reader } from './reader';

const table = (pairs: Record<string, string>): ReadonlyMap<string, string> => new Map(Object.entries(pairs));

// prettier-ignore
const ARITHMETIC = table({
  '+': 'add', '-': 'sub', '*': 'mul', '/': 'truediv', '//': 'floordiv', '%': 'mod', '**': 'pow', '@': 'matmul',
  '&': 'and', '|': 'or', '^': 'xor', '<<': 'lshift', '>>': 'rshift',
});
// prettier-ignore
const COMPARISONS = table({
  '==': '__eq__', '!=': '__ne__', '<': '__lt__', '<=': '__le__', '>': '__gt__', '>=': '__ge__',
});
const UNARY = table({ '-': '__neg__', '+': '__pos__', '~': '__invert__' });
const FALLBACKS = table({ '!=': '__eq__', str: '__repr__', bool: '__len__' });
const FUNCTIONS = new Set(
  'abs bool bytes float format hash int iter len next repr reversed round str'.split(' '),
);
const CONSUMERS = new Set('all any enumerate frozenset list max min set sorted sum tuple'.split(' '));
const TAKE_KEY = new Set(['sorted', 'min', 'max']);

/** Where the token after `node` stands. */
function after({ facts }: Reader, { end }: SyntaxNode): number {
  let offset = end;
  while (facts.tree.text.charCodeAt(offset) <= 32) offset++;
  return offset;
}

export function useIteration({ facts }: Reader, source: Draft, offset: number, isAsync = false): void {
  if (source.op === 'builtin' || source.op === 'unknown') return;
  const [start, step] = isAsync ? ['__aiter__', '__anext__'] : ['__iter__', '__next__'];
  useImplicitly(facts, source, start, offset);
  useImplicitly(facts, resultOf(member(source, start), 0), step, offset);
}

export function useManager({ facts }: Reader, manager: Draft, statement: SyntaxNode): void {
  const methods = statement.has('async') ? ['__aenter__', '__aexit__'] : ['__enter__', '__exit__'];
  for (const method of methods) useImplicitly(facts, manager, method, statement.start);
}

export function readSubscript(reader: Reader, node: SyntaxNode, how: 'get' | 'set' | 'del'): Draft {
  const [value, key] = node.children;
  const [of = UNKNOWN] = node.children.map((child) => reader.read(child));
  useImplicitly(reader.facts, of, `__${how}item__`, after(reader, value ?? node));
  if (key?.type === 'slice') return of;
  return { op: 'index', of, at: key?.type === 'integer' ? Number(key.text) : undefined };
}

/** `a + b`, and `a += b`, which falls back on it. The right operand is asked when the left one is a literal. */
export function useArithmetic(reader: Reader, node: SyntaxNode, left: Draft, right: Draft): void {
  const token = node.tokens?.[0] ?? '';
  const name = ARITHMETIC.get(token.replace('=', ''));
  if (!name || !node.first) return;
  const offset = after(reader, node.first);
  if (token.endsWith('=')) useImplicitly(reader.facts, left, `__i${name}__`, offset, `__${name}__`);
  else if (left.op !== 'builtin') useImplicitly(reader.facts, left, `__${name}__`, offset);
  else if (left.name !== 'str') useImplicitly(reader.facts, right, `__r${name}__`, offset);
}

export function useComparisons(reader: Reader, { children }: SyntaxNode, operands: readonly Draft[]): void {
  for (let at = 1; at < children.length; at++) {
    const [before, next, left, right] = [children[at - 1], children[at], operands[at - 1], operands[at]];
    if (!before || !next || !left || !right) return;
    const offset = after(reader, before);
    const token = reader.facts.tree.text.slice(offset, next.start).trim();
    const method = COMPARISONS.get(token);
    if (method) useImplicitly(reader.facts, left, method, offset, FALLBACKS.get(token));
    else if (token.endsWith('in')) useImplicitly(reader.facts, right, '__contains__', offset);
  }
}

export function useUnary({ facts }: Reader, node: SyntaxNode, operand: Draft): void {
  const method = UNARY.get(node.tokens?.[0] ?? '');
  if (method) useImplicitly(facts, operand, method, node.start);
}

/** What a built-in function calls of one of its arguments: `len(x)`, `list(x)`, `map(f, …)`, `sorted(…, key=f)`. */
export function useBuiltin(reader: Reader, callee: SyntaxNode, { value, position, keyword }: Argument): void {
  if (callee.type !== 'identifier' || (position > 0 && keyword !== 'key')) return;
  const { facts } = reader;
  const { text: name, end } = callee;
  const callsIt = keyword ? keyword === 'key' && TAKE_KEY.has(name) : name === 'map' || name === 'filter';
  const asksIt = !keyword && (FUNCTIONS.has(name) || CONSUMERS.has(name));
  if (!(callsIt || asksIt) || reader.visibleScope.lookUp(name)) return;
  if (callsIt) facts.use(UseKind.Implicit, value, { start: end, end }, '');
  else if (CONSUMERS.has(name)) useIteration(reader, value, end);
  else useImplicitly(facts, value, `__${name}__`, end, FALLBACKS.get(name));
}
