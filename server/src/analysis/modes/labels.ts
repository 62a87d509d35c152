/** Names a feature by the words that are frequent in it and rare elsewhere. */
import { identifierWords } from '../identifier-words';

/** Words that say nothing of what code is about. */
const EMPTY_WORDS =
  'a an and are as at be by can cls constructor do does fn for from func get has have if impl in index init into is it ' +
  'its lib main mod new no not of on or self set should spec src such test tests that the this to was when with without';

/** A file's name is shared by all that is in it, and so says less than a function's. */
const FILE_WEIGHT = 0.3;
/** Members count by this power of their weight, so that a label speaks of those that are listed first. */
const LEAD = 4;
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

interface Word {
  text: string;
  stem: string;
  weight: number;
}

interface Tally {
  text: string;
  score: number;
  /** The weight with which each other stem comes right after it. */
  followers: Map<string, number>;
}

function wordsOf({ name, path = '' }: Named, empty: ReadonlySet<string>): Word[] {
  const file = path.slice(path.lastIndexOf('/') + 1).replace(/\.[^.]*$/, '');
  const words = new Map<string, Word>();
  for (const [source, weight] of [
    [name, 1],
    [file, FILE_WEIGHT],
  ] as const) {
    for (const text of identifierWords(source)) {
      const stem = stemOf(text);
      if (text.length > 1 && !/^\d/.test(text) && !empty.has(text) && !words.has(stem))
        words.set(stem, { text, stem, weight });
    }
  }
  return [...words.values()];
}

/** The words of some things, and how common each is among them. */
export class Vocabulary {
  private readonly words: Word[][];
  private readonly counts = new Map<string, number>();

  constructor(things: readonly Named[]) {
    const empty = new Set(EMPTY_WORDS.split(' '));
    this.words = things.map((thing) => wordsOf(thing, empty));
    for (const words of this.words)
      for (const { stem, weight } of words) this.counts.set(stem, (this.counts.get(stem) ?? 0) + weight);
  }

  /** By stem: its share of the members' weight, times the logarithm of how much rarer it is among all. */
  distinctiveIn(members: readonly Weighed[]): Map<string, Tally> {
    const whole = members.reduce((sum, { weight }) => sum + weight ** LEAD, 0);
    const tallies = new Map<string, Tally>();
    for (const member of members) {
      let before: Tally | undefined;
      for (const { text, stem, weight } of this.words[member.at] ?? []) {
        const tally = tallies.get(stem) ?? { text, score: 0, followers: new Map<string, number>() };
        const share = (weight * member.weight ** LEAD) / whole;
        tally.score += share;
        before?.followers.set(stem, (before.followers.get(stem) ?? 0) + share);
        tallies.set(stem, (before = tally));
      }
    }
    for (const [stem, tally] of tallies) {
      const usual = (this.counts.get(stem) ?? 0) / (this.words.length + 1);
      tally.score *= Math.max(0, Math.log(tally.score / usual));
    }
    return tallies;
  }
}

/** The words are the functions'. The tests' names, which say what the code is for, help to choose among them. */
export function labelFrom(
  ofFunctions: ReadonlyMap<string, Tally>,
  ofTests: ReadonlyMap<string, Tally>,
): string {
  const ranked = [...ofFunctions]
    .filter(([, { score }]) => score > 0)
    .map(([stem, tally]) => {
      const support = Math.min(tally.score, ofTests.get(stem)?.score ?? 0);
      return { ...tally, stem, score: tally.score + support };
    })
    .sort((a, b) => Math.round(1e6 * (b.score - a.score)));
  const least = LEAST_SHARE * (ranked[0]?.score ?? 0);
  // In the order that the code has them: `lazy file`, not `file lazy`.
  const phrase: typeof ranked = [];
  for (const word of ranked.filter(({ score }) => score >= least).slice(0, MOST_WORDS)) {
    const leads = word.followers.get(phrase[0]?.stem ?? '') ?? 0;
    if (leads > (phrase.at(-1)?.followers.get(word.stem) ?? 0)) phrase.unshift(word);
    else phrase.push(word);
  }
  return phrase.map(({ text }) => text).join(' ');
}
