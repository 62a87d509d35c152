/** The files that nearly always change with one of a change's files, and are not among them. */
import { changesWithEverything, isChangelog, type Partner, type Partners } from './partners';

export interface Missing {
  /** Paths from the root: the file that changed, and the one that did not. */
  file: string;
  companion: string;
  together: number;
  of: number;
  confidence: number;
}

const LEAST_SUPPORT = 3;
const LEAST_SHARE = 0.6;
const LEAST_RECENT_SHARE = 0.6;
/** How many times likelier the companion must be to change with the file than without it. */
const LEAST_LIFT = 2.5;
/** The counts that the finding quotes must bear it out too. */
const LEAST_PLAIN_SHARE = 2 / 3;

const isHabit = (it: Partner): boolean =>
  it.support >= LEAST_SUPPORT &&
  it.recentShare >= LEAST_RECENT_SHARE &&
  it.share >= LEAST_LIFT * it.background &&
  !changesWithEverything(it);

/** The surest first, and each companion once. `isWanting` tells a file that is still there, and unchanged. */
export function missingCompanions(
  partners: Partners,
  changed: readonly string[],
  isWanting: (file: string) => boolean,
): Missing[] {
  const all = changed.flatMap((file) =>
    [...partners.of(file, LEAST_SHARE)].flatMap(([companion, partner]) => {
      if (!isHabit(partner) || isChangelog(companion) || !isWanting(companion)) return [];
      const { together, of } = partners.history.counts(file, companion);
      return together / of >= LEAST_PLAIN_SHARE
        ? { file, companion, together, of, confidence: partner.share }
        : [];
    }),
  );
  const seen = new Set<string>();
  return all
    .sort((a, b) => b.confidence - a.confidence)
    .filter(({ companion }) => !seen.has(companion) && seen.add(companion));
}
