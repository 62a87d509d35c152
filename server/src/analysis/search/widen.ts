/** Lets the best hits lend some of their score to what they certainly call, and to what certainly calls them. */
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { byScore, type Match } from './matches';

const LENDERS = 5;
/** A match gains up to this share of what it lacks of its lender's score. A helper's caller is more often the answer. */
const PULLS = { callers: 0.6, callees: 0.2 };
/** A symbol that matched nothing itself gets up to this share of its lender's score. */
const NEWCOMER_SHARE = 0.5;
/** A link with one of more neighbours than this says too little to list a symbol by. */
const MOST_NEIGHBOURS = 8;

function sidesOf({ graph }: Snapshot, symbol: GraphSymbol): { side: GraphSymbol[]; pull: number }[] {
  const callers = graph.edgesTo(symbol).flatMap((edge) => (edge.certain ? edge.from : []));
  const callees = graph
    .edgesFrom(symbol)
    .flatMap((edge) => (edge.certain && edge.kind === 'call' ? edge.to : []));
  const outermost = (inner: GraphSymbol): GraphSymbol => {
    const parent = graph.parentOf(inner);
    return parent?.callable ? outermost(parent) : inner;
  };
  // Tests call everything, so they are neither pulled up nor counted.
  const tells = (other: GraphSymbol) =>
    other.id !== symbol.id && other.kind !== 'module' && !graph.inTest(other);
  const sideOf = (all: GraphSymbol[]) => [...new Set(all.map(outermost))].filter(tells);
  return [
    { side: sideOf(callers), pull: PULLS.callers },
    { side: sideOf(callees), pull: PULLS.callees },
  ];
}

export function widened(snapshot: Snapshot, matches: readonly Match[]): Match[] {
  const own = new Map(matches.map((match) => [match.id, match]));
  const raised = new Map(own);
  for (const lender of matches.slice(0, LENDERS)) {
    const symbol = snapshot.graph.symbolById(lender.id);
    if (!symbol || symbol.kind === 'module') continue;
    for (const { side, pull } of sidesOf(snapshot, symbol)) {
      const closeness = 1 / Math.sqrt(side.length);
      for (const { id } of side) {
        const match = own.get(id);
        if (!match && side.length > MOST_NEIGHBOURS) continue;
        const offer = match
          ? { ...match, score: match.score + pull * closeness * (lender.score - match.score) }
          : { id, gist: '', via: lender.id, score: NEWCOMER_SHARE * closeness * lender.score };
        if (offer.score > (raised.get(id)?.score ?? 0)) raised.set(id, offer);
      }
    }
  }
  return [...raised.values()].sort(byScore);
}
