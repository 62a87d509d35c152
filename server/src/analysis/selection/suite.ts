/** The tests that there are: a capture's rows, and the graph's tests that have none. */
import type { CoveredTest } from '../../model/coverage';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';

/** It has a row, a symbol, or both. */
export type Unit = { path?: string } & (
  { row: CoveredTest; symbol?: GraphSymbol } | { row?: undefined; symbol: GraphSymbol }
);

/** A test that was deleted or renamed would fail the command line that names it. */
export const stillExists = ({ stale, symbol, path, id }: CoveredTest): boolean =>
  symbol !== undefined || (!stale && (path !== undefined || !id.includes('::')));

export class Suite {
  readonly units: Unit[] = [];
  private readonly bySymbol = new Map<GraphSymbol, Unit[]>();
  private readonly byRow = new Map<CoveredTest, Unit>();

  constructor({ coverage, graph, testReach }: Snapshot) {
    const link = (symbol: GraphSymbol, units: readonly Unit[]) =>
      this.bySymbol.set(symbol, [...(this.bySymbol.get(symbol) ?? []), ...units]);
    const splitUp = new Set<GraphSymbol>();
    const own = new Map<GraphSymbol, Unit[]>();
    for (const row of coverage?.tests.filter(stillExists) ?? []) {
      const { symbol, path } = row;
      const unit = { row, symbol, path };
      this.units.push(unit);
      this.byRow.set(row, unit);
      // What loads a row's file bears on the row, also when its test is declared elsewhere or unknown.
      const [module] = graph.symbolsIn(path ?? '');
      if (module && module !== symbol && symbol?.path !== path) link(module, [unit]);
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

  /** What runs a test. For a file's module: its rows that no test of the file stands for. */
  unitsOf(symbol: GraphSymbol): readonly Unit[] {
    return this.bySymbol.get(symbol) ?? [];
  }

  unitOf(row: CoveredTest): Unit | undefined {
    return this.byRow.get(row);
  }
}
