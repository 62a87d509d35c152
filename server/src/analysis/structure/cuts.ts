/** The cheapest arcs without which a graph has no cycle. That is NP-hard, so the answer says whether it is proven. */
import { sum } from '../../common/collections';
import { type Arc, ArcGraph } from './arcs';
import { bestOrder, goodOrder } from './orders';

/** `cost` is a whole number. Among cuts of one cost, a small sum of `weight` is preferred. */
interface WeightedArc extends Arc {
  weight: number;
}

export interface SmallestCut<Item> {
  cut: Item[];
  /** No cut costs less. The cut is proven smallest when it costs just this. */
  atLeast: number;
}

/** Up to this many nodes, every order is weighed. */
const ALWAYS_EXACT = 14;
/** In arcs looked at: about a tenth of a second. */
const MOST_WORK = 3_000_000;
const LOOP_LENGTHS = [2, 3, 5, Infinity];

const costOf = (arcs: readonly Arc[]): number => sum(arcs, ({ cost }) => cost);

function backwards<Item extends Arc>(arcs: readonly Item[], order: readonly number[]): Item[] {
  const places = new Int32Array(order.length);
  order.forEach((node, at) => (places[node] = at));
  return arcs.filter(({ from, to }) => (places[from] ?? 0) > (places[to] ?? 0));
}

/** Puts back each arc that closes no loop, the dearest first. */
function withoutNeedless<Item extends Arc>(graph: ArcGraph<Item>, arcs: readonly Item[]): Item[] {
  const cut = new Set(arcs);
  for (const arc of [...arcs].sort((a, b) => b.cost - a.cost))
    if (!graph.way(arc.to, arc.from, (it) => !cut.has(it))) cut.delete(arc);
  return [...cut];
}

/** Branch and bound: some arc of each loop must go, and loops that share no arc each need their own. */
class Search<Item extends Arc> {
  private readonly taken = new Set<Item>();
  private readonly kept = new Set<Item>();

  constructor(
    private readonly graph: ArcGraph<Item>,
    public best: Item[],
  ) {}

  /** What the loops that are left cost at least, and the one to branch on. */
  bound(): { least: number; loop: Item[] | undefined } {
    const { graph, taken, kept } = this;
    const spent = new Map<Item, number>();
    const left = (arc: Item): number => (kept.has(arc) ? Infinity : arc.cost - (spent.get(arc) ?? 0));
    const isOpen = (arc: Item): boolean => !taken.has(arc) && left(arc) > 0;
    let least = 0;
    let loop: Item[] | undefined;
    for (const longest of LOOP_LENGTHS) {
      for (let node = 0; node < graph.size; node++) {
        for (let found; (found = graph.way(node, node, isOpen, longest));) {
          const share = found.reduce((lowest, arc) => Math.min(lowest, left(arc)), Infinity);
          if (share === Infinity) return { least: share, loop: found };
          for (const arc of found) spent.set(arc, (spent.get(arc) ?? 0) + share);
          least += share;
          loop ??= found;
        }
      }
    }
    return { least, loop };
  }

  /** False when it gave up. */
  improve(): boolean {
    const { taken, kept } = this;
    if (this.graph.work > MOST_WORK) return false;
    const { least, loop } = this.bound();
    if (costOf([...taken]) + least >= costOf(this.best)) return true;
    if (!loop) this.best = [...taken];
    const choices = (loop ?? []).filter((arc) => !kept.has(arc));
    const isThorough = choices.every((arc) => {
      taken.add(arc);
      const finished = this.improve();
      taken.delete(arc);
      kept.add(arc);
      return finished;
    });
    for (const arc of choices) kept.delete(arc);
    return isThorough;
  }
}

export function smallestCut<Item extends WeightedArc>(
  size: number,
  arcs: readonly Item[],
): SmallestCut<Item> {
  // All the weights together count for less than one cost.
  const scale = 1 + sum(arcs, ({ weight }) => weight);
  const weighed = new ArcGraph(
    size,
    arcs.map(({ from, to, cost, weight }) => ({ from, to, cost: cost + weight / scale })),
  );
  if (size <= ALWAYS_EXACT) {
    const cut = backwards(arcs, bestOrder(weighed));
    return { cut, atLeast: costOf(cut) };
  }
  const graph = new ArcGraph(size, arcs);
  const search = new Search(graph, withoutNeedless(graph, backwards(arcs, goodOrder(weighed))));
  const { least } = search.bound();
  const isProven = least === costOf(search.best) || search.improve();
  const cut = withoutNeedless(graph, search.best);
  return { cut, atLeast: isProven ? costOf(cut) : least };
}
