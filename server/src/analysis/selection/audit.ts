/** Holds the graph to a capture: of what each test executed, how much the graph reaches from it. */
import { bitCount } from '../../common/bits';
import type { Coverage, CoveredTest } from '../../model/coverage';
import type { AuditResult, Recall } from '../../model/selection';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { Follow } from '../../model/test-reach';
import { cannotTell, doubtIf, type Filter, type Outcome, pageDoubts, pageOf, type Paging } from '../outcome';
import { isInScope, symbolRef } from '../refs';
import { compareText, count } from '../words';
import { hostsOf, stillExists } from './suite';

const STAGES = [
  ['calls', Follow.Call],
  ['references', Follow.Reference],
  ['implicit', Follow.Implicit],
  ['set-up', Follow.SetUp],
  ['imports', Follow.Import],
] as const;
const AT_ONCE = 32;

interface Tally {
  found: number;
  reached: number;
  recalls: number;
  /** By the function's index, the rows that executed it without reaching it. */
  missed: Map<number, { tests: number; example: string }>;
}

export interface Audited {
  snapshot: Snapshot;
  coverage: Coverage;
  rows: { row: CoveredTest; executed: number[] }[];
  functions: number;
  /** Rows and pairs that edits since the capture have put out of date. */
  stale: { rows: number; pairs: number };
  tallies: Tally[];
}

/** `pause` is awaited between batches of tests, so that a server stays responsive and can be cancelled. */
export async function audited(
  snapshot: Snapshot,
  coverage: Coverage,
  scope: Filter['scope'],
  pause: () => Promise<void>,
): Promise<Audited> {
  const { graph, testReach } = snapshot;
  const stale = { rows: 0, pairs: 0 };
  const rows = coverage.tests.flatMap((row) => {
    if (row.stale || !stillExists(row)) return (stale.rows++, []);
    const current = row.functions.filter((at) => !coverage.functions[at]?.stale);
    stale.pairs += row.functions.length - current.length;
    const executed = current.filter((at) => {
      const { symbol } = coverage.functions[at] ?? {};
      return !symbol || isInScope(snapshot, symbol, scope);
    });
    return executed.length > 0 ? { row, executed } : [];
  });
  // Reaching what the capture could not have seen is no over-reach.
  const isCounted = (it: GraphSymbol): boolean =>
    it.kind !== 'test' &&
    (it.callable || coverage.testsOf(it).length > 0) &&
    isInScope(snapshot, it, scope) &&
    coverage.stateOf(it).endsWith('executed');
  const counted = Int32Array.from([...graph.symbols()].filter(isCounted), ({ node }) => node);
  const hosts = hostsOf(snapshot);
  const starts = rows.map(({ row }) =>
    row.symbol ? [row.symbol, ...testReach.testsIn(row.symbol), ...hosts(row)] : [],
  );

  const tallies: Tally[] = [];
  let links = 0;
  for (const [, link] of STAGES) {
    const spread = testReach.spreader((links |= link));
    const tally: Tally = { found: 0, reached: 0, recalls: 0, missed: new Map() };
    tallies.push(tally);
    for (let first = 0; first < rows.length; first += AT_ONCE) {
      await pause();
      const masks = spread(starts.slice(first, first + AT_ONCE));
      for (const node of counted) tally.reached += bitCount(masks[node] ?? 0);
      rows.slice(first, first + AT_ONCE).forEach(({ row, executed }, bit) => {
        const missed = executed.filter(
          (at) => !((masks[coverage.functions[at]?.symbol?.node ?? -1] ?? 0) & (1 << bit)),
        );
        tally.found += executed.length - missed.length;
        tally.recalls += 1 - missed.length / executed.length;
        for (const at of missed) {
          const known = tally.missed.get(at);
          if (known) known.tests++;
          else tally.missed.set(at, { tests: 1, example: row.id });
        }
      });
    }
  }
  return { snapshot, coverage, rows, functions: counted.length, stale, tallies };
}

/** Rounded down, so that 1 means that nothing was missed. */
const share = (part: number, whole: number): number =>
  whole > 0 ? Math.floor((part / whole) * 1e4 + 1e-9) / 1e4 : 0;

export function audit(
  { snapshot, coverage, rows, functions, stale, tallies }: Audited,
  paging: Paging,
): Outcome<AuditResult> {
  const last = tallies.at(-1);
  if (!last || rows.length === 0)
    return cannotTell(
      'nothing-to-audit',
      'No test that is unchanged since the capture executed any function in scope. Capture again.',
    );
  const absent = { tests: 0, functions: 0 };
  let executed = 0;
  for (const it of rows) {
    executed += it.executed.length;
    if (!it.row.symbol) absent.tests += it.executed.length;
    else absent.functions += it.executed.filter((at) => !coverage.functions[at]?.symbol).length;
  }
  const recallOf = ({ found, reached }: Tally): Recall => ({
    found,
    reached,
    recall: share(found, executed),
    overReach: Math.round((reached / executed) * 100) / 100,
    precision: share(found, reached),
  });
  const missed = [...last.missed]
    .map(([at, miss]) => ({ id: '', ...coverage.functions[at], ...miss }))
    .sort((a, b) => b.tests - a.tests || compareText(a.id, b.id));
  const misses = pageOf(missed, paging, ({ id, symbol, tests, example }) => ({
    id,
    ...(symbol && { symbol: symbolRef(snapshot, symbol) }),
    tests,
    example,
  }));
  return {
    status: 'ok',
    result: {
      tests: rows.length,
      functions,
      executed,
      ...recallOf(last),
      meanRecall: share(last.recalls, rows.length),
      absent,
      byLinks: tallies.map((tally, at) => ({ links: STAGES[at]?.[0] ?? '', ...recallOf(tally) })),
      misses,
    },
    confidence: 1,
    doubts: [
      ...pageDoubts(misses, 'missed function'),
      ...coverage.doubts(),
      ...doubtIf(
        stale.rows + stale.pairs > 0,
        'stale-left-out',
        `Left out ${count(stale.rows, 'test')} and ${count(stale.pairs, 'other pair')} that were edited or removed since the capture.`,
      ),
    ],
  };
}
