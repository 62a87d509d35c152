import { Reason } from '../../model/confidence';
import type { Edges } from '../edges';
import type { ImpliedSteps } from './implied-steps';

/** Marks what is reachable, in rounds. A symbol keeps the mark of the first round that reached it. */
export class Reach {
  readonly marks: Uint8Array;
  /** The vertices that each vertex leads to. It runs on every save, so they lie side by side. */
  private readonly starts: Int32Array;
  private readonly targets: Int32Array;
  /**
   * A member that is only guessed at or dispatched to can run only once its class is in use. Until then it waits
   * in a list: `firstWaiting` by class and `nextWaiting` by member each hold a node plus one, or -1 for the end.
   */
  private readonly firstWaiting: Int32Array;
  private readonly nextWaiting: Int32Array;

  constructor(
    private readonly edges: Edges,
    private readonly implied: ImpliedSteps,
  ) {
    this.marks = new Uint8Array(edges.vertexCount);
    this.firstWaiting = new Int32Array(edges.table.size);
    this.nextWaiting = new Int32Array(edges.table.size);
    // A function that flows to a call is alive only through the reference that set it flowing.
    ({ starts: this.starts, targets: this.targets } = edges.adjacency(Reason.Flow));
  }

  /** `possible` members are reached once the symbols around them are. */
  spread(mark: number, roots: Iterable<number>, possible: Iterable<number> = []): void {
    const { marks, starts, targets, firstWaiting, nextWaiting } = this;
    const { size, parents } = this.edges.table;
    const { leaving, targets: impliedTargets } = this.implied;
    const stack = new Int32Array(marks.length);
    let height = 0;
    const visit = (vertex: number): void => {
      if (marks[vertex] !== 0) return;
      marks[vertex] = mark;
      stack[height++] = vertex;
    };
    const visitWithOwner = (node: number): void => {
      const parent = parents[node] ?? 0;
      if (marks[parent] !== 0) return visit(node);
      if (nextWaiting[node] !== 0) return;
      nextWaiting[node] = firstWaiting[parent] || -1;
      firstWaiting[parent] = node + 1;
    };
    for (const node of roots) visit(node);
    for (const node of possible) visitWithOwner(node);
    while (height > 0) {
      const vertex = stack[--height] ?? 0;
      const end = starts[vertex + 1] ?? 0;
      if (vertex >= size) {
        for (let at = starts[vertex] ?? 0; at < end; at++) visitWithOwner(targets[at] ?? 0);
        continue;
      }
      for (let at = starts[vertex] ?? 0; at < end; at++) visit(targets[at] ?? 0);
      for (let at = leaving.start(vertex), last = leaving.end(vertex); at < last; at++) {
        visit(impliedTargets[leaving.at(at)] ?? 0);
      }
      for (let next = firstWaiting[vertex] ?? 0; next > 0; next = nextWaiting[next - 1] ?? 0) visit(next - 1);
    }
  }
}
