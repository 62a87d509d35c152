/** Finds the functions whose sets of tests overlap, without comparing every pair. */

export interface OverlapRequest {
  /** For each test, the numbers of its functions. */
  rows: readonly Int32Array[];
  columns: number;
  minTogether: number;
  minOverlap: number;
}

/** Functions that just the same tests execute. */
export interface Profile {
  columns: number[];
  tests: number;
  /** How many other functions overlap with each of these. */
  partners: number;
}

/** Between two profiles, or within one. */
export interface Overlap {
  a: number;
  b: number;
  together: number;
  overlap: number;
  score: number;
}

export interface Overlaps {
  profiles: Profile[];
  /** The highest score first. They stand for no more than `MOST_PAIRS` pairs of functions. */
  overlaps: Overlap[];
  /** Pairs of functions. */
  leftOut: number;
}

export const MOST_PAIRS = 200_000;
/** With this many tests in common, a pair has half of the score that it would have with very many. */
const HALF_EVIDENCE = 2;

/** Tests are numbered by size, the smallest first, as those tell the most and have the fewest functions to look through. */
function profilesOf({ rows, columns, minTogether }: OverlapRequest): { columns: number[]; rows: number[] }[] {
  const lists = Array.from({ length: columns }, (): number[] => []);
  rows
    .toSorted((a, b) => a.length - b.length)
    .forEach((row, test) => {
      for (const column of row) lists[column]?.push(test);
    });
  const byTests = new Map<string, { columns: number[]; rows: number[] }>();
  lists.forEach((list, column) => {
    if (list.length < minTogether) return;
    const key = list.join();
    if (!byTests.get(key)?.columns.push(column)) byTests.set(key, { columns: [column], rows: list });
  });
  return [...byTests.values()].sort((a, b) => a.rows.length - b.rows.length);
}

/** Zero once too many are missing for `least` to be reached. */
function sharedWith(marks: Int32Array, mark: number, rows: readonly number[], least: number): number {
  let shared = rows.length;
  for (const row of rows) if (marks[row] !== mark && --shared < least) return 0;
  return shared;
}

export function overlapsOf(request: OverlapRequest): Overlaps {
  const { rows, minTogether, minOverlap } = request;
  const groups = profilesOf(request);
  const profiles = groups.map(({ columns, rows }) => ({
    columns,
    tests: rows.length,
    partners: columns.length - 1,
  }));
  const found: Overlap[] = [];
  /** By test: the earlier profiles that have it among their first. Two that overlap enough share one of those. */
  const starting = rows.map((): number[] => []);
  const [marks, seen] = [new Int32Array(rows.length).fill(-1), new Int32Array(groups.length).fill(-1)];
  groups.forEach((group, b) => {
    const size = group.rows.length;
    if (group.columns.length > 1) found.push({ a: b, b, together: size, overlap: 1, score: 0 });
    for (const row of group.rows) marks[row] = b;
    const fewest = Math.ceil(minOverlap * size - 1e-9);
    for (const row of group.rows.slice(0, size - fewest + 1)) {
      const earlier = starting[row] ?? [];
      for (let at = earlier.length - 1; at >= 0; at--) {
        const a = earlier[at] ?? 0;
        const other = groups[a]?.rows ?? [];
        if (other.length < fewest) break;
        if (seen[a] === b) continue;
        seen[a] = b;
        const least = Math.max(minTogether, ((size + other.length) * minOverlap) / (1 + minOverlap) - 1e-9);
        const together = sharedWith(marks, b, other, least);
        if (together < least) continue;
        found.push({ a, b, together, overlap: together / (size + other.length - together), score: 0 });
      }
      earlier.push(b);
    }
  });
  return ranked(found, profiles, rows.length);
}

/** What nearly every test runs, or what runs with very much else, says little about any one partner. */
function ranked(found: Overlap[], profiles: Profile[], tests: number): Overlaps {
  const sidesOf = ({ a, b }: Overlap): Profile[] => [profiles[a] ?? [], profiles[b] ?? []].flat();
  for (const overlap of found) {
    const [one, other] = sidesOf(overlap);
    if (!one || !other || one === other) continue;
    one.partners += other.columns.length;
    other.partners += one.columns.length;
  }
  for (const it of found) {
    const rarity = 1 - it.together / (tests + 1);
    const crowd = 1 + Math.log2(Math.max(...sidesOf(it).map(({ partners }) => partners))) / 2;
    it.score = (it.overlap * rarity * (it.together / (it.together + HALF_EVIDENCE))) / crowd;
  }
  const overlaps: Overlap[] = [];
  let [kept, leftOut] = [0, 0];
  for (const it of found.sort((x, y) => y.score - x.score)) {
    const [one = 0, other = 0] = sidesOf(it).map(({ columns }) => columns.length);
    const pairs = it.a === it.b ? (one * (one - 1)) / 2 : one * other;
    if (kept + pairs > MOST_PAIRS) {
      leftOut += pairs;
    } else {
      kept += pairs;
      overlaps.push(it);
    }
  }
  return { profiles, overlaps, leftOut };
}
