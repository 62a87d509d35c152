import type { Doubt, Scope } from '../model/answer';
import type { SymbolsResult } from '../model/results';
import type { GraphSymbol, Snapshot, SourceFile } from '../model/snapshot';
import { namesRoute, routesNamed, tablesNamed } from './crossing-names';
import { filesNamed, tidyPath } from './files';
import { fileStem, nearMisses, ranked, symbolsOutcome } from './name-matches';
import { cannotTell, doubtIf, type Outcome, pageDoubts, pageOf, type Paging } from './outcome';
import { symbolsAt } from './position';
import { isInScope, isInTest, symbolRef, titleOf } from './refs';
import { count, shortened } from './words';

type LookupQuery = Paging & { scope: Scope };

const MOST_NEAR_MISSES = 10;
const MOST_RANKED_BY_USE = 20;
const PLACE = /^(.+?):(\d+)(?::(\d+))?$/;
const NAME_IN_FILE = /^([^#]+\.\w+)#(.+)$/;

const quoted = (text: string) => `"${shortened(text, 120)}"`;
const endsWithName = (dotted: string, name: string) => dotted === name || dotted.endsWith(`.${name}`);
const dottedPath = (path: string) => path.replace(/\.[^./]*$/, '').replaceAll('/', '.');

function modulesOf(snapshot: Snapshot, files: readonly SourceFile[]): GraphSymbol[] {
  return files.flatMap((file) => snapshot.graph.symbolById(file.path) ?? []);
}

/** Declarations come before test titles, and those before modules: a later kind matches only when no earlier one does. */
function matchingName(symbols: () => Iterable<GraphSymbol>, name: string, likely = symbols): GraphSymbol[] {
  const isNamed = (symbol: GraphSymbol) => symbol.name === name || endsWithName(symbol.qualifiedName, name);
  const named = [...likely()].filter(isNamed);
  const declarations = named.filter(({ kind }) => kind !== 'module' && kind !== 'test');
  if (declarations.length > 0) return declarations;
  const tests = named.filter(({ kind }) => kind === 'test');
  if (tests.length > 0) return tests;
  // As in `shop.cart.Cart.total`, which starts with the module.
  const afterModule = [...symbols()].filter(({ kind, path, qualifiedName }) =>
    endsWithName(kind === 'module' ? dottedPath(path) : `${dottedPath(path)}.${qualifiedName}`, name),
  );
  return afterModule.length > 0 ? afterModule : [...symbols()].filter(isNamed);
}

function matches(snapshot: Snapshot, text: string): { symbols: GraphSymbol[]; enclosing?: boolean } {
  const { graph } = snapshot;
  const byId = graph.symbolById(text);
  if (byId) return { symbols: [byId] };

  const [, path, line, column] = PLACE.exec(text) ?? [];
  const filesAtPlace = path ? filesNamed(snapshot, path) : [];
  if (filesAtPlace.length > 0) {
    const found = filesAtPlace.map((file) =>
      symbolsAt(snapshot, file.path, Number(line), column === undefined ? undefined : Number(column)),
    );
    return { symbols: found.flatMap((at) => at.symbols), enclosing: found.some((at) => at.enclosing) };
  }

  const [, holder, name] = NAME_IN_FILE.exec(text) ?? [];
  const holders = holder ? filesNamed(snapshot, holder) : [];
  if (name && holders.length > 0) {
    return { symbols: matchingName(() => holders.flatMap((file) => graph.symbolsIn(file.path)), name) };
  }

  const routes = routesNamed(graph, text);
  if (routes.length > 0) return { symbols: routes };

  const lastName = text.slice(text.lastIndexOf('.') + 1);
  const byName = matchingName(
    () => graph.symbols(),
    text,
    () => graph.symbolsEndingIn(lastName),
  );
  if (byName.length > 0) return { symbols: byName };
  const tables = tablesNamed(graph, text);
  return { symbols: tables.length > 0 ? tables : modulesOf(snapshot, filesNamed(snapshot, text)) };
}

/** The symbols that a `<symbol>` argument means exactly, the likeliest first. */
function lookUp(snapshot: Snapshot, text: string, scope: Scope): { symbols: GraphSymbol[]; doubts: Doubt[] } {
  const { symbols: all, enclosing = false } = matches(snapshot, text);
  const inScope = all.filter((symbol) => isInScope(snapshot, symbol, scope));
  const symbols = ranked(snapshot, inScope.length > 0 ? inScope : all, () => 0);
  const taken = symbols.map(titleOf).join(', ');
  const message = `No symbol is named at ${text}, so this is about ${taken}, which holds that place.`;
  return { symbols, doubts: doubtIf(enclosing, 'enclosing-symbol', message) };
}

/** Counting uses is slow for a name that hundreds share, so a long list keeps its order. */
function mostUsedFirst(snapshot: Snapshot, symbols: readonly GraphSymbol[]): readonly GraphSymbol[] {
  if (symbols.length > MOST_RANKED_BY_USE) return symbols;
  return ranked(snapshot, symbols, (symbol) =>
    isInTest(snapshot, symbol) ? 1 : -snapshot.graph.edgesTo(symbol).filter((edge) => edge.certain).length,
  );
}

export function ambiguous(
  snapshot: Snapshot,
  text: string,
  symbols: readonly GraphSymbol[],
  paging: Paging,
): Outcome<never> {
  const candidates = pageOf(mostUsedFirst(snapshot, symbols), paging, (symbol) =>
    symbolRef(snapshot, symbol),
  );
  const message = `${quoted(text)} matches ${count(symbols.length, 'symbol')}. Ask again with an id or a path:line.`;
  const doubts = [{ code: 'ambiguous', message }, ...pageDoubts(candidates, 'match', 'matches')];
  return { status: 'ambiguous', candidates, confidence: 0, doubts };
}

function notFound(snapshot: Snapshot, message: string, near: readonly GraphSymbol[]): Outcome<never> {
  const paging = { offset: 0, limit: MOST_NEAR_MISSES };
  const candidates = pageOf(near, paging, (symbol) => symbolRef(snapshot, symbol));
  return { status: 'not-found', candidates, confidence: 0, doubts: [{ code: 'not-found', message }] };
}

function fileNotFound(snapshot: Snapshot, path: string): Outcome<never> {
  const near = nearMisses(
    snapshot,
    modulesOf(snapshot, [...snapshot.files.values()]),
    fileStem(tidyPath(path)),
  );
  const causes =
    'It may be ignored, excluded, outside the root or in a language that Callscope does not read';
  return notFound(snapshot, `No indexed file is named ${quoted(path)}. ${causes}.`, near);
}

function skippedFile(file: SourceFile): Outcome<never> {
  return cannotTell('file-skipped', `${file.path} was skipped, so its symbols are unknown: ${file.skipped}.`);
}

function symbolNotFound(snapshot: Snapshot, text: string): Outcome<never> {
  const [, path, line] = PLACE.exec(text) ?? [];
  if (path) {
    const [file] = filesNamed(snapshot, path);
    if (!file) return fileNotFound(snapshot, path);
    return file.skipped ? skippedFile(file) : notFound(snapshot, `${file.path} has no line ${line}.`, []);
  }
  if (namesRoute(text))
    return notFound(
      snapshot,
      `No route is named ${quoted(text)}; \`routes\` lists them.`,
      routesNamed(snapshot.graph, text.replace(/^\w+\s+/, '')),
    );
  if (!text.includes('#') && /[/\\]/.test(text)) return fileNotFound(snapshot, text);
  const lastName = text.replace(/~\d+$|\(\)$/, '').replace(/^.*[.#:]/, '');
  const near = nearMisses(snapshot, snapshot.graph.symbols(), lastName);
  return notFound(snapshot, `No symbol is named ${quoted(text)}.`, near);
}

/** Runs `analyse` when `text` means exactly one symbol, and otherwise says why not. */
export function withSymbol<T>(
  snapshot: Snapshot,
  text: string,
  query: LookupQuery,
  analyse: (symbol: GraphSymbol) => Outcome<T>,
): Outcome<T> {
  const { symbols, doubts } = lookUp(snapshot, text, query.scope);
  const [symbol] = symbols;
  if (!symbol) return symbolNotFound(snapshot, text);
  if (symbols.length > 1) return ambiguous(snapshot, text, symbols, query);
  const file = snapshot.files.get(symbol.path);
  if (file?.skipped) return skippedFile(file);
  const outcome = analyse(symbol);
  return { ...outcome, doubts: [...doubts, ...outcome.doubts] };
}

/** Runs `analyse` when `path` means exactly one file that was read, and otherwise says why not. */
export function withFile<T>(
  snapshot: Snapshot,
  path: string,
  query: LookupQuery,
  analyse: (file: SourceFile) => Outcome<T>,
): Outcome<T> {
  const files = filesNamed(snapshot, path);
  const [file] = files;
  if (!file) return fileNotFound(snapshot, path);
  if (files.length > 1) return ambiguous(snapshot, path, modulesOf(snapshot, files), query);
  return file.skipped ? skippedFile(file) : analyse(file);
}

export function outline(snapshot: Snapshot, path: string, query: LookupQuery): Outcome<SymbolsResult> {
  return withFile(snapshot, path, query, (file) => {
    const declared = snapshot.graph.symbolsIn(file.path).filter((symbol) => symbol.kind !== 'module');
    return symbolsOutcome(snapshot, declared, query);
  });
}

export function onlySymbol(snapshot: Snapshot, text: string, scope: Scope): GraphSymbol | undefined {
  const { symbols } = lookUp(snapshot, text, scope);
  return symbols.length === 1 ? symbols[0] : undefined;
}
