/** What search knows of a symbol. It depends on one file's text alone, so an edit redoes one file. */
import type { SymbolKind } from '../../model/answer';
import type { GraphSymbol } from '../../model/snapshot';
import { identifierWords } from '../identifier-words';
import { headOf } from '../review/docs/parameter-changes';
import { descriptionIn, docLinesOf, firstSentence } from './prose';
import { accountOf, headlineOf } from './summaries';
import { isTelling, termText } from './terms';
import { FILLERS } from './vocabulary';

export interface PlacedSymbol extends GraphSymbol {
  parentId: string | undefined;
  inTest: boolean;
  /** The place is that of its prototype, which counts only for its documentation. */
  isPrototype?: true;
}

export interface FileOutline {
  relativePath: string;
  generated: boolean;
  symbols: readonly PlacedSymbol[];
}

export type Field = 'name' | 'place' | 'signature' | 'description' | 'details';

/** Its fields are in the form of `termText`. A symbol with a documented prototype has two. */
export interface Entry extends Record<Field, string> {
  id: string;
  /** Its name as it is written, and after its container's. */
  spellings: readonly [string, string];
  inTest: boolean;
  /** Taken off its score, since code of its sort is less often what somebody looks for. */
  handicap: number;
  gist: string;
  /** What the model reads: a headline, and perhaps an account. None for what is found by words alone. */
  summaries: string[];
}

const HANDICAPS = {
  testOrGenerated: 0.13,
  sideline: 0.09,
  notCode: 0.09,
  nested: 0.07,
  constructor: 0.06,
  short: 0.06,
};
/** A symbol of this many lines has no handicap for being short. */
const AMPLE_LINES = 60;
const SIDELINE =
  /(?:^|\/)(?:examples?|samples?|demos?|bench(?:es|marks?)?|docs|scripts|perf(?:[-_]\w+)?|migrations)\//;
const DEFINITIONS: readonly SymbolKind[] = ['module', 'class', 'interface', 'enum', 'route', 'table'];
const PLAIN_STEPS = new Set(['src', 'lib', 'source', 'main', 'index', 'init', 'mod']);
const MOST = { detailWords: 300, lines: 400, lineLength: 300, signatureLength: 1000 };

const distinct = (text: string): string[] => [...new Set(identifierWords(text))].filter(isTelling);
const lengthOf = ({ startLine, endLine }: GraphSymbol): number => endLine - startLine + 1;

function handicapOf(symbol: PlacedSymbol, parent: GraphSymbol | undefined, file: FileOutline): number {
  const { kind } = symbol;
  // A long value at the top of a file is mostly code that is wrapped in a call, such as a store or a component.
  const isWrapped = kind === 'variable' && parent?.kind === 'module' && lengthOf(symbol) > 10;
  const isCode = symbol.callable || kind === 'class' || kind === 'route' || isWrapped;
  const lines = symbol.isPrototype ? AMPLE_LINES / 4 : Math.min(lengthOf(symbol), AMPLE_LINES);
  const handicap =
    HANDICAPS.testOrGenerated * Number(symbol.inTest || file.generated) +
    HANDICAPS.sideline * Number(!symbol.inTest && SIDELINE.test(file.relativePath)) +
    HANDICAPS.notCode * Number(!isCode) +
    HANDICAPS.nested * Number(parent?.callable ?? false) +
    HANDICAPS.constructor * Number(kind === 'constructor') +
    HANDICAPS.short * (1 - Math.log(lines) / Math.log(AMPLE_LINES));
  return Math.round(handicap * 1000) / 1000;
}

/** A comment that opens a file may be that of its first symbol. */
function fileDocLines(lines: readonly string[], file: GraphSymbol, first: GraphSymbol | undefined): string[] {
  const opening = docLinesOf(lines, file);
  const isBorrowed =
    first &&
    lines[first.startLine - 2]?.trim() &&
    descriptionIn(docLinesOf(lines, first)) === descriptionIn(opening);
  return isBorrowed ? [] : opening;
}

function codeOf(lines: readonly string[], { startLine, endLine }: GraphSymbol): string {
  return lines
    .slice(startLine - 1, Math.min(endLine, startLine + MOST.lines))
    .map((line) => line.slice(0, MOST.lineLength))
    .join('\n');
}

/** Plain fields and variables say all in their names. Tests are many, so only their files and helpers are embedded. */
function isSummarised(
  symbol: PlacedSymbol,
  isAside: boolean,
  isTopLevel: boolean,
  isDocumented: boolean,
): boolean {
  const isDefinition = (symbol.callable && symbol.kind !== 'test') || DEFINITIONS.includes(symbol.kind);
  if (isAside) return isDefinition && isTopLevel;
  return isDefinition || isDocumented || (isTopLevel && lengthOf(symbol) > 2);
}

export function entriesOf(file: FileOutline, lines: readonly string[]): Entry[] {
  const { relativePath, generated, symbols } = file;
  const byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
  const members = new Map<string | undefined, string[]>(symbols.map(({ id }) => [id, []]));
  for (const { parentId, name } of symbols) members.get(parentId)?.push(name);
  const steps = relativePath
    .replace(/\.[^./]*$/, '')
    .split('/')
    .filter((step) => !PLAIN_STEPS.has(step.replaceAll('_', '')));
  const [pathWords, nearPathWords] = [
    identifierWords(steps.join(' ')),
    identifierWords(steps.slice(-2).join(' ')),
  ];

  return symbols.flatMap((symbol): Entry[] => {
    const { id, name, qualifiedName, kind, inTest } = symbol;
    const parent = byId.get(symbol.parentId ?? '');
    // A wrapper and the function that it returns under the same name are one thing to a reader.
    if (parent?.callable && parent.name === name) return [];
    const docLines = kind === 'module' ? fileDocLines(lines, symbol, symbols[1]) : docLinesOf(lines, symbol);
    const description = descriptionIn(docLines);
    if (symbol.isPrototype && description === '') return [];

    const isFile = kind === 'module';
    const nameWords = identifierWords(isFile ? (steps.at(-1) ?? name) : name);
    const ownerWords = identifierWords(isFile ? '' : qualifiedName.slice(0, -name.length));
    const code = codeOf(lines, symbol);
    // A container is known by its members' names, since their lines have entries of their own.
    const memberNames = symbol.callable || kind === 'test' ? [] : (members.get(id) ?? []);
    const details = `${docLines.join(' ')} ${memberNames.length > 0 ? memberNames.join(' ') : code}`;
    const signature = isFile || kind === 'test' ? '' : headOf(lines, symbol).text;
    const subject = { name, nameWords, placeWords: [...ownerWords, ...nearPathWords], description };
    const isAside = inTest || generated;
    const summaries = isSummarised(symbol, isAside, !parent || parent.kind === 'module', description !== '')
      ? [headlineOf(subject), ...(isAside && !isFile ? [] : [accountOf(subject, code, details)])]
      : [];
    return [
      {
        id,
        spellings: [name, qualifiedName],
        inTest,
        handicap: handicapOf(symbol, parent, file),
        gist: firstSentence(description),
        summaries,
        name: termText(nameWords),
        place: termText(new Set([...ownerWords, ...pathWords])),
        signature: termText(distinct(signature.slice(0, MOST.signatureLength))),
        description: termText(identifierWords(description).filter((word) => !FILLERS.has(word))),
        details: termText(distinct(details).slice(0, MOST.detailWords)),
      },
    ];
  });
}
