import { diffChars } from 'diff';
import type { Scope, SymbolKind } from '../model/answer';
import type { SymbolsResult } from '../model/results';
import type { GraphSymbol, Snapshot } from '../model/snapshot';
import { type Outcome, pageDoubts, pageOf, type Paging } from './outcome';
import { bySource, fileOf, isInScope, isInTest, symbolRef } from './refs';

const KIND_RANK = new Map<SymbolKind, number>([
  ['type', 1],
  ['variable', 1],
  ['property', 2],
  ['module', 3],
  ['test', 4],
]);

/** The symbols that have a distance: nearest first, then production code, then what can be called. */
export function ranked(
  snapshot: Snapshot,
  symbols: Iterable<GraphSymbol>,
  distanceOf: (symbol: GraphSymbol) => number | undefined,
): GraphSymbol[] {
  const scored = [];
  for (const symbol of symbols) {
    const distance = distanceOf(symbol);
    if (distance === undefined) continue;
    const aside = isInTest(snapshot, symbol) || fileOf(snapshot, symbol.path).role.generated;
    scored.push({ symbol, distance, rank: (aside ? 10 : 0) + (KIND_RANK.get(symbol.kind) ?? 0) });
  }
  return scored
    .sort((a, b) => a.distance - b.distance || a.rank - b.rank || bySource(a.symbol, b.symbol))
    .map(({ symbol }) => symbol);
}

function matchDistance(symbol: GraphSymbol, text: string, lowerText: string): number | undefined {
  const name = symbol.name.toLowerCase();
  const whole = (symbol.kind === 'module' ? symbol.path : symbol.qualifiedName).toLowerCase();
  if (!name.includes(lowerText) && !whole.includes(lowerText)) return undefined;
  // A test's title is prose, which mentions many names in passing.
  if (symbol.kind === 'test') return 5;
  if (symbol.name === text || symbol.qualifiedName === text) return 0;
  if (name === lowerText || whole === lowerText) return 1;
  if (name.startsWith(lowerText)) return 2;
  return name.includes(lowerText) ? 3 : 4;
}

export function symbolsOutcome(
  snapshot: Snapshot,
  found: readonly GraphSymbol[],
  query: Paging & { scope: Scope },
): Outcome<SymbolsResult> {
  const inScope = found.filter((symbol) => isInScope(snapshot, symbol, query.scope));
  const symbols = pageOf(inScope, query, (symbol) => symbolRef(snapshot, symbol));
  return { status: 'ok', result: { symbols }, confidence: 1, doubts: pageDoubts(symbols, 'symbol') };
}

export function symbolsContaining(snapshot: Snapshot, text: string): GraphSymbol[] {
  const lowerText = text.toLowerCase();
  return ranked(snapshot, snapshot.graph.symbols(), (symbol) => matchDistance(symbol, text, lowerText));
}

/** Counts letters added and removed, so one wrong letter or one swap costs 2. */
function spellingDistance(name: string, typed: string): number | undefined {
  if (name === typed) return 0;
  const most = Math.min(4, Math.floor(typed.length / 2));
  const changes =
    Math.abs(name.length - typed.length) <= most && diffChars(name, typed, { maxEditLength: most });
  if (changes) return changes.reduce((sum, part) => sum + (part.added || part.removed ? part.count : 0), 0);
  return typed.length >= 3 && name.includes(typed) ? 5 : undefined;
}

/** The symbols whose name looks like `name`, and nearly as much as the likest does. */
export function nearMisses(snapshot: Snapshot, symbols: Iterable<GraphSymbol>, name: string): GraphSymbol[] {
  const typed = name.toLowerCase();
  const known = new Map<string, number | undefined>();
  const distanceOf = (symbol: GraphSymbol) => {
    if (symbol.kind === 'test') return undefined;
    const own = symbol.kind === 'module' ? fileStem(symbol.path) : symbol.name;
    if (!known.has(own)) known.set(own, spellingDistance(own.toLowerCase(), typed));
    return known.get(own);
  };
  const near = ranked(snapshot, symbols, distanceOf);
  const least = (near[0] && distanceOf(near[0])) ?? 0;
  return near.filter((symbol) => (distanceOf(symbol) ?? 0) <= least + 1);
}

export function fileStem(path: string): string {
  return path.replace(/^.*\/|\.[^./]*$/g, '');
}
