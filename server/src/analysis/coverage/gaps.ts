/** The functions that no test executes. */
import type { DeadTier, Scope } from '../../model/answer';
import { type Coverage, NO_COVERAGE } from '../../model/coverage';
import type { Gap, GapsResult } from '../../model/coverage-results';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { isAtOrBelow, tidyPath } from '../files';
import { cannotTell, doubtIf, type Outcome, pageDoubts, pageOf, type Paging } from '../outcome';
import { bySource, fileRef, filesInOrder, isInScope, symbolRef } from '../refs';
import { Suite } from '../selection/suite';
import { compareText, count, someOf } from '../words';

interface GapsQuery extends Paging {
  scope: Scope;
  under?: string;
}

function callerCounts({ graph }: Snapshot, wanted: readonly GraphSymbol[]): (symbol: GraphSymbol) => number {
  const callers = new Map(wanted.map(({ id }) => [id, new Set<string>()]));
  graph.walkCertain((from, to, isCall) => {
    if (isCall && from.id !== to.id) callers.get(to.id)?.add(from.id);
  });
  return ({ id }) => callers.get(id)?.size ?? 0;
}

/** What lies inside a dead symbol is not listed by itself, and has that symbol's tier. */
function tierFinder({ graph, liveness }: Snapshot): (symbol: GraphSymbol) => DeadTier | undefined {
  const tiers = new Map(liveness.dead().map(({ symbol, tier }) => [symbol.id, tier]));
  const tierOf = (symbol: GraphSymbol | undefined): DeadTier | undefined =>
    symbol && (tiers.get(symbol.id) ?? tierOf(graph.parentOf(symbol)));
  return tierOf;
}

/** The files of the tests that no row stands for, in the languages that were captured. One for each test. */
function uncapturedTests(snapshot: Snapshot, { functions }: Coverage): string[] {
  const familyOf = (path = '') => snapshot.files.get(path)?.family;
  const families = new Set(functions.map(({ symbol }) => familyOf(symbol?.path)));
  return new Suite(snapshot).units.flatMap(({ row, path = '' }) =>
    !row && families.has(familyOf(path)) ? path : [],
  );
}

export function gaps(snapshot: Snapshot, query: GapsQuery): Outcome<GapsResult> {
  const { coverage, graph, liveness } = snapshot;
  if (!coverage) return cannotTell(NO_COVERAGE.code, NO_COVERAGE.message);
  const under = tidyPath(query.under ?? '.');
  const files = filesInOrder(snapshot).filter((file) => isAtOrBelow(file, under));
  if (files.length === 0) return cannotTell('no-source-files', `No indexed file is at or below "${under}".`);

  const found = { live: [], dead: [], outside: [], stale: [] } as Record<
    'live' | 'dead' | 'outside' | 'stale',
    GraphSymbol[]
  >;
  const unmeasured = new Map<string, number>();
  let executed = 0;
  for (const { path } of files.filter(({ role }) => !role.generated)) {
    for (const symbol of graph.symbolsIn(path)) {
      if (!symbol.callable || symbol.kind === 'test' || !isInScope(snapshot, symbol, query.scope)) continue;
      const state = coverage.stateOf(symbol);
      if (state === 'executed' && coverage.testsOf(symbol).length > 0) executed++;
      else if (snapshot.outlineOf(symbol).isBodyless) continue;
      else if (state === 'executed') found.outside.push(symbol);
      else if (state === 'stale') found.stale.push(symbol);
      else if (state === 'unmeasured') unmeasured.set(path, (unmeasured.get(path) ?? 0) + 1);
      else (liveness.reaches(symbol) ? found.live : found.dead).push(symbol);
    }
  }

  const callersOf = callerCounts(snapshot, Object.values(found).flat());
  const tierOf = tierFinder(snapshot);
  const gapOf = (symbol: GraphSymbol): Gap => ({
    symbol: symbolRef(snapshot, symbol),
    callers: callersOf(symbol),
  });
  const size = ({ startLine, endLine }: GraphSymbol): number => endLine - startLine;
  found.live.sort((a, b) => callersOf(b) - callersOf(a) || size(b) - size(a) || bySource(a, b));
  const blind = [...unmeasured].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
  const result = {
    functions: executed + found.live.length + found.dead.length + found.outside.length,
    executed,
    live: pageOf(found.live, query, gapOf),
    dead: pageOf(found.dead, query, (symbol) => ({ ...gapOf(symbol), tier: tierOf(symbol) })),
    outsideTests: pageOf(found.outside, query, gapOf),
    stale: pageOf(found.stale, query, gapOf),
    unmeasured: pageOf(blind, query, ([path, functions]) => ({ ...fileRef(snapshot, path), functions })),
  };
  const unseen = count(
    blind.reduce((sum, [, functions]) => sum + functions, 0),
    'function',
  );
  const uncaptured = found.live.length > 0 ? uncapturedTests(snapshot, coverage) : [];
  return {
    status: 'ok',
    result,
    confidence: 1,
    doubts: [
      ...pageDoubts(result.live, 'live gap'),
      ...pageDoubts(result.dead, 'dead gap'),
      ...pageDoubts(
        result.outsideTests,
        'function that ran outside the tests',
        'functions that ran outside the tests',
      ),
      ...pageDoubts(result.stale, 'stale function'),
      ...doubtIf(
        blind.length > 0,
        'unmeasured',
        `The coverage cannot tell whether tests run ${unseen} in ${someOf(blind.map(([path]) => path))}.`,
      ),
      ...doubtIf(
        uncaptured.length > 0,
        'tests-not-captured',
        `The coverage lacks ${count(uncaptured.length, 'test')} in ${someOf([...new Set(uncaptured)].sort())}, which may execute some of these.`,
      ),
      ...coverage.doubts(),
    ],
  };
}
