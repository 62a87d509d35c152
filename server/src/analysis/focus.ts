/** The names under which symbols are called, so that a language server is asked about those calls alone. */
import type { GraphSymbol, Snapshot } from '../model/snapshot';
import { dependents, type Reach } from './impact';

export function calledAs({ graph }: Snapshot, symbol: GraphSymbol): string[] {
  if (['module', 'test', 'route', 'table'].includes(symbol.kind)) return [];
  const owner = symbol.kind === 'constructor' ? graph.parentOf(symbol) : undefined;
  return owner ? [symbol.name, owner.name] : [symbol.name];
}

function withMembers({ graph }: Snapshot, subject: GraphSymbol): GraphSymbol[] {
  const within = ({ startLine, endLine }: GraphSymbol) =>
    subject.startLine <= startLine && endLine <= subject.endLine;
  return subject.callable ? [subject] : graph.symbolsIn(subject.path).filter(within);
}

/** The names whose calls decide what depends on `subject`. Settling them can bring more into reach. */
export function impactFrontier(snapshot: Snapshot, subject: GraphSymbol, reach: Reach): string[] {
  const inner = dependents(snapshot, subject, reach).filter(({ depth }) => depth < (reach.depth ?? Infinity));
  const symbols = [...withMembers(snapshot, subject), ...inner.map(({ symbol }) => symbol)];
  return [...new Set(symbols.flatMap((symbol) => calledAs(snapshot, symbol)))];
}
