/** Links the sections of a document to the symbols that they describe. */
import type { GraphSymbol } from '../../../model/snapshot';
import { closing, wordsIn } from './parameter-changes';
import type { Passage, Section } from './sections';

export interface Described {
  /** A constructor goes by its class's name. */
  name: string;
  /** The name of its class, if it is a member. */
  owner: string | undefined;
  symbol: GraphSymbol;
}

export interface Mention {
  line: number;
  column: number;
  passage: Passage;
  /** `qualified`: with its class or module; `distinct`: by a name that is no word; `word`: by one that is. */
  by: 'qualified' | 'distinct' | 'word';
  /** Whether a definition is shown, and not a use. */
  defines: boolean;
  /** What stands in brackets after it. */
  args: string[] | undefined;
}

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const DEFINES = /\b(?:def|fn|fun|func|function|class|interface|type|enum|struct|const|let|var|val)\s+$/;
const QUALIFIER = /(?:([\p{L}\p{N}_$]+)|[)\]]|^|\s)(?:\??\.|::|#|->)$/u;
const IMPORTS = /^\W*(?:import|from|use|using)\b/;
/** No more than this of a line is read on either side of a name. */
const REACH = 200;

/** Whether it is spelled as no word of a sentence is. */
export const isDistinct = (name: string): boolean =>
  /[\p{L}\p{N}]_+\p{L}|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|^_\p{L}/u.test(name);

const folded = (name: string): string => name.replaceAll('_', '').toLowerCase();

function argsAt(text: string, open: number): string[] | undefined {
  const end = text[open] === '(' ? closing(text, open) : undefined;
  if (end === undefined) return undefined;
  let inside = text
    .slice(open + 1, end - 1)
    .replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/g, '""')
    .replace(/(?:\/\/|#) .*/g, '');
  for (let before = ''; before !== inside;)
    [before, inside] = [inside, inside.replace(/[([{][^()[\]{}]*[)\]}]|(?<=\w)<[^<>]*>/g, '·')];
  return inside
    .split(',')
    .map((it) => it.trim())
    .filter(Boolean);
}

/** `before` and `after` are the rest of the name's line. Undefined when something else is meant. */
function mannerOf(
  it: Described,
  passage: Passage,
  before: string,
  after: string,
  namesOwner: () => boolean,
): Mention['by'] | undefined {
  const { name, owner, symbol } = it;
  // Part of a path, a flag or a hyphenated word.
  if (/[\w.][/\\]$|-$/.test(before) && !IMPORTS.test(before)) return undefined;
  if (/^(?:-\w|\/\w)/.test(after) || /:\/\/\S*$/.test(before)) return undefined;
  const [isQualified, qualifier] = QUALIFIER.exec(before) ?? [];
  const homes = owner === undefined ? symbol.path.replace(/\.\w+$/, '').split('/') : [owner];
  if (qualifier && homes.some((home) => folded(home) === folded(qualifier))) return 'qualified';
  const isCalled = after.startsWith('(');
  if (qualifier && /^\p{Lu}/u.test(qualifier)) return undefined;
  if (passage.kind === 'block') {
    // A string, a keyword argument or a key.
    if (/["']$/.test(before) || (/^(?:=(?!=)|\??:\s)/.test(after) && !isQualified)) return undefined;
    if (owner !== undefined && !isQualified && !isCalled) return undefined;
  }
  if (isDistinct(name)) {
    // Products are spelled like classes.
    const mayBeProse = /^\p{Lu}[^_]*$/u.test(name) && !isCalled && !passage.inHeading;
    return passage.kind === 'prose' && mayBeProse ? undefined : 'distinct';
  }
  if (owner === undefined ? isQualified : !namesOwner()) return undefined;
  const isWhole =
    passage.kind === 'span' && /^\s*(?:new |@|<|\w*[.#])?$/.test(before) && /^\s*(?:\/?>)?$/.test(after);
  if (passage.kind === 'prose')
    return isCalled && (passage.inHeading || after.startsWith('()')) ? 'word' : undefined;
  const isUsed = isCalled && (owner === undefined || passage.kind === 'span' || isQualified !== undefined);
  return isUsed || isWhole || (owner === undefined && IMPORTS.test(before) && !/["']/.test(before))
    ? 'word'
    : undefined;
}

/** `wanted` is by name. Each symbol's mentions come in the order of the text. */
export function mentionsIn<Subject extends Described>(
  section: Section,
  wanted: ReadonlyMap<string, readonly Subject[]>,
): Map<Subject, Mention[]> {
  const found = new Map<Subject, Mention[]>();
  let words: Set<string> | undefined;
  const names = (owner = ''): boolean =>
    (words ??= wordsIn(`${section.headings.join(' ')} ${section.text}`)).has(owner);
  for (const passage of section.passages) {
    let offset = 0;
    for (const [down, text] of passage.text.split('\n').entries()) {
      for (const { 0: word, index } of text.matchAll(WORD)) {
        for (const subject of wanted.get(word) ?? []) {
          const end = index + word.length;
          const [before, after] = [
            text.slice(Math.max(0, index - REACH), index),
            text.slice(end, end + REACH),
          ];
          const by = mannerOf(subject, passage, before, after, () => names(subject.owner));
          if (!by) continue;
          const place = { line: passage.line + down, column: index + (down === 0 ? passage.column : 1) };
          const mention = {
            ...place,
            passage,
            by,
            defines: DEFINES.test(before),
            args: argsAt(passage.text, offset + end),
          };
          found.set(subject, [...(found.get(subject) ?? []), mention]);
        }
      }
      offset += text.length + 1;
    }
  }
  return found;
}
