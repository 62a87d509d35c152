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

const NO_ROWS = new Int32Array(0);

function rowsOf(fan: number, candidates: readonly Candidate[]): Int32Array {
  if (candidates.length === 0) return NO_ROWS;
  const rows = new Int32Array(candidates.length * Row.Width);
  candidates.forEach(({ node, reason, share }, at) => {
    rows.set([~fan, node, reason, Math.round(share * WHOLE_SHARE)], at * Row.Width);
  });
  return rows;
}

/**
 * A fan stands between the sites that share a doubt and the symbols that may answer it, so that a thousand calls
 * of `get` and two hundred methods of that name make 1,200 edges. Fans last as long as the structure does.
 */
export class Fans {
  private readonly keys: FanKey[] = [];
  /** By the key's node, then by the rest of it. */
  private readonly numbers = new Map<number, Map<number, number>>();
  /** Undefined for flow, which changes more often than structure. */
  private readonly members: (Int32Array | undefined)[] = [];
  private readonly fileRows = new WeakMap<LinkedFile, Int32Array>();
  private flow: { graph: FlowGraph; members: Int32Array[] } | undefined;

  private constructor(readonly structure: Structure) {}

  /** `earlier` when it still fits. */
  static for(table: SymbolTable, earlier: Fans | undefined): Fans {
    const fits = earlier?.structure.table.nodes === table.nodes && earlier.structure.describes(table.files);
    return fits ? earlier : new Fans(new Structure(table));
  }

  /** The edges from a file's sites, in the order of the sites. */
  edgesOf({ linked, role }: IndexedFile): Int32Array {
    const known = this.fileRows.get(linked);
    if (known) return known;
    const { targets, sites } = linked;
    const rows: number[] = [];
    for (let at = 0; at < targets.length; at += Target.Width) {
      const site = targets[at + Target.Site] ?? 0;
      const node = targets[at + Target.Node] ?? 0;
      const reason = (targets[at + Target.Reason] ?? 0) as Reason;
      const detail = targets[at + Target.Detail] ?? NO_NODE;
      const owner = sites[site * Site.Width + Site.Owner] ?? 0;
      const symbol = reason < Reason.Name ? this.structure.table.at(node) : undefined;
      if (symbol) rows.push(owner, node, reason, site);
      if (reason < Reason.Name && !(symbol && detail !== NO_NODE && this.structure.dispatches(symbol)))
        continue;
      const kind = symbol ? Reason.Override : reason === Reason.WeakName ? Reason.Name : reason;
      const fan = this.numberOf(kind, node, detail, role.test);
      if (this.members[fan] !== NO_ROWS) rows.push(owner, ~fan, reason, site);
    }
    const edges = Int32Array.from(rows);
    this.fileRows.set(linked, edges);
    return edges;
  }

  /** The edges from every fan that `edgesOf` has met, by the fan's number. */
  edgesFromFans(files: readonly IndexedFile[]): Int32Array[] {
    if (!this.flow?.graph.describes(files))
      this.flow = { graph: new FlowGraph(this.structure, files), members: [] };
    const { graph, members } = this.flow;
    return this.keys.map(
      (key, fan) => this.members[fan] ?? (members[fan] ??= rowsOf(fan, graph.candidatesOf(key))),
    );
  }

  /** The members of a fan that is not one of flow. */
  fixedMembers(fan: number): Int32Array | undefined {
    return this.members[fan];
  }

  private numberOf(reason: Reason, node: number, detail: number, fromTest: boolean): number {
    let numbers = this.numbers.get(node);
    if (!numbers) this.numbers.set(node, (numbers = new Map<number, number>()));
    const rest = (detail * 32 + reason) * 2 + Number(fromTest);
    let fan = numbers.get(rest);
    if (fan === undefined) {
      const key = { reason, node, detail, fromTest };
      numbers.set(rest, (fan = this.keys.push(key) - 1));
      this.members.push(reason === Reason.Flow ? undefined : rowsOf(fan, candidatesOf(this.structure, key)));
    }
    return fan;
  }
}
