import { member, UNKNOWN, type Argument, type Draft } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { readName } from './names';
import { nameOf, type Reader } from './reader';
import { writtenType } from './types';

type Chosen = Draft & { op: 'chosen' };

const MODES = ['out', 'ref', 'in'];
const NAMES = new Set(['identifier', 'generic_name', 'member_access_expression']);

const expectedBy = (call: Draft, position: number): Draft => ({
  op: 'expected',
  of: call,
  at: position,
});
export const valueIn = ({ children }: SyntaxNode): SyntaxNode | undefined =>
  children.find(({ field }) => field !== 'name');

function readArgument(reader: Reader, node: SyntaxNode, mode: string | undefined, expected: Draft): Draft {
  const value = valueIn(node);
  if (value?.type === 'declaration_expression') {
    const type = writtenType(reader, value.child('type'));
    reader.declareLocal(value.child('name'), type ?? expected);
    return type ?? UNKNOWN;
  }
  if (mode === 'out' && value?.text === '_') return UNKNOWN;
  if (mode === 'out' && value && NAMES.has(value.type)) return readName(reader, value, UseKind.Write);
  return reader.operand(node, value, expected);
}

/** Those overloads of `callee` that the arguments fit; and the arguments that may be functions. */
export function readArguments(
  reader: Reader,
  callee: Draft,
  list: readonly SyntaxNode[],
  typeArguments: readonly Draft[] = [],
): { term: Chosen; values: Draft[]; passed: Argument[] } {
  const term: Chosen = { op: 'chosen', of: callee, args: [], at: typeArguments.length || undefined };
  const passed: Argument[] = [];
  const labels: string[] = [];
  const values = list.map((node, position) => {
    const mode = node.tokens && MODES.find((it) => node.has(it));
    const keyword = nameOf(node.child('name')) || undefined;
    const value = readArgument(reader, node, mode, expectedBy(term, position));
    labels.push((mode ? `${mode} ` : '') + (keyword ?? ''));
    if (value.op === 'member' || value.op === 'declared') passed.push({ value, position, keyword });
    return value;
  });
  term.args = [...values, ...typeArguments];
  if (labels.some(Boolean)) term.name = labels.join();
  return { term, values, passed };
}

/** Records that the syntax at `at` calls one of the overloads `callee`, if the workspace has one. Gives its result. */
export function callImplicitly(
  reader: Reader,
  callee: Draft,
  args: Draft[],
  at: Span,
  labels?: string,
): Draft {
  const term: Chosen = { op: 'chosen', of: callee, args, name: labels };
  reader.facts.use(UseKind.Implicit, term, at, '');
  return { op: 'call', of: term, at: args.length };
}

/** The types that taking `value` apart into `count` pieces gives. */
export function deconstruct(reader: Reader, value: Draft, count: number, at: Span): Draft[] {
  const pieces = Array.from({ length: count }, () => UNKNOWN);
  const call = callImplicitly(
    reader,
    reader.extended(value, 'Deconstruct'),
    pieces,
    at,
    pieces.map(() => 'out ').join(),
  );
  return pieces.map((_, position) => expectedBy(call, position));
}

export function dispose(reader: Reader, value: Draft, statement: SyntaxNode): void {
  if (value.op === 'builtin' || value === UNKNOWN) return;
  callImplicitly(reader, member(value, statement.has('await') ? 'DisposeAsync' : 'Dispose'), [], statement);
}
