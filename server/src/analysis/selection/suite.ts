/** The tests that there are: a capture's rows, and the graph's tests that have none. */
import type { CoveredTest } from '../../model/coverage';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';

/** It has a row, a symbol, or both. */
export type Unit = { path?: string } & (
  { row: CoveredTest; symbol?: GraphSymbol } | { row?: undefined; symbol: GraphSymbol }
);

/** A test that was deleted or renamed would fail the command line that names it. */
export const stillExists = ({ stale, symbol }: CoveredTest): boolean => symbol !== undefined || !stale;

/**
 * For a test that is declared in another file than the one that runs it, or that the graph lacks: the top level and
 * the suites of that file, one of which calls for it.
 */
export function hostsOf({ graph, coverage }: Snapshot): (row: CoveredTest) => GraphSymbol[] {
  const captured = new Set(coverage?.tests.map(({ symbol }) => symbol));
  return ({ symbol, path = '' }) =>
    symbol?.path === path
      ? []
      : graph.symbolsIn(path).filter((it, at) => at === 0 || (it.kind === 'test' && !captured.has(it)));
}

export class Suite {
  readonly units: Unit[] = [];
  private readonly bySymbol = new Map<GraphSymbol, Unit[]>();
  private readonly byRow = new Map<CoveredTest, Unit>();

  constructor(snapshot: Snapshot) {
    const { coverage, graph, testReach } = snapshot;
    const hosts = hostsOf(snapshot);
    const link = (symbol: GraphSymbol, units: readonly Unit[]) =>
      this.bySymbol.set(symbol, [...(this.bySymbol.get(symbol) ?? []), ...units]);
    const splitUp = new Set<GraphSymbol>();
    const own = new Map<GraphSymbol, Unit[]>();
    for (const row of coverage?.tests.filter(stillExists) ?? []) {
      const { symbol, path } = row;
      const unit = { row, symbol, path };
      this.units.push(unit);
      this.byRow.set(row, unit);
      for (const host of hosts(row)) link(host, [unit]);
      if (!symbol) continue;
      link(symbol, [unit]);
      own.set(symbol, [...(own.get(symbol) ?? []), unit]);
      for (let it = graph.parentOf(symbol); it; it = graph.parentOf(it)) splitUp.add(it);
    }

    for (const symbol of testReach.testsIn().filter((it) => !own.has(it))) {
      // A runner may record a whole file, or a test with its subtests, as one row.
      let holder = graph.parentOf(symbol);
      while (holder && !own.has(holder)) holder = graph.parentOf(holder);
      const shared = (holder && !splitUp.has(holder) && own.get(holder)) || [];
      const isCovered = shared.some(({ row }) => row?.perFile === true || !row?.stale);
      const units: Unit[] = isCovered ? shared : [{ symbol, path: symbol.path }];
      if (!isCovered) this.units.push(...units);
      link(symbol, units);
    }
  }

  /** What runs a test. For a file's module or suite: the rows that it is a host of. */
  unitsOf(symbol: GraphSymbol): readonly Unit[] {
    return this.bySymbol.get(symbol) ?? [];
  }

  unitOf(row: CoveredTest): Unit | undefined {
    return this.byRow.get(row);
  }
}
