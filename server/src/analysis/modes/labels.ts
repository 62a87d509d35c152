/** Names a feature by the words that are frequent in it and rare elsewhere. */
import { identifierWords } from '../identifier-words';

/** Words that say nothing of what code is about. */
const EMPTY_WORDS =
  'a an and are as at be by can cls constructor do does fn for from func get has have if impl in index init into is it ' +
  'its lib main mod new no not of on or self set should spec src test tests that the this to was when with without';

const MOST_WORDS = 3;
/** A word is left out when it scores less than this share of the best. */
const LEAST_SHARE = 0.3;

/** What a function or a test is called, and the file that it is in. */
export interface Named {
  name: string;
  path?: string;
}

export interface Weighed {
  at: number;
  weight: number;
}

/** Enough to take `option` and `options`, or `parse` and `parser`, for one word. */
const stemOf = (word: string): string =>
  word.replace(/(?<=...)(?:ies|y|(?<!s)s)$/, '').replace(/(?<=....)(?:ions?|ing|ers?|ed|e)$/, '');

/** The words of some things, and how common each is among them. */
export class Vocabulary {
  private readonly stems: string[][];
  private readonly counts = new Map<string, number>();
  private readonly words: string[][];

  constructor(things: readonly Named[]) {
    const empty = new Set(EMPTY_WORDS.split(' '));
    this.words = things.map(({ name, path = '' }) => {
      const file = path.slice(path.lastIndexOf('/') + 1).replace(/\.[^.]*$/, '');
      const all = identifierWords(`${name} ${file}`);
      const telling = all.filter((word) => word.length > 1 && !/^\d/.test(word) && !empty.has(word));
      return [...new Map(telling.map((word) => [stemOf(word), word])).values()];
    });
    this.stems = this.words.map((words) => words.map(stemOf));
    for (const stem of this.stems.flat()) this.counts.set(stem, (this.counts.get(stem) ?? 0) + 1);
  }

  /** By stem: its share of the members' weight, times how much rarer it is among all. */
  distinctiveIn(members: readonly Weighed[]): Map<string, { word: string; score: number }> {
    const whole = members.reduce((sum, { weight }) => sum + weight ** 2, 0);
    const found = new Map<string, { word: string; score: number }>();
    for (const { at, weight } of members) {
      for (const [place, stem] of (this.stems[at] ?? []).entries()) {
        const entry = found.get(stem) ?? { word: this.words[at]?.[place] ?? stem, score: 0 };
        entry.score += weight ** 2 / whole;
        found.set(stem, entry);
      }
    }
    for (const [stem, entry] of found) {
      const usual = (this.counts.get(stem) ?? 0) / (this.stems.length + 1);
      entry.score *= Math.max(0, Math.log(entry.score / usual));
    }
    return found;
  }
}

/** The words are the functions'. The tests' names, which say what the code is for, help to choose among them. */
export function labelFrom(
  ofFunctions: ReadonlyMap<string, { word: string; score: number }>,
  ofTests: ReadonlyMap<string, { score: number }>,
): string {
  const ranked = [...ofFunctions]
    .map(([stem, { word, score }]) => ({ word, score: score && score + (ofTests.get(stem)?.score ?? 0) / 2 }))
    .sort((a, b) => Math.round(1e6 * (b.score - a.score)));
  const least = LEAST_SHARE * (ranked[0]?.score ?? 0);
  return ranked
    .filter(({ score }) => score > 0 && score >= least)
    .slice(0, MOST_WORDS)
    .map(({ word }) => word)
    .join(' ');
}
