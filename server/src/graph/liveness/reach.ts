import { Reason } from '../../model/confidence';
import type { Edges } from '../edges';
import { Member } from '../members';
import { Row } from '../site-rows';
import type { ImpliedSteps } from './implied-steps';

export const Mark = { Unreached: 0, Production: 1, Tests: 2, Doubted: 3 } as const;

const END = -1;

/** Marks what is reachable, in rounds. A symbol keeps the mark of the first round that reached it. */
export class Reach {
  readonly marks: Uint8Array;
  /** 1 for each name that reached code asks of an object of unknown type. */
  readonly guessedNames: Uint8Array;
  private readonly openedFans: Uint8Array;
  /**
   * A member that is only guessed at or dispatched to can run only once its class is in use. Those that wait form a
   * list for each class. Cells hold a node plus one, or `END`.
   */
  private readonly firstWaiting: Int32Array;
  private readonly nextWaiting: Int32Array;
  private readonly stack: Int32Array;
  private depth = 0;
  private mark = 0;

  constructor(
    private readonly edges: Edges,
    private readonly implied: ImpliedSteps,
  ) {
    this.marks = new Uint8Array(edges.table.size);
    this.guessedNames = new Uint8Array(edges.table.size);
    this.firstWaiting = new Int32Array(edges.table.size);
    this.nextWaiting = new Int32Array(edges.table.size);
    this.stack = new Int32Array(edges.table.size);
    this.openedFans = new Uint8Array(edges.wiring.fans.length);
  }

  /** `possible` members are reached once the symbols around them are. */
  spread(mark: number, roots: readonly number[], possible: Iterable<number> = []): void {
    this.mark = mark;
    for (const node of roots) this.visit(node);
    for (const node of possible) this.visitWithOwner(node);
    while (this.depth > 0) this.leave(this.stack[--this.depth] ?? 0);
  }

  private leave(node: number): void {
    const { cells, ranges } = this.edges.wiring.sites;
    const end = (ranges[2 * node + 1] ?? 0) * Row.Width;
    for (let at = (ranges[2 * node] ?? 0) * Row.Width; at < end; at += Row.Width) {
      const to = cells[at + Row.To] ?? 0;
      if (to >= 0) this.visit(to);
      // A function that flows to a call is alive only through the reference that set it flowing.
      else if (cells[at + Row.Reason] !== Reason.Flow && this.openedFans[~to] === 0) this.open(~to);
    }
    const { leaving, targets } = this.implied;
    for (let at = leaving.start(node), last = leaving.end(node); at < last; at++)
      this.visit(targets[leaving.at(at)] ?? 0);
    for (let cell = this.firstWaiting[node] ?? 0; cell > 0; cell = this.nextWaiting[cell - 1] ?? 0)
      this.visit(cell - 1);
  }

  private open(fan: number): void {
    const { cells, starts } = this.edges.wiring.fixed;
    this.openedFans[fan] = 1;
    const key = this.edges.wiring.fans[fan];
    if (key?.reason === Reason.Name) this.guessedNames[key.node] = 1;
    for (let at = starts[fan] ?? 0, end = starts[fan + 1] ?? 0; at < end; at += Member.Width) {
      this.visitWithOwner(cells.at(at + Member.Node));
    }
  }

  private visit(node: number): void {
    if (this.marks[node] !== 0) return;
    this.marks[node] = this.mark;
    this.stack[this.depth++] = node;
  }

  private visitWithOwner(node: number): void {
    if (this.marks[node] !== 0) return;
    const parent = this.edges.table.parents[node] ?? 0;
    if (this.marks[parent] !== 0) {
      this.visit(node);
      return;
    }
    if (this.nextWaiting[node] !== 0) return;
    this.nextWaiting[node] = (this.firstWaiting[parent] ?? 0) || END;
    this.firstWaiting[parent] = node + 1;
  }
}
