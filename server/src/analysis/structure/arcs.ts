/** A small directed graph from which arcs can be taken, for the search for a smallest cut. */

export interface Arc {
  from: number;
  to: number;
  cost: number;
}

export class ArcGraph<Item extends Arc = Arc> {
  readonly out: Item[][];
  readonly into: Item[][];
  /** How many arcs the searches have looked at. It bounds the work in the same way on every machine. */
  work = 0;
  private readonly seenIn: Int32Array;
  private readonly reachedBy: (Item | undefined)[];
  private searches = 0;

  constructor(
    readonly size: number,
    readonly arcs: readonly Item[],
  ) {
    this.out = Array.from({ length: size }, () => []);
    this.into = Array.from({ length: size }, () => []);
    for (const arc of arcs) {
      this.out[arc.from]?.push(arc);
      this.into[arc.to]?.push(arc);
    }
    this.seenIn = new Int32Array(size);
    this.reachedBy = new Array<undefined>(size).fill(undefined);
  }

  /** The shortest way of 1 to `longest` open arcs. From a node to itself, that is a loop. */
  way(from: number, to: number, isOpen: (arc: Item) => boolean, longest = Infinity): Item[] | undefined {
    const search = ++this.searches;
    this.seenIn[from] = search;
    for (let [ring, length] = [[from], 1]; ring.length > 0 && length <= longest; length++) {
      const next: number[] = [];
      for (const node of ring) {
        for (const arc of this.out[node] ?? []) {
          this.work++;
          if ((arc.to !== to && this.seenIn[arc.to] === search) || !isOpen(arc)) continue;
          if (arc.to === to) return this.wayBack(arc, from);
          this.seenIn[arc.to] = search;
          this.reachedBy[arc.to] = arc;
          next.push(arc.to);
        }
      }
      ring = next;
    }
    return undefined;
  }

  private wayBack(last: Item, start: number): Item[] {
    const way: Item[] = [];
    for (
      let arc: Item | undefined = last;
      arc;
      arc = arc.from === start ? undefined : this.reachedBy[arc.from]
    )
      way.push(arc);
    return way.reverse();
  }
}
