import { Reason } from '../model/confidence';
import { NO_NODE, Site, Target, type IndexedFile, type LinkedFile } from '../model/linked';
import { candidatesOf, type Candidate, type FanKey } from './candidates';
import { FlowGraph } from './flow-graph';
import { Structure } from './structure';
import type { SymbolTable } from './symbol-table';

/**
 * The columns of a row of edges. `From` and `To` are symbols' nodes or, when negative, the complement of a fan's
 * number. On an edge from a symbol, `Detail` is the site; on one from a fan, its share of `WHOLE_SHARE`.
 */
export const Row = { From: 0, To: 1, Reason: 2, Detail: 3, Width: 4 } as const;
export const WHOLE_SHARE = 1e9;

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
  private readonly rows: number[] = [];
  private packed = new Int32Array(0);
  private done = 0;

  constructor(private readonly candidatesFor: (key: FanKey) => readonly Candidate[] | undefined) {}

  of(keys: readonly FanKey[]): Int32Array {
    for (let key = keys[this.done]; key; key = keys[++this.done]) {
      for (const { node, reason, share } of this.candidatesFor(key) ?? []) {
        this.rows.push(~this.done, node, reason, Math.round(share * WHOLE_SHARE));
      }
    }
    if (this.packed.length !== this.rows.length) this.packed = new Int32Array(this.rows);
    return this.packed;
  }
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
  ) {
    this.fixed = new Members((key) =>
      key.reason === Reason.Flow ? undefined : candidatesOf(structure, key),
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
    return new Fans(structure, earlier.numbering);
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
        members: new Members((key) => (key.reason === Reason.Flow ? graph.candidatesOf(key) : undefined)),
      };
    }
    rows.push(this.fixed.of(numbering.keys), this.flow.members.of(numbering.keys));
    return { rows, fanCount: numbering.keys.length };
  }
}
