import type { Candidate, FanKey } from './candidates';
import { Cells, columnOf, Groups } from './groups';

/** The columns of a row that makes a symbol a member of a fan. `Share` and `Onward` are out of `WHOLE_SHARE`. */
export const Member = { Fan: 0, Node: 1, Reason: 2, Share: 3, Onward: 4, Width: 5 } as const;
const WHOLE_SHARE = 1e9;
export const NONE: readonly Candidate[] = [];

export interface Membership {
  fan: number;
  node: number;
  reason: number;
  /** See `Candidate`. */
  share: number;
  onward: number;
}

/** The members of the fans of some kinds, worked out as new fans appear. A fan's members never change. */
export class Members {
  readonly cells = new Cells();
  /** The cell at which each fan's rows start, and then where the last fan's end. */
  readonly starts = [0];
  private byNode: { groups: Groups; cells: number } | undefined;

  /** `candidatesFor` may return the rows that the fan had before, in place of its candidates. */
  constructor(
    private readonly candidatesFor: (key: FanKey, fan: number) => readonly Candidate[] | Int32Array,
  ) {}

  cover(fans: readonly FanKey[]): this {
    for (let fan = this.starts.length - 1, key = fans[fan]; key; key = fans[++fan]) {
      const found = this.candidatesFor(key, fan);
      if (found instanceof Int32Array) this.cells.pushAll(found);
      else
        for (const { node, reason, share, onward } of found)
          this.cells.pushAll([
            fan,
            node,
            reason,
            Math.round(share * WHOLE_SHARE),
            Math.round(onward * WHOLE_SHARE),
          ]);
      this.starts.push(this.cells.length);
    }
    return this;
  }

  /** Undefined for a fan that has not been worked out. */
  rowsOf(fan: number): Int32Array | readonly Candidate[] | undefined {
    const [start = 0, end] = [this.starts[fan], this.starts[fan + 1]];
    return end === undefined ? undefined : end === start ? NONE : this.cells.view(start, end);
  }

  count(fan: number): number {
    return ((this.starts[fan + 1] ?? 0) - (this.starts[fan] ?? 0)) / Member.Width;
  }

  of(fan: number): Membership[] {
    const found: Membership[] = [];
    for (let at = this.starts[fan] ?? 0; at < (this.starts[fan + 1] ?? 0); at += Member.Width)
      found.push(this.at(at));
    return found;
  }

  /** Adds the symbol's memberships to `found`. */
  collect(node: number, size: number, found: Membership[]): void {
    if (this.byNode?.cells !== this.cells.length) {
      const nodes = columnOf(this.cells.view(), Member.Width, Member.Node);
      this.byNode = { groups: new Groups(nodes, size), cells: this.cells.length };
    }
    const { groups } = this.byNode;
    for (let at = groups.start(node), end = groups.end(node); at < end; at++)
      found.push(this.at(groups.at(at) * Member.Width));
  }

  private at(cell: number): Membership {
    const { cells } = this;
    return {
      fan: cells.at(cell + Member.Fan),
      node: cells.at(cell + Member.Node),
      reason: cells.at(cell + Member.Reason),
      share: cells.at(cell + Member.Share) / WHOLE_SHARE,
      onward: cells.at(cell + Member.Onward) / WHOLE_SHARE,
    };
  }
}
