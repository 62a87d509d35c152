/** Names a feature by the words that are frequent in it and rare elsewhere. */
import { identifierWords } from '../identifier-words';

/** Words that say nothing of what code is about. */
const EMPTY_WORDS =
  'a all an and are as at be by can cls constructor do does fn for from func get has have if impl in index init into is it ' +
  'its lib main mod new no non not of on only or self set should spec src such test tests that the this to was when with without';

/** A file's name is shared by all that is in it, and so says less than a function's. */
const FILE_WEIGHT = 0.3;
/** Likewise that of a class or a suite, except in a member whose own name says nothing, such as a constructor. */
const OWNER_WEIGHT = 0.4;
/** Members count by this power of their weight, so that a label speaks of those that are listed first. */
const LEAD = 4;
/** A word that this share of the tests have counts even when the code lacks it. */
const MOST_TESTS = 0.5;
/** Added to each word's share of all names, so that one function's odd word does not win by being rare. */
const RARE = 0.02;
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

/** As `progress` and `progressbar` do. */
const overlap = (a: string, b: string): boolean =>
  Math.min(a.length, b.length) > 3 && (a.startsWith(b) || b.startsWith(a));

interface Word {
  text: string;
  stem: string;
  weight: number;
}

interface Tally {
  text: string;
  /** Of the members' weight. */
  share: number;
  score: number;
  /** The weight with which each other stem comes right after it. */
  followers: Map<string, number>;
}

function wordsOf({ name, path = '' }: Named, empty: ReadonlySet<string>): Word[] {
  const file = path.slice(path.lastIndexOf('/') + 1).replace(/\.[^.]*$/, '');
  const words = new Map<string, Word>();
  const [, owner = '', own = name] = /^(.*)(?:\.|::| > )(.*)$/s.exec(name) ?? [];
  const isTelling = (text: string): boolean => text.length > 1 && !/^\d/.test(text) && !empty.has(text);
  const isNameless = /^__\w+__$/.test(own) || !identifierWords(own).some(isTelling);
  for (const [source, weight] of [
    [isNameless ? owner : own, 1],
    [isNameless ? own : owner, OWNER_WEIGHT],
    [file, FILE_WEIGHT],
  ] as const) {
    for (const text of identifierWords(source)) {
      const stem = stemOf(text);
      if (isTelling(text) && !words.has(stem)) words.set(stem, { text, stem, weight });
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
        const tally = tallies.get(stem) ?? { text, share: 0, score: 0, followers: new Map<string, number>() };
        const share = (weight * member.weight ** LEAD) / whole;
        tally.share += share;
        before?.followers.set(stem, (before.followers.get(stem) ?? 0) + share);
        tallies.set(stem, (before = tally));
      }
    }
    for (const [stem, tally] of tallies) {
      const usual = ((this.counts.get(stem) ?? 0) + RARE * this.words.length) / (this.words.length + 1);
      tally.score = tally.share * Math.max(0, Math.log(tally.share / usual));
    }
    return tallies;
  }
}

/** The tests' names say what the code is for, so their words count too, though never more than the code's best. */
export function labelFrom(
  ofFunctions: ReadonlyMap<string, Tally>,
  ofTests: ReadonlyMap<string, Tally>,
): string {
  const best = [...ofFunctions.values()].reduce((most, { score }) => Math.max(most, score), 0);
  const ranked = [...new Map([...ofTests, ...ofFunctions])]
    .map(([stem, tally]) => {
      const own = ofFunctions.get(stem)?.score ?? 0;
      const { score = 0, share = 0 } = ofTests.get(stem) ?? {};
      const most = share >= MOST_TESTS ? Math.max(own, 0.7 * best) : own;
      return { ...tally, stem, score: own + Math.min(most, score) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => Math.round(1e6 * (b.score - a.score)));
  const least = LEAST_SHARE * (ranked[0]?.score ?? 0);
  // In the order that the code has them: `lazy file`, not `file lazy`.
  const phrase: typeof ranked = [];
  for (const word of ranked) {
    if (phrase.length === MOST_WORDS || word.score < least) break;
    if (phrase.some(({ stem }) => overlap(stem, word.stem))) continue;
    const leads = word.followers.get(phrase[0]?.stem ?? '') ?? 0;
    if (leads > (phrase.at(-1)?.followers.get(word.stem) ?? 0)) phrase.unshift(word);
    else phrase.push(word);
  }
  return phrase.map(({ text }) => text).join(' ');
}
