/** Pairs deleted files with the added ones that they became. Git does not, for a file that is not yet tracked. */

/** Comparing is quadratic. Past this many pairs, only equal texts and equal names are tried. */
const MOST_PAIRS = 40_000;
const LEAST_LIKENESS = 0.5;

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const line of a) if (b.has(line)) shared++;
  return shared / Math.max(a.size, b.size, 1);
}

/** Both take paths to texts. The result takes an added file's path to the path that it had. */
export function movesAmong(
  deleted: ReadonlyMap<string, string>,
  added: ReadonlyMap<string, string>,
): Map<string, string> {
  const described = (files: ReadonlyMap<string, string>) =>
    [...files].map(([path, text]) => ({
      path,
      text,
      name: nameOf(path),
      lines: new Set(
        text
          .split('\n')
          .map((line) => line.trim())
          .filter(Boolean),
      ),
    }));
  const triesAll = deleted.size * added.size <= MOST_PAIRS;
  const arrivals = described(added);
  const pairs = described(deleted).flatMap((from) =>
    arrivals.flatMap((to) => {
      const isNamesake = from.name === to.name;
      const score = triesAll || isNamesake || from.text === to.text ? likeness(from.lines, to.lines) : 0;
      return score >= LEAST_LIKENESS
        ? { from: from.path, to: to.path, score: score + Number(isNamesake) / 10 }
        : [];
    }),
  );
  const moves = new Map<string, string>();
  const taken = new Set<string>();
  for (const { from, to } of pairs.sort((a, b) => b.score - a.score)) {
    if (moves.has(to) || taken.has(from)) continue;
    moves.set(to, from);
    taken.add(from);
  }
  return moves;
}
