import { Reason } from '../model/confidence';
import { NO_NODE } from '../model/linked';
import { candidatesOf, type Candidate, type FanKey } from './candidates';
import { namesAffected } from './differences';
import { FlowGraph } from './flow-graph';
import { Cells, columnOf, Groups } from './groups';
import { SiteRows, type SiteView } from './site-rows';
import { Structure } from './structure';
import type { SymbolTable } from './symbol-table';

/** The columns of a row that makes a symbol a member of a fan. `Share` is out of `WHOLE_SHARE`. */
export const Member = { Fan: 0, Node: 1, Reason: 2, Share: 3, Width: 4 } as const;
const WHOLE_SHARE = 1e9;
const NONE: readonly Candidate[] = [];

export interface Membership {
  fan: number;
  node: number;
  reason: number;
  share: number;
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
        for (const { node, reason, share } of found)
          this.cells.push(fan, node, reason, Math.round(share * WHOLE_SHARE));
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
    };
  }
}

/** What a fan's members were, when a change of structure cannot have touched them. */
type Recall = (key: FanKey, fan: number) => ReturnType<Members['rowsOf']>;

function recallFrom(members: Members, names: ReadonlySet<number>, structure: Structure): Recall {
  const { table } = structure;
  const affected = [...names].map((name) => table.nodes.keyAt(name) ?? '');
  return ({ reason, node, detail }, fan) => {
    const member = reason === Reason.Override ? table.at(node) : undefined;
    const prefix = reason === Reason.Computed && detail === NO_NODE ? table.nodes.keyAt(node) : undefined;
    const stands =
      reason === Reason.Name || reason === Reason.TopLevelName
        ? !names.has(node)
        : member
          ? !names.has(member.nameNode) && !structure.isStructural(member)
          : prefix !== undefined && !affected.some((name) => name.startsWith(prefix));
    return stands ? members.rowsOf(fan) : undefined;
  };
}

export interface Wiring {
  sites: SiteView;
  fanCount: number;
  fixed: Members;
  /** Apart from the rest, because flow changes more often than structure, and liveness does not follow it. */
  flowing(): Members;
}

/**
 * A fan stands between the sites that share a doubt and the symbols that may answer it, so that a thousand calls
 * of `get` and two hundred methods of that name make 1,200 edges.
 */
export class Fans {
  private readonly fixed: Members;
  private flow: { graph: FlowGraph; members: Members } | undefined;
  private superseded = false;

  private constructor(
    readonly structure: Structure,
    private readonly rows = new SiteRows(),
    private recall?: Recall,
  ) {
    this.fixed = new Members((key, fan) =>
      key.reason === Reason.Flow ? NONE : (this.recall?.(key, fan) ?? candidatesOf(structure, key)),
    );
  }

  /** `earlier` when it still fits. */
  static for(table: SymbolTable, earlier: Fans | undefined): Fans {
    if (earlier?.structure.table.nodes !== table.nodes || earlier.rows.wasteful)
      return new Fans(new Structure(table));
    if (earlier.structure.describes(table.files)) return earlier;
    const structure = new Structure(table);
    earlier.rows.follow(earlier.structure, structure);
    earlier.superseded = true;
    const names = namesAffected(earlier.structure.table, table);
    return new Fans(structure, earlier.rows, recallFrom(earlier.fixed, names, structure));
  }

  /** Whether `wire` has only what changed to work out. */
  get warm(): boolean {
    return this.rows.fans.length > 0;
  }

  wire({ files, size }: SymbolTable): Wiring {
    // An old snapshot that is first asked now must not mix its rows into those of newer ones.
    const own = this.superseded ? new Fans(this.structure) : this;
    const sites = own.rows.viewOf(files, own.structure, size);
    const fans = own.rows.fans.slice();
    const fixed = own.fixed.cover(fans);
    // Lets the previous structure go.
    own.recall = undefined;
    let flowing: Members | undefined;
    return {
      sites,
      fanCount: fans.length,
      fixed,
      flowing: () => (flowing ??= own.flowIn(files).cover(fans)),
    };
  }

  private flowIn(files: SymbolTable['files']): Members {
    if (!this.flow?.graph.describes(files)) {
      const graph = new FlowGraph(this.structure, files);
      this.flow = {
        graph,
        members: new Members((key) => (key.reason === Reason.Flow ? graph.candidatesOf(key) : NONE)),
      };
    }
    return this.flow.members;
  }
}
