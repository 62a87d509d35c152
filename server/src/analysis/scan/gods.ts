/** Functions and types that do too much. */
import type { GraphSymbol } from '../../model/snapshot';
import type { ReadFunction } from '../bodies';
import { count, grouped } from '../words';
import { type Found, grouping, saturated, type ScanContext } from './context';

/** The figures at which each measure is too much by itself. */
const FUNCTION_LIMITS = { complexity: 40, lines: 200, callees: 30 };
const TYPE_LIMITS = { methods: 40, complexity: 200 };
/** Short of those, these are still listed, as is what comes near to several limits at once. */
const WORTH_LISTING = { lines: 150, callees: 25, methods: 30 };
/** A function needs so many lines or calls, and a type so many methods, whatever the other measures say. */
const FEWEST = { lines: 20, methods: 15 };
/** A method with no more syntax than this may only get or set. */
const SLIGHT_METHOD = 8;
const ACCESSOR = /^_?(?:[GgSs]et|[Ii]s|[Hh]as|[Ww]ith)(?![a-z])|=$/;
const WORTH_SPLITTING = 1.5;

function godFunction(context: ScanContext, { symbol, body }: ReadFunction): Found[] {
  const { ownLines: lines, complexity } = body;
  if (Math.max(lines, body.statements) < FEWEST.lines || symbol.kind === 'test') return [];
  const called = context.uses('from', symbol).filter(({ isCall, to }) => isCall && to.kind !== 'constructor');
  const callees = new Set(called.map(({ to }) => to.id)).size;
  // Length with few branches is easy to follow.
  const breadth = Math.max(lines / FUNCTION_LIMITS.lines, callees / FUNCTION_LIMITS.callees);
  const together = Math.hypot(
    complexity / FUNCTION_LIMITS.complexity,
    lines / FUNCTION_LIMITS.lines,
    callees / FUNCTION_LIMITS.callees,
  );
  const isListed = together >= 1 || lines >= WORTH_LISTING.lines || callees >= WORTH_LISTING.callees;
  const excess = Math.max(
    complexity / FUNCTION_LIMITS.complexity,
    complexity < 15 ? Math.min(1, breadth) : breadth,
  );
  const isTable = complexity === 0 && callees === 0 && body.logic < lines / 10;
  if (!isListed || isTable) return [];
  return [
    {
      kind: 'god-function',
      key: symbol.id,
      at: symbol,
      symbol,
      message: `${symbol.qualifiedName} has ${count(lines, 'line')} of code and a complexity of ${grouped(complexity)}, and calls ${count(callees, 'function')} of the workspace.`,
      urgency: excess >= WORTH_SPLITTING ? 'medium' : 'low',
      weight: saturated(excess, 2),
      confidence: 1,
      related: [],
    },
  ];
}

function godType(context: ScanContext, type: GraphSymbol, members: readonly ReadFunction[]): Found[] {
  const namesOf = (some: readonly ReadFunction[]): number => new Set(some.map((it) => it.symbol.name)).size;
  const isAccessor = ({ symbol, body }: ReadFunction): boolean =>
    body.size <= SLIGHT_METHOD &&
    (symbol.kind === 'property' ||
      ACCESSOR.test(symbol.name) ||
      (body.parameters.length === 0 && context.uses('from', symbol).some(({ to }) => !to.callable)));
  const working = namesOf(members.filter((it) => !isAccessor(it)));
  const complexity = members.reduce((sum, { body }) => sum + body.complexity, 0);
  const [breadth, depth] = [working / TYPE_LIMITS.methods, complexity / TYPE_LIMITS.complexity];
  const isListed = working >= WORTH_LISTING.methods || Math.hypot(breadth, depth) >= 1;
  if (working < FEWEST.methods || !isListed) return [];
  const lines = members.reduce((sum, { body }) => sum + body.lines, 0);
  const uses = [type, ...members.map((it) => it.symbol)].flatMap((it) => context.uses('to', it));
  const users = new Set(uses.map(({ from }) => from.path).filter((path) => path !== type.path)).size;
  // A wide type of simple methods is an interface to something, and seldom a problem.
  const excess = Math.sqrt(breadth * depth);
  const worst = members.toSorted((a, b) => b.body.complexity - a.body.complexity).slice(0, 3);
  return [
    {
      kind: 'god-type',
      key: type.id,
      at: type,
      symbol: type,
      message: `${type.qualifiedName} has ${count(namesOf(members), 'method')}, with ${count(lines, 'line')} of code and a complexity of ${grouped(complexity)}, and is used in ${count(users, 'other file')}.`,
      urgency: excess >= 1 ? 'medium' : 'low',
      weight: saturated(excess, 1.5),
      confidence: 1,
      related: worst
        .filter(({ body }) => body.complexity > 0)
        .map(({ symbol, body }) => ({
          at: symbol,
          note: `${symbol.name} has a complexity of ${body.complexity}`,
        })),
    },
  ];
}

export const godFunctions = (context: ScanContext): Found[] =>
  context.functions.flatMap((it) => godFunction(context, it));

export function godTypes(context: ScanContext): Found[] {
  const owners = grouping(context.functions, ({ symbol }) => {
    const owner = symbol.kind === 'test' ? undefined : context.graph.parentOf(symbol);
    return owner?.kind === 'class' || owner?.kind === 'enum' ? owner : undefined;
  });
  return [...owners].flatMap(([type, members]) => godType(context, type, members));
}
