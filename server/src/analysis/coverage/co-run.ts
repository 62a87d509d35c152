/** Functions that tests execute together, although nothing in the graph leads from one to the other. */
import type { Coverage } from '../../model/coverage';
import type { CoRunResult } from '../../model/coverage-results';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { doubtIf, type Filter, type Outcome, pageDoubts, pageOf, type Paging, rounded } from '../outcome';
import { bySource, isInScope, symbolRef } from '../refs';
import { count, grouped } from '../words';
import { ExecutedLinks } from './executed-links';
import { MOST_PAIRS, type Overlap, type OverlapRequest, type Overlaps } from './overlaps';

/** A pair that sits in one file, has one name or has one caller surprises less. */
const EXPECTED = 0.5;

/** The matrix without what is stale, unknown to the graph or out of scope. */
export function comparable(
  snapshot: Snapshot,
  { functions, tests }: Coverage,
  { scope }: Pick<Filter, 'scope'>,
): Pick<OverlapRequest, 'rows' | 'columns'> {
  const isKept = functions.map(
    ({ symbol, stale }) => symbol?.callable && !stale && isInScope(snapshot, symbol, scope),
  );
  const rows = tests.map((test) => Int32Array.from(test.functions.filter((at) => isKept[at])));
  return { rows, columns: functions.length };
}

interface Candidate extends Omit<Overlap, 'a' | 'b'> {
  a: GraphSymbol;
  b: GraphSymbol;
  tests: { a: number; b: number };
}

function candidatesOf({ functions }: Coverage, { profiles, overlaps }: Overlaps): Candidate[] {
  const members = profiles.map(({ columns, tests }) =>
    columns.flatMap((at) => functions[at]?.symbol ?? []).map((symbol) => ({ symbol, tests })),
  );
  return overlaps.flatMap((overlap) =>
    (members[overlap.a] ?? []).flatMap((one, at) =>
      (members[overlap.b] ?? []).slice(overlap.a === overlap.b ? at + 1 : 0).map((other) => {
        const [a, b] = bySource(one.symbol, other.symbol) < 0 ? [one, other] : [other, one];
        return { ...overlap, a: a.symbol, b: b.symbol, tests: { a: a.tests, b: b.tests } };
      }),
    ),
  );
}

export function coRun(
  snapshot: Snapshot,
  coverage: Coverage,
  found: Overlaps,
  query: Paging & Filter,
): Outcome<CoRunResult> {
  const candidates = candidatesOf(coverage, found);
  const executed = new Set(coverage.functions.flatMap(({ symbol }) => symbol?.id ?? []));
  const asked = [...new Set(candidates.flatMap(({ a, b }) => [a, b]))];
  const links = new ExecutedLinks(snapshot, executed, asked, query.minConfidence);
  const unlinked = candidates
    .filter(({ a, b }) => !links.joins(a, b))
    .map((pair) => {
      const commonCaller = links.commonCallerOf(pair.a, pair.b);
      const ties = [commonCaller, pair.a.path === pair.b.path, pair.a.name === pair.b.name];
      const surprise = EXPECTED ** ties.filter(Boolean).length;
      return { ...pair, commonCaller, score: pair.score * surprise };
    })
    .sort((x, y) => y.score - x.score || bySource(x.a, y.a) || bySource(x.b, y.b));
  const pairs = pageOf(unlinked, query, ({ a, b, together, tests, overlap, score, commonCaller }) => ({
    a: symbolRef(snapshot, a),
    b: symbolRef(snapshot, b),
    together,
    tests,
    overlap: rounded(overlap),
    score: rounded(score),
    ...(commonCaller && { commonCaller: symbolRef(snapshot, commonCaller) }),
  }));
  return {
    status: 'ok',
    result: { pairs, linked: candidates.length - unlinked.length },
    confidence: 1,
    doubts: [
      ...pageDoubts(pairs, 'pair'),
      ...doubtIf(
        found.leftOut > 0,
        'pairs-left-out',
        `Only ${grouped(MOST_PAIRS)} pairs are examined, so ${count(found.leftOut, 'weaker one')} were left out. A higher --min-overlap or --min-together leaves fewer.`,
      ),
      ...coverage.doubts(),
    ],
  };
}
