import { Reason } from '../model/confidence';
import { NO_NODE, Site, Target, type IndexedFile, type LinkedFile } from '../model/linked';
import { candidatesOf, type Candidate, type FanKey } from './candidates';
import { namesAffected } from './differences';
import { FlowGraph } from './flow-graph';
import { Structure } from './structure';
import type { SymbolTable } from './symbol-table';

/**
 * The columns of a row of edges. `From` and `To` are symbols' nodes or, when negative, the complement of a fan's
 * number. On an edge from a symbol, `Detail` is the site; on one from a fan, its share of `WHOLE_SHARE`.
 */
export const Row = { From: 0, To: 1, Reason: 2, Detail: 3, Width: 4 } as const;
export const WHOLE_SHARE = 1e9;

const NO_ROWS = new Int32Array(0);
/** Edits leave unused fans behind. After this many changes of structure, numbering starts again. */
const STRUCTURES_A_NUMBERING = 200;

/** Numbers the fans, and turns files' targets into edges. Both outlast changes of structure. */
class Numbering {
  readonly keys: FanKey[] = [];
  structures = 0;
  /** By workspace path, for the version of the file that was met last. */
  private readonly fileRows = new Map<string, { linked: LinkedFile; rows: Int32Array }>();
  /** By the key's node, then by the rest of it. */
  private readonly numbers = new Map<number, Map<number, number>>();

  /** The edges from a file's sites, in the order of the sites. */
  edgesOf({ path, linked, role }: IndexedFile, { dispatching, table }: Structure): Int32Array {
    const known = this.fileRows.get(path);
    if (known?.linked === linked) return known.rows;
    const { targets, sites } = linked;
    const rows: number[] = [];
    for (let at = 0; at < targets.length; at += Target.Width) {
      const site = targets[at + Target.Site] ?? 0;
      const node = targets[at + Target.Node] ?? 0;
      const reason = (targets[at + Target.Reason] ?? 0) as Reason;
      const detail = targets[at + Target.Detail] ?? NO_NODE;
      const owner = sites[site * Site.Width + Site.Owner] ?? 0;
      if (reason >= Reason.Name) {
        const kind = reason === Reason.WeakName ? Reason.Name : reason;
        rows.push(owner, ~this.numberOf(kind, node, detail, role.test), reason, site);
      } else if (table.at(node)) {
        rows.push(owner, node, reason, site);
        if (detail === NO_NODE || !dispatching[node]) continue;
        rows.push(owner, ~this.numberOf(Reason.Override, node, detail, role.test), reason, site);
      }
    }
    const edges = new Int32Array(rows);
    this.fileRows.set(path, { linked, rows: edges });
    return edges;
  }

  /** Forgets the edges of the files that target a symbol which has come, gone, or begun or ceased to dispatch. */
  follow(before: Structure, after: Structure): void {
    const changed = new Uint8Array(Math.max(before.table.size, after.table.size));
    for (let node = 0; node < changed.length; node++) {
      const exists = !before.table.at(node) !== !after.table.at(node);
      changed[node] = Number(exists || (before.dispatching[node] ?? 0) !== (after.dispatching[node] ?? 0));
    }
    for (const [path, { linked }] of this.fileRows) {
      const { targets } = linked;
      let at: number = Target.Node;
      while (at < targets.length && !changed[targets[at] ?? 0]) at += Target.Width;
      if (at < targets.length) this.fileRows.delete(path);
    }
    this.structures++;
  }

  private numberOf(reason: Reason, node: number, detail: number, fromTest: boolean): number {
    let numbers = this.numbers.get(node);
    if (!numbers) this.numbers.set(node, (numbers = new Map<number, number>()));
    const rest = (detail * 32 + reason) * 2 + Number(fromTest);
    let fan = numbers.get(rest);
    if (fan === undefined) numbers.set(rest, (fan = this.keys.push({ reason, node, detail, fromTest }) - 1));
    return fan;
  }
}

/** The edges from the fans of some kinds, worked out as new fans appear. */
class Members {
  private rows = new Int32Array(0);
  private length = 0;
  /** Where each fan's rows end. */
  private readonly ends: number[] = [];

  /** `candidatesFor` may return the rows that the fan had before, in place of its candidates. */
  constructor(
    private readonly candidatesFor: (key: FanKey, fan: number) => readonly Candidate[] | Int32Array,
  ) {}

  of(keys: readonly FanKey[]): Int32Array {
    for (let fan = this.ends.length, key = keys[fan]; key; key = keys[++fan]) {
      const found = this.candidatesFor(key, fan);
      if (found instanceof Int32Array) this.append(found);
      else
        for (const { node, reason, share } of found)
          this.append([~fan, node, reason, Math.round(share * WHOLE_SHARE)]);
      this.ends.push(this.length);
    }
    return this.rows.subarray(0, this.length);
  }

  /** Undefined for a fan that has not been worked out. */
  rowsOf(fan: number): Int32Array | undefined {
    const [start = 0, end] = [this.ends[fan - 1], this.ends[fan]];
    return end === undefined ? undefined : end === start ? NO_ROWS : this.rows.subarray(start, end);
  }

  private append(cells: ArrayLike<number>): void {
    if (this.length + cells.length > this.rows.length) {
      const larger = new Int32Array(2 * (this.length + cells.length));
      larger.set(this.rows);
      this.rows = larger;
    }
    for (let at = 0; at < cells.length; at++) this.rows[this.length++] = cells[at] ?? 0;
  }
}

/** What a fan's candidates were, when a change of structure cannot have touched them. */
type Recall = (key: FanKey, fan: number) => Int32Array | undefined;

function recallFrom(members: Members, names: ReadonlySet<number>, structure: Structure): Recall {
  return ({ reason, node }, fan) => {
    if (reason === Reason.Name || reason === Reason.TopLevelName)
      return names.has(node) ? undefined : members.rowsOf(fan);
    const member = reason === Reason.Override ? structure.table.at(node) : undefined;
    return member && !names.has(member.nameNode) && !structure.isStructural(member)
      ? members.rowsOf(fan)
      : undefined;
  };
}

/**
 * A fan stands between the sites that share a doubt and the symbols that may answer it, so that a thousand calls
 * of `get` and two hundred methods of that name make 1,200 edges.
 */
export class Fans {
  private readonly fixed: Members;
  /** Apart from the rest, because flow changes more often than structure. */
  private flow: { graph: FlowGraph; members: Members } | undefined;
  private superseded = false;

  private constructor(
    readonly structure: Structure,
    private readonly numbering: Numbering,
    private recall?: Recall,
  ) {
    this.fixed = new Members((key, fan) =>
      key.reason === Reason.Flow ? NO_ROWS : (this.recall?.(key, fan) ?? candidatesOf(structure, key)),
    );
  }

  /** `earlier` when it still fits. */
  static for(table: SymbolTable, earlier: Fans | undefined): Fans {
    if (earlier?.structure.table.nodes !== table.nodes)
      return new Fans(new Structure(table), new Numbering());
    if (earlier.structure.describes(table.files)) return earlier;
    const structure = new Structure(table);
    if (earlier.numbering.structures >= STRUCTURES_A_NUMBERING) return new Fans(structure, new Numbering());
    earlier.numbering.follow(earlier.structure, structure);
    earlier.superseded = true;
    const names = namesAffected(earlier.structure.table, table);
    return new Fans(structure, earlier.numbering, recallFrom(earlier.fixed, names, structure));
  }

  /** The edges from the files' sites, then those from fans; and how many fans there are. */
  edgesOf(files: readonly IndexedFile[]): { rows: Int32Array[]; fanCount: number } {
    // An old snapshot that is first asked now must not mix its edges into those of newer ones.
    if (this.superseded) return new Fans(this.structure, new Numbering()).edgesOf(files);
    const { numbering, structure } = this;
    const rows = files.map((file) => numbering.edgesOf(file, structure));
    if (!this.flow?.graph.describes(files)) {
      const graph = new FlowGraph(structure, files);
      this.flow = {
        graph,
        members: new Members((key) => (key.reason === Reason.Flow ? graph.candidatesOf(key) : NO_ROWS)),
      };
    }
    rows.push(this.fixed.of(numbering.keys), this.flow.members.of(numbering.keys));
    // Lets the previous structure go.
    this.recall = undefined;
    return { rows, fanCount: numbering.keys.length };
  }
}
