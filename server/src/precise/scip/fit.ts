/** Whether a document's occurrences fit a file's text. An index seldom holds that text, or a hash of it. */
import type { Document, Occurrence } from './decode';
import { isLocal, namesOf } from './symbols';

const WORD = /^[\p{ID_Continue}$]+$/u;
const isLetter = (character = ''): boolean => WORD.test(character);
/** Words that stand for a symbol without being its name, and what stands before a name that is given to it. */
const STAND_INS = /^(this|super|self|Self|cls|default|constructor|new|_)$/;
const BEFORE_ALIAS = /\b(import|require|use|using)\b|\bexport (type )?\{|\bas\s+$/;

/** In UTF-16 units. Negative when it is past the end, or inside a character. */
function columnIn(text: string, offset: number, encoding: number): number {
  if (encoding === 16 || !/[^\0-\x7f]/.test(text)) return offset <= text.length ? offset : -1;
  let [column, passed] = [0, 0];
  for (const character of text) {
    if (passed >= offset) break;
    passed += encoding === 8 ? Buffer.byteLength(character) : 1;
    column += character.length;
  }
  return passed === offset ? column : -1;
}

/** An edit moves some occurrence off its word, or off the line. */
function coversWholeWords(text: string | undefined, { start, end }: Occurrence): boolean {
  if (text === undefined || start < 0 || end < start) return false;
  const splitsWord = (at: number): boolean => isLetter(text[at - 1]) && isLetter(text[at]);
  return (
    start === end ||
    (!splitsWord(start) && !splitsWord(end) && text.slice(start, end).trim().length === end - start)
  );
}

/** An edit that moves nothing leaves some symbol under a name that is not its own. */
function spellsNames(lines: readonly string[], occurrences: readonly Occurrence[]): boolean {
  const wordAt = ({ line, start, end }: Occurrence): string => lines[line]?.slice(start, end) ?? '';
  const ownNames = new Map<string, string | undefined>();
  /** What the file itself defines or renames, which may hold anything. */
  const aliases = new Set<string>();
  for (const occurrence of occurrences) {
    const { symbol, isDefinition, line, start } = occurrence;
    if (isLocal(symbol) && isDefinition) ownNames.set(symbol, wordAt(occurrence));
    else if (!isLocal(symbol) && !ownNames.has(symbol)) ownNames.set(symbol, namesOf(symbol).at(-1));
    const isRenamed =
      wordAt(occurrence) !== ownNames.get(symbol) && BEFORE_ALIAS.test(lines[line]?.slice(0, start) ?? '');
    if (isRenamed || (isDefinition && !isLocal(symbol) && !symbol.endsWith('#') && !symbol.endsWith(').')))
      aliases.add(wordAt(occurrence));
  }
  const spelled = new Set<string>();
  const doubtful = occurrences.filter((occurrence) => {
    const [word, name] = [wordAt(occurrence), ownNames.get(occurrence.symbol)];
    if (word === name) spelled.add(`${occurrence.line} ${occurrence.start}`);
    // Some indexers let the number of another file's local stand for a member.
    if (isLocal(occurrence.symbol) && lines[occurrence.line]?.[occurrence.start - 1] === '.') return false;
    return name !== undefined && WORD.test(name) && word !== name && WORD.test(word) && !STAND_INS.test(word);
  });
  return doubtful.every((it) => spelled.has(`${it.line} ${it.start}`) || aliases.has(wordAt(it)));
}

/**
 * The occurrences with columns in UTF-16 units, or undefined when they do not fit. `known`: the text is known to be
 * the indexed one, so only the encoding is in question.
 */
export function fitted(
  document: Document,
  lines: readonly string[],
  known: boolean,
): Occurrence[] | undefined {
  const readings = (document.encoding ? [document.encoding] : [16, 8, 32]).map((encoding) =>
    document.occurrences.map((it) => ({
      ...it,
      start: columnIn(lines[it.line] ?? '', it.start, encoding),
      end: columnIn(lines[it.line] ?? '', it.end, encoding),
    })),
  );
  const placed = readings.filter((reading) => reading.every((it) => coversWholeWords(lines[it.line], it)));
  const spelled = placed.find((reading) => spellsNames(lines, reading));
  if (spelled ?? !known) return spelled;
  // Where the encodings disagree, the line holds more than ASCII, and is left out.
  const [first = []] = readings;
  return first.filter(
    (it, at) =>
      coversWholeWords(lines[it.line], it) && readings.every((other) => other[at]?.start === it.start),
  );
}
