/** The surest, then shortest, chain from an entry point to a symbol. */
import { Reason } from '../../model/confidence';
import type { LinkedSymbol } from '../../model/linked';
import type { Edge } from '../../model/snapshot';
import { DIRECT, partOf, type Edges } from '../edges';
import type { ImpliedSteps } from './implied-steps';

export interface Chain {
  symbol: LinkedSymbol;
  confidence: number;
  /** From `symbol` to the goal. */
  steps: Edge[];
}

export interface Search {
  edges: Edges;
  implied: ImpliedSteps;
  /** The symbols that a chain may pass through. */
  isLive(node: number): boolean;
  isEntry(symbol: LinkedSymbol): boolean;
}

function stepsInto({ edges, implied }: Search, symbol: LinkedSymbol, seenFans: Set<number>): Edge[] {
  const { table, arriving } = edges;
  const steps: Edge[] = [];
  const addSite = (siteRow: number, fanRow: number): void => {
    if (edges.reason(siteRow) === Reason.Flow) return;
    const edge = edges.edge(siteRow, fanRow);
    const owner = table.get(edges.from(siteRow));
    // What decorates dead code, or initialises a dead class's field, is not alive for that.
    steps.push(owner.kind === 'variable' ? edge : { ...edge, from: owner });
  };
  for (const row of arriving.of(symbol.node)) {
    const from = edges.from(row);
    if (!edges.isFan(from)) addSite(row, DIRECT);
    else if (seenFans.size < seenFans.add(from).size)
      for (const siteRow of arriving.of(from)) addSite(siteRow, row);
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
