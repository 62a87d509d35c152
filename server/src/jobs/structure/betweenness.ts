import type { Adjacency } from '../../analysis/structure/components';
import type { Measures } from '../../analysis/structure/measures';
import { seededRandom } from './random';

/** In arcs followed: about a second. */
const MOST_WORK = 40_000_000;

/**
 * For each node, how many pairs of others have their shortest paths through it, by Brandes's method. When the work
 * runs out, the starts that were tried, which are a random sample, stand for all.
 */
export function betweenness(next: Adjacency, mostWork = MOST_WORK): Pick<Measures, 'between' | 'isSampled'> {
  const between = new Float64Array(next.length);
  const depths = new Int32Array(next.length);
  const ways = new Float64Array(next.length);
  const shares = new Float64Array(next.length);
  const random = seededRandom(1);
  const starts = next.flatMap((targets, node) => (targets.length > 0 ? { node, order: random() } : []));
  let [work, tried] = [0, 0];
  for (const { node: start } of starts.sort((a, b) => a.order - b.order)) {
    if (work > mostWork) break;
    tried++;
    const reached = [start];
    depths[start] = ways[start] = 1;
    for (const node of reached) {
      const deeper = (depths[node] ?? 0) + 1;
      for (const other of next[node] ?? []) {
        work++;
        if (depths[other] === 0) reached.push(other);
        if ((depths[other] ||= deeper) === deeper) ways[other] = (ways[other] ?? 0) + (ways[node] ?? 0);
      }
    }
    for (const node of reached.reverse()) {
      let share = 0;
      for (const other of next[node] ?? [])
        if (depths[other] === (depths[node] ?? 0) + 1)
          share += (1 + (shares[other] ?? 0)) / (ways[other] ?? 1);
      shares[node] = share * (ways[node] ?? 0);
      if (node !== start) between[node] = (between[node] ?? 0) + (shares[node] ?? 0);
    }
    for (const node of reached) depths[node] = ways[node] = 0;
  }
  const isSampled = tried < starts.length;
  return { between: isSampled ? between.map((it) => (it * starts.length) / tried) : between, isSampled };
}
