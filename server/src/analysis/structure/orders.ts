/** Orders of a graph's nodes in which few arcs point backwards. Without those arcs, no cycle is left. */
import { sum } from '../../common/collections';
import type { Arc, ArcGraph } from './arcs';

const MOST_PASSES = 8;
const NOISE = 1e-9;

const costOf = (arcs: readonly Arc[] = []): number => sum(arcs, ({ cost }) => cost);

/** The best order, from the best for each subset. The time doubles with each node. */
export function bestOrder({ size, out }: ArcGraph): number[] {
  const costs = new Float64Array(1 << size).fill(Infinity, 1);
  const lasts = new Uint8Array(1 << size);
  for (let placed = 0; placed < costs.length; placed++) {
    for (let node = 0; node < size; node++) {
      const more = placed | (1 << node);
      if (more === placed) continue;
      let cost = costs[placed] ?? 0;
      for (const arc of out[node] ?? []) if (placed & (1 << arc.to)) cost += arc.cost;
      if (cost >= (costs[more] ?? 0)) continue;
      costs[more] = cost;
      lasts[more] = node;
    }
  }
  const order: number[] = [];
  for (let placed = costs.length - 1; placed > 0; placed ^= 1 << (order[0] ?? 0))
    order.unshift(lasts[placed] ?? 0);
  return order;
}

/** Eades, Lin and Smyth: sinks go last, sources first, and otherwise the node that most nearly is a source. */
function greedyOrder({ size, out, into }: ArcGraph): number[] {
  const nodes = Array.from({ length: size }, (_, at) => ({
    at,
    gives: costOf(out[at]),
    takes: costOf(into[at]),
  }));
  const left = new Set(nodes);
  const [head, tail]: [number[], number[]] = [[], []];
  const place = (node: (typeof nodes)[number]): void => {
    left.delete(node);
    (node.gives < NOISE ? tail : head).push(node.at);
    for (const { to, cost } of out[node.at] ?? []) if (nodes[to]) nodes[to].takes -= cost;
    for (const { from, cost } of into[node.at] ?? []) if (nodes[from]) nodes[from].gives -= cost;
  };
  while (left.size > 0) {
    const before = left.size;
    let best: (typeof nodes)[number] | undefined;
    for (const node of left) {
      if (node.gives < NOISE || node.takes < NOISE) place(node);
      else if (!best || node.gives - node.takes > best.gives - best.takes) best = node;
    }
    if (best && left.size === before) place(best);
  }
  return [...head, ...tail.reverse()];
}

/** Moves one node to its best place, and says whether that helped. */
function sift({ size, out, into }: ArcGraph, order: number[], node: number): boolean {
  const gains = new Float64Array(size);
  for (const { to, cost } of out[node] ?? []) gains[to] = (gains[to] ?? 0) - cost;
  for (const { from, cost } of into[node] ?? []) gains[from] = (gains[from] ?? 0) + cost;
  const was = order.indexOf(node);
  order.splice(was, 1);
  let [gain, best, bestAt, before] = [0, 0, 0, 0];
  for (let at = 1; at <= order.length; at++) {
    gain += gains[order[at - 1] ?? 0] ?? 0;
    if (at === was) before = gain;
    if (gain > best) [best, bestAt] = [gain, at];
  }
  const helps = best > before + NOISE;
  order.splice(helps ? bestAt : was, 0, node);
  return helps;
}

export function goodOrder(graph: ArcGraph): number[] {
  const order = greedyOrder(graph);
  for (let [pass, moved] = [0, true]; moved && pass < MOST_PASSES; pass++)
    moved = [...order].filter((node) => sift(graph, order, node)).length > 0;
  return order;
}
