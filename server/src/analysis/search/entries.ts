/** What search knows of a symbol. It depends on the symbol's own file alone, so an edit redoes one file. */
import type { SymbolKind } from '../../model/answer';
import type { GraphSymbol } from '../../model/snapshot';
import { identifierWords } from '../identifier-words';
import { headOf } from '../review/docs/parameter-changes';
import { descriptionIn, docLinesOf, firstSentence } from './prose';
import { isFiller, termText } from './terms';

export interface PlacedSymbol extends GraphSymbol {
  parentId: string | undefined;
  inTest: boolean;
}

export interface FileOutline {
  relativePath: string;
  generated: boolean;
  symbols: readonly PlacedSymbol[];
}

export type Field = 'name' | 'place' | 'signature' | 'description' | 'details';

/** Its fields are in the form of `termText`. */
export interface Entry extends Record<Field, string> {
  id: string;
  /** Its name as it is written, and after its container's. */
  spellings: readonly [string, string];
  inTest: boolean;
  /** From 0 to 1: how likely code of its sort is what somebody looks for. */
  weight: number;
  gist: string;
  /** What the model reads. Empty for what only `words` finds: plain fields and variables, and single tests. */
  summary: string;
}

const KIND_WEIGHTS: Partial<Record<SymbolKind, number>> = {
  interface: 0.9,
  module: 0.85,
  type: 0.85,
  variable: 0.85,
  constructor: 0.85,
  property: 0.8,
};
const ASIDE_WEIGHT = 0.7;
const NESTED_WEIGHT = 0.85;
const ALWAYS_SUMMARISED: readonly SymbolKind[] = ['module', 'class', 'interface', 'enum', 'route', 'table'];
const PLAIN_PATH_WORDS = new Set('src lib source main index init mod'.split(' '));
const KEYWORDS = new Set(
  (
    'const let var val def fn func function return else elif for self this cls new null nil none undefined true false ' +
    'void int str string bool boolean any async await public private static final import export try catch end not'
  ).split(' '),
);
const MOST = { descriptionWords: 40, contentWords: 14, detailWords: 300, lines: 400, lineLength: 300 };

const isTelling = (word: string): boolean => word.length > 1 && !isFiller(word) && !KEYWORDS.has(word);
const distinct = (text: string): string[] => [...new Set(identifierWords(text))].filter(isTelling);

/** The symbol's lines, without those of the members that have entries of their own. */
function ownText(lines: readonly string[], symbol: GraphSymbol, children: readonly GraphSymbol[]): string {
  if (!symbol.callable && symbol.kind !== 'test' && children.length > 0)
    return children.map(({ name }) => name).join(' ');
  return lines
    .slice(symbol.startLine - 1, Math.min(symbol.endLine, symbol.startLine + MOST.lines))
    .map((line) => line.slice(0, MOST.lineLength))
    .join('\n');
}

/** The words that the code uses most, in the order in which they first come. */
function mostUsed(code: string, said: ReadonlySet<string>): string[] {
  const counts = new Map<string, number>();
  for (const word of identifierWords(code))
    if (word.length > 2 && isTelling(word) && !said.has(word)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const ranked = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST.contentWords);
  const kept = new Set(ranked.map(([word]) => word));
  return [...counts.keys()].filter((word) => kept.has(word));
}

function summaryOf(name: string[], place: string[], description: string, code: string): string {
  const where = [...new Set(place)].filter((word) => !name.includes(word));
  const title = where.length > 0 ? `${name.join(' ')} (${where.join(' ')})` : name.join(' ');
  const told = description.split(' ').slice(0, MOST.descriptionWords);
  const said = new Set([...name, ...place, ...identifierWords(description)]);
  const used = told.length < MOST.contentWords ? mostUsed(code, said) : [];
  return `${title}: ${[...told, ...used].join(' ').trim()}`;
}

export function entriesOf(
  { relativePath, generated, symbols }: FileOutline,
  lines: readonly string[],
): Entry[] {
  const byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
  const members = new Map<string | undefined, PlacedSymbol[]>(symbols.map(({ id }) => [id, []]));
  for (const symbol of symbols) members.get(symbol.parentId)?.push(symbol);
  const steps = relativePath
    .replace(/\.[^./]*$/, '')
    .split('/')
    .filter((step) => !PLAIN_PATH_WORDS.has(step.replaceAll('_', '')));
  const pathWords = identifierWords(steps.slice(-2).join(' '));

  return symbols.flatMap((symbol): Entry[] => {
    const { id, kind, inTest, callable } = symbol;
    const parent = byId.get(symbol.parentId ?? '');
    // A wrapper and the function that it returns under the same name are one thing to a reader.
    if (parent?.callable && parent.name === symbol.name) return [];
    const isTopLevel = !parent || parent.kind === 'module';
    const isAside = inTest || generated;
    const name = identifierWords(kind === 'module' ? (steps.at(-1) ?? symbol.name) : symbol.name);
    const owner = identifierWords(
      kind === 'module' ? '' : symbol.qualifiedName.slice(0, -symbol.name.length),
    );
    const docLines = docLinesOf(lines, symbol);
    const description = descriptionIn(docLines);
    const code = ownText(lines, symbol, members.get(id) ?? []);
    const isDefinition = (callable && kind !== 'test') || ALWAYS_SUMMARISED.includes(kind);
    const isSubstantial = description !== '' || (isTopLevel && symbol.endLine > symbol.startLine + 1);
    const isSummarised = isAside ? isDefinition && isTopLevel : isDefinition || isSubstantial;
    const isNested = parent?.callable ?? false;
    return [
      {
        id,
        spellings: [symbol.name, symbol.qualifiedName],
        inTest,
        weight: (KIND_WEIGHTS[kind] ?? 1) * (isAside ? ASIDE_WEIGHT : 1) * (isNested ? NESTED_WEIGHT : 1),
        gist: firstSentence(description),
        summary: isSummarised ? summaryOf(name, [...owner, ...pathWords], description, code) : '',
        name: termText(name),
        place: termText(new Set([...owner, ...identifierWords(steps.join(' '))])),
        signature: termText(
          kind === 'module' || kind === 'test' ? [] : distinct(headOf(lines, symbol).text.slice(0, 1000)),
        ),
        description: termText(identifierWords(description).filter((word) => !isFiller(word))),
        details: termText(distinct(`${docLines.join(' ')} ${code}`).slice(0, MOST.detailWords)),
      },
    ];
  });
}
