/** The members of the fans that follow values. After a save, only those that pass through a change are redone. */
import { Reason } from '../model/confidence';
import { Slot } from '../model/linked';
import type { FanKey } from './candidates';
import { differenceBetween, eachDifference, sameNumbers } from './differences';
import { FlowGraph } from './flow-graph';
import { Members, NONE } from './members';
import type { Structure } from './structure';
import type { SymbolTable } from './symbol-table';

/** The nodes from which a value may now come from somewhere else. */
function changedNodes(before: SymbolTable, after: SymbolTable, structure: Structure): Set<number> {
  const changed = differenceBetween(before, after).names;
  eachDifference(before, after, ({ linked }, counterpart, _, other) => {
    for (const { node } of linked.symbols) if (!other.has(node)) changed.add(node);
    const { flows } = linked;
    if (sameNumbers(flows, counterpart?.linked.flows)) return;
    for (let at = 0; at < flows.length; at += 2) changed.add(Math.floor((flows[at] ?? 0) / Slot.Count));
  });
  // A member takes what is given to its bare name, and to the members that it overrides.
  for (const name of [...changed]) for (const node of structure.nodesNamed(name)) changed.add(node);
  return changed;
}

export class FlowFans {
  private readonly members = new Members((key, fan) => this.membersOf(key, fan));
  /** The nodes that each fan's values pass through, one fan after another, and where each fan's start. */
  private readonly visited: number[] = [];
  private readonly starts = [0];
  private graph: FlowGraph | undefined;

  private constructor(
    private readonly table: SymbolTable,
    private readonly structure: Structure,
    private earlier?: { fans: FlowFans; changed: Uint8Array },
  ) {}

  /** `earlier` numbers its fans alike. It is returned when nothing that it depends on has changed. */
  static for(table: SymbolTable, structure: Structure, earlier: FlowFans | undefined): FlowFans {
    if (!earlier) return new FlowFans(table, structure);
    const nodes = changedNodes(earlier.table, table, structure);
    if (nodes.size === 0 && earlier.structure === structure) return earlier;
    const changed = new Uint8Array(Math.max(table.size, earlier.table.size));
    for (const node of nodes) changed[node] = 1;
    return new FlowFans(table, structure, { fans: earlier, changed });
  }

  cover(fans: readonly FanKey[]): Members {
    this.members.cover(fans);
    this.earlier = undefined;
    return this.members;
  }

  private membersOf(key: FanKey, fan: number): NonNullable<ReturnType<Members['rowsOf']>> {
    const found =
      key.reason === Reason.Flow
        ? (this.recall(fan) ??
          (this.graph ??= new FlowGraph(this.structure, this.table.files)).candidatesOf(key, this.visited))
        : NONE;
    this.starts.push(this.visited.length);
    return found;
  }

  private recall(fan: number): ReturnType<Members['rowsOf']> {
    if (!this.earlier) return undefined;
    const { fans, changed } = this.earlier;
    const [start = 0, end] = [fans.starts[fan], fans.starts[fan + 1]];
    if (end === undefined) return undefined;
    for (let at = start; at < end; at++) if (changed[fans.visited[at] ?? 0]) return undefined;
    for (let at = start; at < end; at++) this.visited.push(fans.visited[at] ?? 0);
    return fans.members.rowsOf(fan);
  }
}
