import { UndirectedGraph } from 'graphology';
import louvain from 'graphology-communities-louvain';
import type { Tie } from '../../analysis/structure/measures';
import { seededRandom } from './random';

/** Louvain's method finds a local optimum, which depends on the order in which it meets the nodes. */
const SEEDS = [1, 2, 3, 4, 5, 6];

/** Each node's community, from the try with the highest modularity. */
export function communities(size: number, ties: readonly Tie[]): number[] {
  const graph = new UndirectedGraph<object, { weight: number }>();
  for (let node = 0; node < size; node++) graph.addNode(node);
  for (const [from, to, weight] of ties)
    graph.updateEdge(from, to, (it) => ({ weight: (it.weight ?? 0) + weight }));
  // At the usual resolution of 1, a large graph's small communities are merged into a few giants.
  const resolution = Math.max(1, Math.log10(size) - 0.8);
  const [best] = (ties.length > 0 ? SEEDS : [])
    .map((seed) => louvain.detailed(graph, { resolution, rng: seededRandom(seed) }))
    .sort((a, b) => b.modularity - a.modularity);
  return Array.from({ length: size }, (_, node) => best?.communities[node] ?? node);
}
