/** What has to go together with a dead symbol. */
import type { GraphSymbol, Snapshot } from '../model/snapshot';

/**
 * The symbols, with the dead code that uses them and would no longer compile. Undefined unless all of that is
 * certainly dead.
 */
export function withDeadUsers(
  { graph, liveness }: Snapshot,
  symbols: readonly GraphSymbol[],
): GraphSymbol[] | undefined {
  const certain = new Map(
    liveness.dead().flatMap((it) => (it.tier === 'certain' ? [[it.symbol.id, it.symbol]] : [])),
  );
  const findingAround = (symbol: GraphSymbol | undefined): GraphSymbol | undefined =>
    symbol && (certain.get(symbol.id) ?? findingAround(graph.parentOf(symbol)));
  if (symbols.some(({ id }) => !certain.has(id))) return undefined;
  const going = new Map(symbols.map((it) => [it.id, it]));
  for (const symbol of going.values()) {
    // A guess at a member of a dead class comes from code that means another class.
    for (const { from } of graph.edgesTo(symbol).filter((it) => it.certain)) {
      const user = findingAround(from);
      if (!user) return undefined;
      going.set(user.id, user);
    }
  }
  return [...going.values()];
}
