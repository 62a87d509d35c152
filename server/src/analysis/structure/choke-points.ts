/** Ranks functions by the chains of calls through them, so that one busy chain does not fill the list. */
import type { GraphSymbol } from '../../model/snapshot';
import type { Usage } from './usage';

/** Any function that is called and calls lies on one chain. */
const LEAST_CHAINS = 2;
/** Only the first are compared, since each costs two searches of the graph. */
const MOST_COMPARED = 150;
const ALIKE = { reach: 0.75, chains: 0.5 };
/** How much the chains of a function count for when a neighbour already stands for them. */
const ECHO = 0.25;

export interface Choke {
  symbol: GraphSymbol;
  chains: number;
  sameChainAs?: GraphSymbol;
}

export interface Reach {
  upstream: number;
  downstream: number;
}

function sizeOfReach(start: GraphSymbol, next: ReadonlyMap<GraphSymbol, ReadonlySet<GraphSymbol>>): number {
  const seen = new Set([start]);
  for (const symbol of seen) for (const other of next.get(symbol) ?? []) seen.add(other);
  return seen.size - 1;
}

export const reachOf = (symbol: GraphSymbol, { callers, callees }: Usage): Reach => ({
  upstream: sizeOfReach(symbol, callers),
  downstream: sizeOfReach(symbol, callees),
});

/** Of two neighbours, one reaches all that the other does. So reaches of a like size are nearly the same. */
const isAlike = (a: number, b: number): boolean => Math.min(a, b) + 1 >= ALIKE.reach * Math.max(a, b);

export function rankedChokes(all: readonly Choke[], usage: Usage): Choke[] {
  const busiest = all.filter(({ chains }) => chains >= LEAST_CHAINS).sort((a, b) => b.chains - a.chains);
  const calls = (a: Choke, b: Choke): boolean => usage.callees.get(a.symbol)?.has(b.symbol) ?? false;
  const compared: (Choke & Reach)[] = [];
  for (const choke of busiest.slice(0, MOST_COMPARED)) {
    const reach = reachOf(choke.symbol, usage);
    const neighbour = compared.find(
      (it) =>
        (calls(it, choke) || calls(choke, it)) &&
        choke.chains >= ALIKE.chains * it.chains &&
        isAlike(it.upstream, reach.upstream) &&
        isAlike(it.downstream, reach.downstream),
    );
    compared.push({ ...choke, ...reach, sameChainAs: neighbour?.sameChainAs ?? neighbour?.symbol });
  }
  const worth = ({ chains, sameChainAs }: Choke): number => (sameChainAs ? ECHO * chains : chains);
  return [...compared, ...busiest.slice(MOST_COMPARED)].sort((a, b) => worth(b) - worth(a));
}
