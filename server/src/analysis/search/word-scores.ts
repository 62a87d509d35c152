/** BM25F. It scans the entries for a question's few terms, so there is no inverted index to build or keep up. */
import type { Entry, Field } from './entries';
import { contractionsIn, questionTerms, synonymsOf } from './terms';

/** What a term counts for in each field, and the length in characters above which it counts for less. */
const FIELDS: readonly { field: Field; boost: number; usualLength: number }[] = [
  { field: 'name', boost: 2, usualLength: 14 },
  { field: 'description', boost: 1.2, usualLength: 80 },
  { field: 'details', boost: 0.8, usualLength: 200 },
  { field: 'place', boost: 0.7, usualLength: 30 },
  { field: 'signature', boost: 0.6, usualLength: 40 },
];
const SATURATION = 0.9;
const LENGTH_EFFECT = 0.3;
/** For a word that only starts with the term, as a word does that is still being typed. */
const PREFIX_SHARE = 0.4;
const SHORTEST_PREFIX = 3;
const SYNONYM_SHARE = 0.7;
/** The most that a name gains by holding a contraction of the question. A common one gains little: it may be chance. */
const CONTRACTION_BONUS = 0.5;

function frequency(entry: Entry, opening: string, prefixShare: number): number {
  let sum = 0;
  for (const { field, boost, usualLength } of FIELDS) {
    const text = entry[field];
    let found = 0;
    for (let at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, at + 1))
      found += text[at + opening.length] === ' ' ? 1 : prefixShare;
    if (found > 0) sum += (boost * found) / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * text.length) / usualLength);
  }
  return sum;
}

const rarityOf = (holders: number, all: number): number =>
  Math.log(1 + (all - holders + 0.5) / (Math.max(1, holders) + 0.5));

/** How strongly each entry that holds the term does so, from 0 to 1, by its place in the list. */
function holdersOf(entries: readonly Entry[], term: string, prefixShare: number): Map<number, number> {
  const opening = ` ${term}`;
  const holders = new Map<number, number>();
  entries.forEach((entry, at) => {
    const found = frequency(entry, opening, prefixShare);
    if (found > 0) holders.set(at, found / (found + SATURATION));
  });
  return holders;
}

/** Adds what each entry gains by the term or its best synonym, and returns the most that one could. */
function addTerm(scores: Float32Array, entries: readonly Entry[], term: string): number {
  const own = holdersOf(entries, term, term.length >= SHORTEST_PREFIX ? PREFIX_SHARE : 0);
  const rarity = rarityOf(own.size, entries.length);
  const gains = new Map([...own].map(([at, strength]) => [at, strength * rarity]));
  for (const synonym of synonymsOf(term)) {
    const holders = holdersOf(entries, synonym, 0);
    const worth = SYNONYM_SHARE * Math.min(rarity, rarityOf(holders.size, entries.length));
    for (const [at, strength] of holders) gains.set(at, Math.max(gains.get(at) ?? 0, strength * worth));
  }
  for (const [at, gain] of gains) scores[at] = (scores[at] ?? 0) + gain;
  return rarity;
}

/** For each entry, from 0 to 1: how much of the question it holds, rare terms counting for more. */
export function wordScores(entries: readonly Entry[], question: string): Float32Array {
  const sums = new Float32Array(entries.length);
  const ideal = questionTerms(question).reduce((sum, term) => sum + addTerm(sums, entries, term), 0);
  const scores = ideal > 0 ? sums.map((sum) => sum / ideal) : sums;
  for (const contraction of contractionsIn(question)) {
    const holders: number[] = [];
    entries.forEach(({ name }, at) => name.includes(contraction) && holders.push(at));
    const bonus =
      CONTRACTION_BONUS * (rarityOf(holders.length, entries.length) / rarityOf(1, entries.length)) ** 2;
    for (const at of holders) scores[at] = Math.min(1, (scores[at] ?? 0) + bonus);
  }
  return scores;
}
