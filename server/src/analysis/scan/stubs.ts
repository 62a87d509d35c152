/** Functions that are not written yet, and that the program can reach. */
import type { Stub } from '../../model/bodies';
import type { Edge, GraphSymbol } from '../../model/snapshot';
import type { ReadFunction } from '../bodies';
import { isInScope, titleOf } from '../refs';
import { count } from '../words';
import { type Found, saturated, type ScanContext, siteOfEdge } from './context';

/** Whole words, so that `webhook` and `TodoList` are none. A name excuses only a body that says nothing. */
const MEANT_TO_DO_NOTHING =
  /\b(?:no ?op|nop|nothing|empty|dummy|ignored?|null|fake|mock|identity|assert|check type|hooks?)\b|^ *$/;
/** The whole name of a helper that others call in order to fail. */
const MEANT_TO_FAIL =
  /^(?:(?:throw|raise) )?(?:todo|unreachable|unimplemented|unsupported|not (?:yet )?implemented)(?: error)?$/;
const STAND_IN_TYPE = /^(?:no ?op|nop|dummy|null|fake|mock|stub|unimplemented|unsupported)\b/;
const BASE_TYPE = /^_?(?:Base|Abstract)|(?:Base|Mixin|Interface|Protocol|ABC)$/;
const WHAT_IT_DOES: Record<Stub['form'], string> = {
  throws: 'only fails as not implemented',
  refuses: 'only fails as unsupported',
  noted: 'does nothing yet, as its comment says',
  empty: 'has an empty body',
};

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[_.]+/g, ' ')
    .trim()
    .toLowerCase();

function isExcusedByName({ name, qualifiedName }: GraphSymbol, { form }: Stub): boolean {
  if (STAND_IN_TYPE.test(wordsOf(qualifiedName.slice(0, -name.length)))) return true;
  if (form === 'throws' || form === 'refuses') return MEANT_TO_FAIL.test(wordsOf(name));
  return form === 'empty' && MEANT_TO_DO_NOTHING.test(wordsOf(qualifiedName));
}

/** Whether it is a method for others to fill in: it is overridden, or nothing shows that its own class is ever used. */
function isPlaceForOverride(context: ScanContext, symbol: GraphSymbol, stub: Stub): boolean {
  const { graph } = context;
  const owner = graph.parentOf(symbol);
  if (!owner || (owner.kind !== 'class' && owner.kind !== 'interface')) return false;
  const isMade = context.uses('to', owner).some(({ isCall }) => isCall);
  if (graph.implementationsOf(symbol).length > 0) return stub.mayBeAbstract || !isMade;
  if (!stub.mayBeAbstract) return false;
  if (owner.kind === 'interface' || BASE_TYPE.test(owner.name)) return true;
  if (stub.form === 'empty') {
    const { relatives, hasOutsideBase } = graph.familyOf(owner);
    if (hasOutsideBase || relatives.length > 1) return true;
  }
  const isCalledFromOutside = context
    .uses('to', symbol)
    .some(({ from, isCall }) => isCall && graph.parentOf(from)?.id !== owner.id);
  if (stub.form === 'empty') return !isCalledFromOutside;
  return !isMade && !(isCalledFromOutside && graph.implementationsOf(owner).length === 0);
}

/** An empty function that is handed on, or that fills an interface, is there to do nothing. */
function isDeliberatelyEmpty({ symbol, body }: ReadFunction, edges: readonly Edge[]): boolean {
  return (
    symbol.kind === 'constructor' ||
    body.isDictated ||
    edges.some(({ kind, certain, evidence }) => (certain ? kind === 'reference' : evidence !== 'name'))
  );
}

function stubFound(context: ScanContext, read: ReadFunction, stub: Stub): Found | undefined {
  const { symbol, body } = read;
  const { liveness } = context.snapshot;
  if (isExcusedByName(symbol, stub) || isPlaceForOverride(context, symbol, stub)) return undefined;
  const path = liveness.pathTo(symbol);
  if (!path || (path.testOnly && context.scope === 'production')) return undefined;
  const edges = context.edgesTo(symbol);
  const calls = edges.filter(({ kind, from }) => kind === 'call' && liveness.pathTo(from));
  const sure = calls.filter(({ certain }) => certain);
  if (stub.form === 'empty' && (sure.length === 0 || isDeliberatelyEmpty(read, edges))) return undefined;
  // A type may decline part of an interface. A function that is free to go, and is called, is another matter.
  if (stub.form === 'refuses' && (sure.length === 0 || body.isDictated)) return undefined;
  if (stub.mayBeAbstract && body.isDictated && sure.length === 0) return undefined;
  if (path.steps.length === 0 && sure.length === 0 && symbol.kind === 'constructor') return undefined;

  if (!isInScope(context.snapshot, path.entry, context.scope) && calls.length === 0) return undefined;
  const confidence = path.steps.reduce((product, step) => product * (step.certain ? 1 : step.confidence), 1);
  const callers = new Set(sure.map(({ from }) => from.id)).size;
  const isReached = callers > 0 || path.steps.length > 0;
  const reach =
    callers > 0
      ? `${count(callers, 'live function')} ${callers === 1 ? 'calls' : 'call'} it`
      : isReached
        ? `${titleOf(calls[0]?.from ?? path.entry)} ${confidence < 1 ? 'may reach' : 'reaches'} it`
        : `it is ${path.reason}`;
  const mayFail = stub.form === 'throws';
  return {
    kind: 'stub',
    key: symbol.id,
    at: symbol,
    symbol,
    message: `${symbol.qualifiedName} ${WHAT_IT_DOES[stub.form]}, and ${reach}.`,
    urgency:
      mayFail && callers > 0 ? 'high' : callers > 0 || (mayFail && confidence >= 0.5) ? 'medium' : 'low',
    weight: (mayFail ? 0.7 : stub.form === 'noted' ? 0.5 : 0.3) + 0.3 * saturated(callers, 2),
    confidence,
    related: (callers > 0 ? sure : calls.length > 0 ? calls : path.steps.slice(-1)).map((edge) => ({
      at: siteOfEdge(edge),
      note: `${titleOf(edge.from)} ${edge.certain ? '' : 'perhaps '}${edge.kind === 'call' ? 'calls' : 'names'} it`,
    })),
  };
}

export function liveStubs(context: ScanContext): Found[] {
  return context
    .filesFor('stub')
    .flatMap(({ functions }) => functions)
    .flatMap(
      (it) => (it.body.stub && it.symbol.kind !== 'test' && stubFound(context, it, it.body.stub)) || [],
    );
}
