/** Chooses tests. A test is left out only when the graph leads nowhere near, or a current capture rules it out. */
import { DEFAULT_MIN_CONFIDENCE } from '../../model/confidence';
import type { Coverage, CoveredTest } from '../../model/coverage';
import { type Cause, CAUSES } from '../../model/selection';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { Follow, type Trace, type WalkBack } from '../../model/test-reach';
import { rowsRunning } from './observed';
import { Suite, type Unit } from './suite';
import type { Touched } from './touched';

/** Which of the tests that reach the code to keep, when a current capture saw them not running it. */
export const UNOBSERVED = ['all', 'certain', 'none'] as const;

export interface Choosing {
  unobserved: (typeof UNOBSERVED)[number];
  minConfidence: number;
}

export type Choice = Unit & {
  cause: Cause;
  observed: boolean;
  trace?: Trace<GraphSymbol>;
};

type Traces = Map<string, Trace<GraphSymbol>>;

const symbolsOf = (traces: Traces): GraphSymbol[] => [...traces.values()].map(({ symbol }) => symbol);

export class Chooser {
  readonly suite: Suite;
  /** Those that the graph leads from, and that were not chosen. */
  readonly leftOut = { ruledOut: 0, weak: 0 };
  private readonly causes = new Map<Unit, Cause>();
  private readonly observed = new Set<Unit>();
  private readonly traces = new Map<Unit, Trace<GraphSymbol>>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly touched: Touched,
    private readonly how: Choosing,
  ) {
    this.suite = new Suite(snapshot);
  }

  /** `configured` says whether a changed configuration bears on a test file. */
  choose(configured: (path: string | undefined) => boolean = () => false): Choice[] {
    const { coverage } = this.snapshot;
    const code = [...this.touched.code];
    const reaching = this.walk(code, { links: Follow.Running });
    this.trace(reaching);
    const tests = code.filter(({ kind }) => kind === 'test');
    this.pick('itself', symbolsOf(this.walk(tests, { links: Follow.SetUp })));

    const ran = coverage ? this.pickObserved(coverage, reaching) : code;
    const loading = this.walk([...this.touched.loaded, ...this.loadersOf(ran)], {
      links: Follow.Import | Follow.SetUp,
    });
    this.trace(loading);
    this.pick('loads', symbolsOf(loading));
    this.pickReaching(reaching);
    for (const unit of this.suite.units) if (configured(unit.path)) this.give(unit, 'configuration');
    return [...this.causes].map(([unit, cause]) => ({
      ...unit,
      cause,
      observed: this.observed.has(unit),
      trace: this.traces.get(unit),
    }));
  }

  private walk(starts: readonly GraphSymbol[], how: WalkBack<GraphSymbol>): Traces {
    return this.snapshot.testReach.walkBack(starts, how);
  }

  private trace(traces: Traces): void {
    for (const trace of traces.values())
      for (const unit of this.suite.unitsOf(trace.symbol))
        if (trace.confidence > (this.traces.get(unit)?.confidence ?? -1)) this.traces.set(unit, trace);
  }

  private give(unit: Unit, cause: Cause): void {
    const known = this.causes.get(unit);
    if (!known || CAUSES.indexOf(cause) < CAUSES.indexOf(known)) this.causes.set(unit, cause);
  }

  private pick(cause: Cause, symbols: readonly GraphSymbol[]): void {
    for (const symbol of symbols) for (const unit of this.suite.unitsOf(symbol)) this.give(unit, cause);
  }

  private pickRows(cause: Cause, rows: readonly CoveredTest[], isObserved: boolean): void {
    for (const unit of rows.flatMap((row) => this.suite.unitOf(row) ?? [])) {
      this.give(unit, cause);
      if (isObserved) this.observed.add(unit);
    }
  }

  /**
   * Whether the capture's word on a function can be taken. An edited one that never ran may be new, or may have had
   * no line to run; and a helper of tests can run once for many of them.
   */
  private isWatched(coverage: Coverage, symbol: GraphSymbol): boolean {
    if (!symbol.callable || this.snapshot.graph.inTest(symbol)) return false;
    const state = coverage.stateOf(symbol);
    if (state !== 'stale') return state !== 'unmeasured';
    return coverage.testsOf(symbol).length > 0 || coverage.outsideTests(symbol.id) !== undefined;
  }

  /** Returns the functions whose running was taken as running the code. */
  private pickObserved(coverage: Coverage, reaching: Traces): GraphSymbol[] {
    const { code, loaded, removed } = this.touched;
    const rowsOf = (symbols: readonly GraphSymbol[]) => rowsRunning(this.snapshot, symbols);
    const gone = new Set(coverage.functions.flatMap(({ id }, at) => (removed.has(id) ? at : [])));
    const inLoaded = [...loaded].flatMap(({ path }) => this.snapshot.graph.symbolsIn(path));
    this.pickRows('ran', rowsOf([...code]), true);
    this.pickRows(
      'ran',
      gone.size > 0 ? coverage.tests.filter((it) => it.functions.some((at) => gone.has(at))) : [],
      true,
    );
    // A file can be loaded by a computed name.
    this.pickRows('loads', rowsOf(inLoaded), true);

    // Nothing gets to what the capture cannot see but through something that it can.
    const passes = (it: GraphSymbol): boolean => !this.isWatched(coverage, it);
    const usersOf = (starts: GraphSymbol[]) =>
      symbolsOf(this.walk(starts, { links: Follow.Running, passes }));
    const ran = [...code];
    for (const isCalled of [true, false]) {
      const users = usersOf([...code].filter((it) => passes(it) && it.callable === isCalled));
      const watched = users.filter((it) => !passes(it));
      this.pick('uses', users);
      this.pickRows('uses', rowsOf(watched), !isCalled);
      ran.push(...watched);
    }
    this.pickSharingSetUp(coverage, rowsOf(ran), reaching);
    return ran;
  }

  /** A fixture that serves many tests runs in the first of them alone. */
  private pickSharingSetUp(coverage: Coverage, rows: readonly CoveredTest[], reaching: Traces): void {
    for (const at of new Set(rows.flatMap(({ functions }) => functions))) {
      const { symbol } = coverage.functions[at] ?? {};
      if (!symbol?.callable || !reaching.has(symbol.id) || !this.snapshot.graph.inTest(symbol)) continue;
      const ranIt = new Set(coverage.testsOf(symbol));
      const served = symbolsOf(this.walk([symbol], { links: Follow.SetUp })).flatMap((it) =>
        this.suite.unitsOf(it),
      );
      for (const unit of served)
        if (unit.row && unit.row.outcome !== 'skipped' && !ranIt.has(unit.row)) this.give(unit, 'set-up');
    }
  }

  /** The modules whose loading runs one of these. */
  private loadersOf(symbols: readonly GraphSymbol[]): GraphSymbol[] {
    const { coverage, graph } = this.snapshot;
    const modulesIn = (traces: Traces) => symbolsOf(traces).filter(({ kind }) => kind === 'module');
    const moduleOf = (path: string) => graph.symbolsIn(path).slice(0, 1);
    const links = Follow.Call | Follow.Loading;
    const isNoModule = ({ kind }: GraphSymbol): boolean => kind !== 'module';
    const called = symbols.filter((it) => it.callable && it.kind !== 'test');
    const isTold = coverage?.seesOutside ?? false;
    const untold = called.filter((it) => !isTold || !coverage || !this.isWatched(coverage, it));
    const minConfidence = coverage ? 1 : Math.max(this.how.minConfidence, DEFAULT_MIN_CONFIDENCE);
    const found = modulesIn(this.walk(untold, { links, minConfidence, passes: isNoModule }));

    for (const symbol of called) {
      const outside = coverage?.outsideTests(symbol.id);
      if (!outside) continue;
      // Only the first test file to import a module is seen to load it, so the graph finds the others.
      const passes = (it: GraphSymbol) => isNoModule(it) && (!it.callable || !!coverage?.outsideTests(it.id));
      const loaders = modulesIn(this.walk([symbol], { links, passes }));
      found.push(...outside.paths.flatMap(moduleOf));
      found.push(...loaders.filter((it) => outside.anywhere || !graph.inTest(it)));
      if (outside.anywhere && loaders.length === 0) found.push(...moduleOf(symbol.path));
    }
    return found;
  }

  private pickReaching(reaching: Traces): void {
    const functions = this.snapshot.coverage?.functions ?? [];
    const { minConfidence, unobserved } = this.how;
    for (const unit of this.suite.units) {
      if (this.causes.has(unit)) continue;
      const { row } = unit;
      // After an edit of something that it ran, a test may take another way.
      const edited = row?.functions.flatMap((at) => (functions[at]?.stale ? functions[at] : [])) ?? [];
      const isCurrent = row && !row.stale && !row.outcome && edited.length === 0;
      const confidence = Math.max(
        this.traces.get(unit)?.confidence ?? -1,
        ...edited.map(({ symbol }) => reaching.get(symbol?.id ?? '')?.confidence ?? -1),
      );
      if (confidence < 0) continue;
      if (confidence < minConfidence) this.leftOut.weak++;
      else if (!isCurrent) this.give(unit, 'reaches');
      else if (unobserved === 'all' || (unobserved === 'certain' && confidence === 1))
        this.give(unit, 'could-reach');
      else this.leftOut.ruledOut++;
    }
  }
}
