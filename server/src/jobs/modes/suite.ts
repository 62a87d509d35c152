/** What the matrix says of the suite without an SVD: which tests add something, repeat others, or stand apart. */
import type { SuiteFacts } from '../../model/modes';
import { lengthAt, lineAt, lineCount, type Lines, linesFrom, transposed } from './lines';

interface Pick {
  test: number;
  adds: number;
}

/** Each next test runs the most functions that none before it ran. Of equals, the first of `preferred`. */
function greedyPicks(rows: Lines, columns: Lines, preferred: Int32Array): Pick[] {
  const gains = new Int32Array(preferred.length).map((_, test) => lengthAt(rows, test));
  const isRun = new Uint8Array(lineCount(columns));
  const picks: Pick[] = [];
  // Gains only fall, so one pass finds every test that has the highest, in order.
  for (let adds = Infinity; adds > 0; adds = gains.reduce((a, b) => Math.max(a, b), 0)) {
    for (const test of preferred) {
      if (gains[test] !== adds) continue;
      picks.push({ test, adds });
      for (const column of lineAt(rows, test)) {
        if (isRun[column]) continue;
        isRun[column] = 1;
        for (const other of lineAt(columns, column)) gains[other] = (gains[other] ?? 0) - 1;
      }
    }
  }
  return picks;
}

/** Drops each pick, the last first, whose functions the others all run. */
function pruned(picks: readonly Pick[], rows: Lines, width: number): number[] {
  const runs = new Int32Array(width);
  const tally = (test: number, by: number) => {
    for (const column of lineAt(rows, test)) runs[column] = (runs[column] ?? 0) + by;
  };
  for (const { test } of picks) tally(test, 1);
  const kept: number[] = [];
  for (const { test } of picks.toReversed()) {
    if (lineAt(rows, test).some((column) => runs[column] === 1)) kept.push(test);
    else tally(test, -1);
  }
  return kept.reverse();
}

/** After the picks come the other tests, the broadest first, and last those that repeat an earlier one. */
function failFast(picks: readonly Pick[], rows: Lines, preferred: Int32Array, profileOf: Int32Array): Pick[] {
  const picked = new Set(picks.map(({ test }) => test));
  const seen = new Set(picks.map(({ test }) => profileOf[test]));
  const [fresh, repeats]: [Pick[], Pick[]] = [[], []];
  for (const test of [...preferred].sort((a, b) => lengthAt(rows, b) - lengthAt(rows, a))) {
    if (picked.has(test)) continue;
    (seen.has(profileOf[test]) ? repeats : fresh).push({ test, adds: 0 });
    seen.add(profileOf[test]);
  }
  return [...picks, ...fresh, ...repeats];
}

function identicalGroups(profileOf: Int32Array): number[][] {
  const groups: number[][] = [];
  profileOf.forEach((profile, test) => (groups[profile] ??= []).push(test));
  return groups.filter((group) => group.length > 1).sort((a, b) => b.length - a.length);
}

/** Each function is shared out among the tests that run it. An outlier's share is beyond Tukey's outer fence. */
function outliersOf(rows: Lines, runs: Int32Array): SuiteFacts['outliers'] {
  const tests = Array.from({ length: lineCount(rows) }, (_, test) => ({
    test,
    rarity: lineAt(rows, test).reduce((sum, column) => sum + 1 / (runs[column] ?? 1), 0),
  })).sort((a, b) => b.rarity - a.rarity);
  const quartile = (share: number) => tests[Math.round(share * (tests.length - 1))]?.rarity ?? 0;
  const [high, low] = [quartile(0.25), quartile(0.75)];
  // In an even suite the quartiles meet, and the least difference would be beyond the fence.
  const fence = Math.max(high + 3 * (high - low), 2 * high, 1);
  return tests
    .filter(({ rarity }) => rarity > fence + 1e-9)
    .map((it) => ({ ...it, alone: lineAt(rows, it.test).filter((column) => runs[column] === 1).length }));
}

const without = (rows: Lines, columns: ReadonlySet<number>): Lines =>
  linesFrom(
    Array.from({ length: lineCount(rows) }, (_, test) => lineAt(rows, test).filter((it) => !columns.has(it))),
  );

/** Of tests that are otherwise equal, the quicker comes first, and one with no known time last. */
export function suiteFacts(
  whole: Lines,
  profileOf: Int32Array,
  seconds: readonly (number | undefined)[],
  partsOfTests: ReadonlySet<number>,
): SuiteFacts {
  const rows = partsOfTests.size > 0 ? without(whole, partsOfTests) : whole;
  const columns = transposed(rows);
  const all = rows === whole ? columns : transposed(whole);
  const runs = new Int32Array(lineCount(all)).map((_, column) => lengthAt(all, column));
  const timeOf = (test: number) => seconds[test] ?? Number.MAX_VALUE;
  const preferred = profileOf.map((_, test) => test).sort((a, b) => timeOf(a) - timeOf(b) || a - b);
  const picks = greedyPicks(rows, columns, preferred);
  return {
    runs,
    cover: pruned(picks, rows, runs.length),
    order: failFast(picks, rows, preferred, profileOf),
    identical: identicalGroups(profileOf),
    outliers: outliersOf(rows, runs),
  };
}
