/** BM25F. It scans the entries for a question's few terms, so there is no inverted index to build or keep up. */
import type { Entry, Field } from './entries';
import { questionTerms } from './terms';

/** What a term counts for in each field, and the length in characters above which it counts for less. */
const FIELDS: readonly { field: Field; boost: number; usualLength: number }[] = [
  { field: 'name', boost: 3, usualLength: 14 },
  { field: 'description', boost: 1.5, usualLength: 80 },
  { field: 'place', boost: 0.7, usualLength: 30 },
  { field: 'signature', boost: 0.6, usualLength: 40 },
  { field: 'details', boost: 0.5, usualLength: 200 },
];
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.5;
/** For a word that only starts with the term, as `config` finds `configuration`. */
const PREFIX_SHARE = 0.4;
const SHORTEST_PREFIX = 3;
const MOST_TERMS = 64;

function frequency(entry: Entry, opening: string): number {
  let sum = 0;
  for (const { field, boost, usualLength } of FIELDS) {
    const text = entry[field];
    let found = 0;
    for (let at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, at + 1)) {
      if (text[at + opening.length] === ' ') found++;
      else if (opening.length > SHORTEST_PREFIX) found += PREFIX_SHARE;
    }
    if (found > 0) sum += (boost * found) / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * text.length) / usualLength);
  }
  return sum;
}

/** For each entry, from 0 to 1: how much of the question it holds, rare terms counting for more. */
export function wordScores(entries: readonly Entry[], question: string): Float32Array {
  const scores = new Float32Array(entries.length);
  let ideal = 0;
  for (const term of questionTerms(question).slice(0, MOST_TERMS)) {
    const frequencies = entries.map((entry) => frequency(entry, ` ${term}`));
    const holders = frequencies.reduce((sum, found) => sum + Number(found > 0), 0);
    const rarity = Math.log(1 + (entries.length - holders + 0.5) / (Math.max(1, holders) + 0.5));
    ideal += rarity;
    frequencies.forEach((found, at) => {
      if (found > 0) scores[at] = (scores[at] ?? 0) + (rarity * found) / (found + SATURATION);
    });
  }
  return ideal > 0 ? scores.map((score) => score / ideal) : scores;
}
