/** Text as the terms that `words` compares. */
// @ts-expect-error The package is an ES module, which the build bundles like any other.
import { stemmer } from 'stemmer';
import { identifierWords } from '../identifier-words';

const FILLERS = new Set(
  (
    'a an the of to in on at by as and or is are be been was were it its this that these those there with for from ' +
    'into i me my we our you your they them their so than do does did has have had can could should would will may ' +
    'how what which who where when why whether while if but some'
  ).split(' '),
);

/** Scripts that put no space between words, and are compared by pairs of letters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const MOST_REMEMBERED = 200_000;

const known = new Map<string, string>();

function termOf(word: string): string {
  let term = known.get(word);
  if (term === undefined) {
    if (known.size >= MOST_REMEMBERED) known.clear();
    term = UNSPACED.test(word) ? pairsIn(word) : stemmer(word);
    known.set(word, term);
  }
  return term;
}

function pairsIn(word: string): string {
  const letters = Array.from(word);
  return letters.length < 2
    ? word
    : letters
        .slice(1)
        .map((letter, at) => `${letters[at]}${letter}`)
        .join(' ');
}

export const isFiller = (word: string): boolean => FILLERS.has(word);

/** Each term has a space on both sides, so that finding one is finding a substring. */
export function termText(words: Iterable<string>): string {
  return ` ${Array.from(words, termOf).join(' ')} `;
}

/** Fillers count only in a question that has nothing else. */
export function questionTerms(text: string): string[] {
  const words = identifierWords(text);
  const telling = words.filter((word) => !isFiller(word));
  const terms = termText(telling.length > 0 ? telling : words).split(' ');
  return [...new Set(terms)].filter(Boolean);
}
