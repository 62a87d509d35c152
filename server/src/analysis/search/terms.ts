/** Text as the terms that `words` compares. */
// @ts-expect-error The package is an ES module, which the build bundles like any other.
import { stemmer } from 'stemmer';
import { identifierWords } from '../identifier-words';
import { ABBREVIATIONS, FILLERS, KEYWORDS, NEAR_SYNONYMS } from './vocabulary';

/** Scripts that put no space between words, and are compared by pairs of letters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const MOST_REMEMBERED = 200_000;
/** In a longer question, some initials would match by chance. */
const MOST_CONTRACTED_WORDS = 16;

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

export const isTelling = (word: string): boolean =>
  word.length > 1 && !FILLERS.has(word) && !KEYWORDS.has(word);

/** Each term has a space on both sides, so that finding one is finding a substring. */
export function termText(words: Iterable<string>): string {
  return ` ${Array.from(words, termOf).join(' ')} `;
}

/** Fillers count only in a question that has nothing else. */
export function questionTerms(text: string): string[] {
  const words = identifierWords(text);
  const telling = words.filter((word) => !FILLERS.has(word));
  const terms = termText(telling.length > 0 ? telling : words).split(' ');
  return [...new Set(terms)].filter(Boolean);
}

const SYNONYMS = [...NEAR_SYNONYMS, ...ABBREVIATIONS].map((group) => group.map(termOf));

export function synonymsOf(term: string): string[] {
  return [...new Set(SYNONYMS.filter((group) => group.includes(term)).flat())].filter(
    (other) => other !== term,
  );
}

/** Two words in a row as one, and the initials of three or four: `server sent events` may be `sse`. As `termText`. */
export function contractionsIn(text: string): Set<string> {
  const words = identifierWords(text).slice(0, MOST_CONTRACTED_WORDS);
  const found = words.flatMap((_, at) =>
    [2, 3, 4]
      .filter((length) => at + length <= words.length)
      .map((length) => words.slice(at, at + length))
      .filter((run) => !run.some((word) => FILLERS.has(word)))
      .map((run) => run.map((word) => (run.length > 2 ? word[0] : word)).join('')),
  );
  return new Set(found.map((word) => termText([word])));
}
