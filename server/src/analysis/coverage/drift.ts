/** What two captures say differently. */
import type { Coverage } from '../../model/coverage';
import type { DriftResult, DriftSide, Exposure } from '../../model/coverage-results';
import type { Dimensionality } from '../../model/modes';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { doubtIf, type Filter, type Outcome, pageDoubts, pageOf, type Paging } from '../outcome';
import { isInScope, symbolRef } from '../refs';
import { compareText, count } from '../words';

export interface DriftCapture extends Dimensionality {
  coverage: Coverage;
}

interface Tally extends Omit<Exposure, 'symbol'> {
  symbol?: GraphSymbol;
}

/** By today's id where there is one, since a function's id may differ between the captures. */
function talliesOf(sides: Record<'before' | 'after', Coverage>): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const side of ['before', 'after'] as const) {
    const byColumn = sides[side].functions.map(({ id: imported, symbol }) => {
      const id = symbol?.id ?? imported;
      const tally = tallies.get(id) ?? { id, symbol, before: 0, after: 0 };
      tallies.set(id, tally);
      return tally;
    });
    for (const { functions } of sides[side].tests) {
      for (const at of functions) {
        const tally = byColumn[at];
        if (tally) tally[side]++;
      }
    }
  }
  for (const tally of tallies.values()) {
    const silent = tally.before === 0 ? sides.before : tally.after === 0 ? sides.after : undefined;
    if (tally.symbol?.callable && silent?.stateOf(tally.symbol) === 'unmeasured') tally.unmeasured = true;
  }
  return [...tallies.values()];
}

/** Formats spell a test differently, so its symbol counts as well as its id. */
function testsOnlyIn({ tests }: Coverage, other: Coverage): string[] {
  const keys = new Set(other.tests.flatMap(({ id, symbol }) => [id, symbol?.id ?? id]));
  const sameFormat = new Set(other.tests.map(({ runner }) => runner));
  const isIn = ({ id, symbol, runner }: Coverage['tests'][number]): boolean =>
    keys.has(id) || (!sameFormat.has(runner) && keys.has(symbol?.id ?? id));
  return tests.filter((test) => !isIn(test)).map(({ id }) => id);
}

function sideOf({ coverage, dimensionality, exact }: DriftCapture): DriftSide {
  const { captures, tests, functions } = coverage;
  return {
    file: captures[0]?.file ?? '',
    tests: tests.length,
    functions: functions.length,
    dimensionality,
    exact,
  };
}

const changeOf = ({ before, after }: Tally): number => Math.abs(after - before) / Math.max(before, after);

export function drift(
  snapshot: Snapshot,
  before: DriftCapture,
  after: DriftCapture,
  query: Paging & Pick<Filter, 'scope'>,
): Outcome<DriftResult> {
  const tallies = talliesOf({ before: before.coverage, after: after.coverage })
    .filter((it) => it.before !== it.after && (!it.symbol || isInScope(snapshot, it.symbol, query.scope)))
    .sort(
      (a, b) =>
        changeOf(b) - changeOf(a) ||
        Math.abs(b.after - b.before) - Math.abs(a.after - a.before) ||
        compareText(a.id, b.id),
    );
  const pageWith = (wanted: (tally: Tally) => boolean) =>
    pageOf(tallies.filter(wanted), query, ({ symbol, ...tally }): Exposure => ({
      ...tally,
      ...(symbol && { symbol: symbolRef(snapshot, symbol) }),
    }));
  const result = {
    before: sideOf(before),
    after: sideOf(after),
    gained: pageWith((it) => it.before === 0),
    lost: pageWith((it) => it.after === 0),
    changed: pageWith((it) => it.before > 0 && it.after > 0),
    testsAdded: pageOf(testsOnlyIn(after.coverage, before.coverage), query, String),
    testsRemoved: pageOf(testsOnlyIn(before.coverage, after.coverage), query, String),
  };
  // An earlier capture is expected to be stale.
  const doubtsOf = ({ coverage }: DriftCapture, which: string) =>
    coverage
      .doubts()
      .filter(({ code }) => code !== 'stale-coverage')
      .map(({ code, message }) => ({ code, message: `${which} capture: ${message}` }));
  const unmeasured = tallies.filter((it) => it.unmeasured).length;
  return {
    status: 'ok',
    result,
    confidence: 1,
    doubts: [
      ...pageDoubts(result.gained, 'gain'),
      ...pageDoubts(result.lost, 'loss', 'losses'),
      ...pageDoubts(result.changed, 'other change'),
      ...pageDoubts(result.testsAdded, 'added test'),
      ...pageDoubts(result.testsRemoved, 'removed test'),
      ...doubtIf(
        unmeasured > 0,
        'unmeasured',
        `Only one capture measured ${count(unmeasured, 'function')}, whose exposure may not have changed.`,
      ),
      ...doubtIf(
        !before.exact || !after.exact,
        'lower-bound',
        'A matrix is too large to decompose whole, so its dimensionality is a lower bound.',
      ),
      ...doubtsOf(before, 'First'),
      ...doubtsOf(after, 'Second'),
    ],
  };
}
