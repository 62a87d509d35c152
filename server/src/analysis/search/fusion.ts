/** From the two kinds of score to one list. */
import type { SearchMode } from '../../model/search';
import type { Entry } from './entries';
import { byScore, type Match } from './matches';

const WORDS_SHARE = 0.4;
/** Unrelated texts are about this alike. */
const LEAST_SIMILARITY = 0.2;
/** A match scores at least this share of the best one. */
const LEAST_SHARE_OF_BEST = 0.4;
/** Stands in for the similarity of an entry that has no vector, as a share of its word score. */
const PRESUMED_SIMILARITY = 0.8;

export interface Scores {
  words: Float32Array;
  /** Cosines; NaN for an entry with no vector. Absent in the mode `words`. */
  similarities?: Float32Array;
}

function scoreOf(mode: SearchMode, words: number, similarity: number): number {
  if (mode === 'words') return words;
  if (mode === 'semantic') return similarity >= LEAST_SIMILARITY ? similarity : 0;
  if (words === 0 && !(similarity >= LEAST_SIMILARITY)) return 0;
  const meaning = Number.isNaN(similarity) ? words * PRESUMED_SIMILARITY : Math.max(0, similarity);
  return WORDS_SHARE * words + (1 - WORDS_SHARE) * meaning;
}

/** The best first. */
export function matchesOf(
  entries: readonly Entry[],
  question: string,
  mode: SearchMode,
  scores: Scores,
): Match[] {
  const matches: Match[] = [];
  let best = 0;
  entries.forEach(({ id, gist, weight, spellings }, at) => {
    const found = scoreOf(mode, scores.words[at] ?? 0, scores.similarities?.[at] ?? NaN);
    const isNamed = mode !== 'semantic' && spellings.includes(question);
    const score = isNamed ? 0.9 + 0.1 * weight * found : weight * found;
    if (!isNamed) best = Math.max(best, score);
    if (score > 0) matches.push({ id, gist, score });
  });
  return matches.filter(({ score }) => score >= best * LEAST_SHARE_OF_BEST).sort(byScore);
}
