/** From the two kinds of score to one list. */
import type { SearchMode } from '../../model/search';
import type { Entry } from './entries';
import { byScore, type Match } from './matches';

const WORDS_SHARE = 0.4;
/** Unrelated texts are about this alike. */
const LEAST_SIMILARITY = 0.2;
/** A match scores at least this share of the best one. */
const LEAST_SHARE_OF_BEST = 0.35;
/** Stands in for the similarity of an entry that has no vector, as a share of its word score. */
const PRESUMED_SIMILARITY = 0.8;
/** Below this score a handicap shrinks in step, so that it never takes all. */
const FULLY_HANDICAPPED = 0.45;
/** How many of the best matches lend their meaning to the question, which knows none of the project's own terms. */
const EXAMPLES = 3;

/** Each entry's cosine with the question, drawn towards the examples. NaN for an entry that has no vector. */
export type Similarities = (examples: readonly Entry[]) => Float32Array;

export interface Ranked {
  /** The best first. */
  matches: Match[];
  /** The best score that the question earns unaided. */
  strength: number;
}

function fused(mode: SearchMode, words: number, similarity: number): number {
  if (mode !== 'hybrid') return mode === 'words' ? words : similarity;
  const meaning = Number.isNaN(similarity) ? words * PRESUMED_SIMILARITY : Math.max(0, similarity);
  return WORDS_SHARE * words + (1 - WORDS_SHARE) * meaning;
}

export function handicapped(score: number, { handicap }: Entry): number {
  return score - handicap * Math.min(1, score / FULLY_HANDICAPPED);
}

/** `similarities` is absent in the mode `words`. */
export function ranked(
  entries: readonly Entry[],
  question: { text: string; mode: SearchMode },
  words: Float32Array,
  similarities?: Similarities,
): Ranked {
  const { text, mode } = question;
  const unaided = similarities?.([]);
  const isNamed = (entry: Entry): boolean => mode !== 'semantic' && entry.spellings.includes(text);
  const isMatch = (at: number): boolean =>
    (mode !== 'semantic' && (words[at] ?? 0) > 0) || (unaided?.[at] ?? 0) >= LEAST_SIMILARITY;
  const candidates = entries.flatMap((entry, at) => (isMatch(at) || isNamed(entry) ? { entry, at } : []));
  const scoredBy = (cosines: Float32Array | undefined) =>
    candidates
      .map(({ entry, at }) => {
        const earned = handicapped(fused(mode, words[at] ?? 0, cosines?.[at] ?? NaN), entry);
        const score = isNamed(entry) ? 1 - entry.handicap / 4 : Math.min(earned, 0.9);
        return { id: entry.id, gist: entry.gist, score, entry };
      })
      .sort(byScore);

  const first = scoredBy(unaided);
  const final = similarities
    ? scoredBy(similarities(first.slice(0, EXAMPLES).map(({ entry }) => entry)))
    : first;
  const least = LEAST_SHARE_OF_BEST * (final.find(({ entry }) => !isNamed(entry))?.score ?? 0);
  const matches = new Map<string, Match>();
  for (const { id, gist, score } of final)
    if (score >= least && !matches.has(id)) matches.set(id, { id, gist, score });
  return { matches: [...matches.values()], strength: first[0]?.score ?? 0 };
}
