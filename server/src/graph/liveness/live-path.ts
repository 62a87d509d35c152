/** The surest, then shortest, chain from an entry point to a symbol. */
import { Reason } from '../../model/confidence';
import type { LinkedSymbol } from '../../model/linked';
import type { Edge } from '../../model/snapshot';
import { partOf, type Edges } from '../edges';
import type { Membership } from '../members';
import type { ImpliedSteps } from './implied-steps';

interface Chain {
  symbol: LinkedSymbol;
  confidence: number;
  /** From `symbol` to the goal. */
  steps: Edge[];
}

interface Search {
  edges: Edges;
  implied: ImpliedSteps;
  /** The symbols that a chain may pass through. */
  isLive(node: number): boolean;
  isEntry(symbol: LinkedSymbol): boolean;
}

function stepsInto({ edges, implied }: Search, symbol: LinkedSymbol, seenFans: Set<number>): Edge[] {
  const { table } = edges;
  const steps: Edge[] = [];
  const addSite = (siteRow: number, member: Membership | undefined): void => {
    if (edges.reason(siteRow) === Reason.Flow) return;
    const edge = edges.edge(siteRow, member);
    const owner = edges.owner(siteRow);
    // What decorates dead code, or initialises a dead class's field, is not alive for that.
    steps.push(owner.kind === 'variable' ? edge : { ...edge, from: owner });
  };
  for (const row of edges.rowsTo(symbol.node)) addSite(row, undefined);
  for (const member of edges.membershipsOf(symbol.node)) {
    if (seenFans.size === seenFans.add(member.fan).size) continue;
    for (const row of edges.rowsToFan(member.fan)) addSite(row, member);
  }
  for (const source of implied.sourcesOf(symbol.node)) steps.push(partOf(table.get(source), symbol));
  const base = implied.publicOverrides.get(symbol.node);
  if (base !== undefined) steps.push(partOf(table.get(base), symbol, Reason.Override));
  return steps;
}

export function chainTo(search: Search, goal: LinkedSymbol): Chain | undefined {
  const { table } = search.edges;
  const confidences = new Map([[goal.node, 1]]);
  let best: Chain | undefined;
  for (let frontier: Chain[] = [{ symbol: goal, confidence: 1, steps: [] }]; frontier.length > 0;) {
    const next = new Map<number, Chain>();
    const seenFans = new Set<number>();
    frontier.sort((a, b) => b.confidence - a.confidence || table.compare(a.symbol, b.symbol));
    for (const chain of frontier) {
      if (best && chain.confidence <= best.confidence) break;
      if (search.isEntry(chain.symbol)) {
        best = chain;
        break;
      }
      for (const step of stepsInto(search, chain.symbol, seenFans)) {
        const { node } = step.from;
        const confidence = chain.confidence * step.confidence;
        if (!search.isLive(node) || confidence <= (confidences.get(node) ?? -1)) continue;
        confidences.set(node, confidence);
        next.set(node, { symbol: table.get(node), confidence, steps: [step, ...chain.steps] });
      }
    }
    frontier = [...next.values()];
  }
  return best;
}
