import type { SymbolKind } from '../../model/answer';
import { SymbolFlag, type GraphData } from '../../model/pages/explorer';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import type { Filter } from '../outcome';
import { filesInOrder, isInScope } from '../refs';

/** Below this, a large project's guesses by name outnumber all its other links. */
const USUAL_FLOOR = 0.05;

export function graphData(snapshot: Snapshot, filter: Filter, subject?: GraphSymbol): GraphData {
  const { graph, roots } = snapshot;
  const { scope, minConfidence } = filter;
  const all: GraphSymbol[] = [];
  const files: GraphData['files'] = [];
  const kinds: SymbolKind[] = [];
  const names: string[] = [];
  const symbols: number[] = [];
  for (const file of filesInOrder(snapshot)) {
    const kept = graph.symbolsIn(file.path).filter((symbol) => isInScope(snapshot, symbol, scope));
    if (kept.length === 0) continue;
    const root = roots.findIndex(({ path }) => path === file.root.path);
    files.push({ root, path: file.relativePath, symbols: kept.length });
    const places = new Map<GraphSymbol | undefined, number>(kept.map((symbol, at) => [symbol, at]));
    kept.forEach((symbol, at) => {
      const { kind, line, column } = symbol;
      const parent = places.get(graph.parentOf(symbol));

      if (!kinds.includes(kind)) kinds.push(kind);
      const flags =
        (graph.inTest(symbol) ? SymbolFlag.InTest : 0) | (symbol.callable ? SymbolFlag.Callable : 0);
      all.push(symbol);
      names.push(at === 0 ? '' : parent || kind === 'test' ? symbol.name : symbol.qualifiedName);
      symbols.push(kinds.indexOf(kind), parent ? at - parent : 0, line, column, flags);
    });
  }
  const floor = Math.min(USUAL_FLOOR, minConfidence);
  const number = all.findIndex(({ node }) => node === subject?.node);
  return {
    roots: roots.map(({ path, label }) => ({ path, label })),
    files,
    kinds,
    names,
    symbols,
    ...graph.usesAmong(all, floor),
    floor,
    minConfidence,
    hasTests: scope === 'all',
    ...(number >= 0 && { subject: number }),
  };
}
