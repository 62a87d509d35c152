/** The two short texts that the model reads of a symbol. A body gives them only its remarks and its commonest words. */
import { identifierWords } from '../identifier-words';
import { firstSentence } from './prose';
import { isTelling } from './terms';
import { ABBREVIATIONS, COMMONPLACES } from './vocabulary';

export interface Subject {
  /** As it is written. */
  name: string;
  nameWords: readonly string[];
  /** The words of its container's name and of its path. */
  placeWords: readonly string[];
  description: string;
}

const MOST_PROSE_WORDS = 45;
/** An account with little prose is filled up to this length with the words of the code. */
const USUAL_WORDS = 25;
const FEWEST_CODE_WORDS = 8;

const REMARK = /(?:\/\/|#) (\p{L}.{12,})|"([^"\n]{12,})"|'([^'\n]{12,})'/gu;
const COMPOUND = /\b[A-Za-z]+(?:_|[a-z][A-Z])\w*/g;

const spelledOut = (words: readonly string[]): string =>
  words.map((word) => ABBREVIATIONS.get(word) ?? word).join(' ');

function titleOf({ nameWords, placeWords }: Subject): string {
  const where = [...new Set(placeWords)].filter((word) => !nameWords.includes(word));
  return where.length > 0 ? `${spelledOut(nameWords)} (${spelledOut(where)})` : spelledOut(nameWords);
}

/** Without the name that it may start with, and with the names in it as words. */
function plainDescription({ name, description }: Subject): string {
  const [first = ''] = description.split(' ', 1);
  const rest = first.replace(/^\W+|\(\)$/g, '') === name ? description.slice(first.length + 1) : description;
  return rest.slice(0, 1000).replace(COMPOUND, (compound) => identifierWords(compound).join(' '));
}

/** The comments and messages that are sentences. */
function remarksIn(code: string): string[] {
  const found = [...code.replace(/"""[^]*?"""/g, '').matchAll(REMARK)].map((match) =>
    (match[1] ?? match[2] ?? match[3] ?? '').trim(),
  );
  return found.filter((text) => /[a-z]{2} .*[a-z]{2} /.test(text) && !/lint|type:/.test(text));
}

/** In the order in which they first come. */
function commonestWords(text: string, said: ReadonlySet<string>, most: number): string[] {
  const counts = new Map<string, number>();
  for (const word of identifierWords(text)) {
    const isNews = word.length > 2 && isTelling(word) && !COMMONPLACES.has(word) && !said.has(word);
    if (isNews) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const kept = new Set(
    [...counts]
      .sort((a, b) => b[1] - a[1])
      .slice(0, most)
      .map(([word]) => word),
  );
  return [...counts.keys()].filter((word) => kept.has(word));
}

/** Its name, its place and its first sentence. */
export function headlineOf(subject: Subject): string {
  const sentence = firstSentence(plainDescription(subject));
  return sentence ? `${titleOf(subject)}: ${sentence}` : titleOf(subject);
}

/** Its name and place, more of its description, the remarks in `code`, and the commonest words of `rest`. */
export function accountOf(subject: Subject, code: string, rest: string): string {
  const prose = `${plainDescription(subject)} ${remarksIn(code).join('. ')}`
    .split(/\s+/)
    .filter(Boolean)
    .slice(0, MOST_PROSE_WORDS);
  const said = new Set([...subject.nameWords, ...subject.placeWords, ...identifierWords(prose.join(' '))]);
  const used = commonestWords(rest, said, Math.max(FEWEST_CODE_WORDS, USUAL_WORDS - prose.length));
  return `${titleOf(subject)}: ${[...prose, spelledOut(used)].join(' ').trim()}`;
}
