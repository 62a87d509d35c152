/** The edges that leave sites. They lie in one array that only grows, so a save adds one file's rows and copies none. */
import { append } from '../common/collections';
import { Reason } from '../model/confidence';
import { NO_NODE, Site, Target, type IndexedFile, type LinkedFile } from '../model/linked';
import type { FanKey } from './candidates';
import { Cells, Groups } from './groups';
import type { Structure } from './structure';

/** `To` is a symbol's node or, when negative, the complement of a fan's number. */
export const Row = { From: 0, To: 1, Reason: 2, Site: 3, Width: 4 } as const;

/** Rows added since the index by target was made are searched one by one, up to this many. */
const MAX_UNINDEXED_ROWS = 20_000;

const targetKey = (to: number): number => (to < 0 ? 2 * ~to + 1 : 2 * to);

export class SiteRows {
  readonly fans: FanKey[] = [];
  private readonly cells = new Cells();
  /** By workspace path, the version of the file whose rows are in use; `stale` when they must be redone. */
  private readonly files = new Map<string, { linked: LinkedFile; rows: number; stale: boolean }>();
  /** By the fan's node, then by the rest of its key. */
  private readonly fanNumbers = new Map<number, Map<number, number>>();
  /** Each symbol's first row, and the row after its last, side by side. */
  private ranges = new Int32Array(0);
  private rowsInUse = 0;
  private byTarget: { groups: Groups; rows: number } | undefined;

  /** Whether edits have left more rows behind than are in use. */
  get wasteful(): boolean {
    return this.cells.length / Row.Width > 2 * this.rowsInUse + MAX_UNINDEXED_ROWS;
  }

  /** The rows of these files, fixed from now on. */
  viewOf(files: readonly IndexedFile[], structure: Structure, size: number): SiteView {
    const ranges = new Int32Array(Math.max(2 * size, this.ranges.length));
    ranges.set(this.ranges);
    this.ranges = ranges;
    const changed = files.filter(({ path, linked }) => {
      const known = this.files.get(path);
      return known?.linked !== linked || known.stale;
    });
    for (const { path } of changed) this.remove(path);
    if (this.files.size + changed.length > files.length) {
      const present = new Set(files.map(({ path }) => path));
      for (const path of this.files.keys()) if (!present.has(path)) this.remove(path);
    }
    for (const file of changed) this.add(file, structure);
    return new SiteView(this, this.cells.view(), ranges);
  }

  /** Notes the files that target a symbol which has come, gone, or begun or ceased to dispatch. */
  follow(before: Structure, after: Structure): void {
    const changed = new Uint8Array(Math.max(before.table.size, after.table.size));
    for (let node = 0; node < changed.length; node++) {
      const exists = before.table.has(node) !== after.table.has(node);
      if (exists || (before.dispatching[node] ?? 0) !== (after.dispatching[node] ?? 0)) changed[node] = 1;
    }
    for (const file of this.files.values()) {
      const { targets } = file.linked;
      let at: number = Target.Node;
      while (at < targets.length && !changed[targets[at] ?? 0]) at += Target.Width;
      if (at < targets.length) file.stale = true;
    }
  }

  /** An index that covers all but the last few of `rows` rows, and perhaps later ones. */
  indexFor(rows: number): { groups: Groups; rows: number } {
    if (this.byTarget && rows - this.byTarget.rows <= MAX_UNINDEXED_ROWS) return this.byTarget;
    const cells = this.cells.view();
    const keys = new Int32Array(cells.length / Row.Width);
    for (let row = 0; row < keys.length; row++) keys[row] = targetKey(cells[row * Row.Width + Row.To] ?? 0);
    const size = Math.max(this.ranges.length, 2 * this.fans.length);
    return (this.byTarget = { groups: new Groups(keys, size), rows: keys.length });
  }

  private remove(path: string): void {
    const known = this.files.get(path);
    if (!known) return;
    for (const { node } of known.linked.symbols) this.ranges[2 * node] = this.ranges[2 * node + 1] = 0;
    this.rowsInUse -= known.rows;
    this.files.delete(path);
  }

  private add({ path, linked, role }: IndexedFile, { dispatching, table }: Structure): void {
    const { cells, ranges } = this;
    const { targets, sites } = linked;
    const firstCell = cells.length;
    const addRow = (owner: number, to: number, reason: number, site: number): void => {
      if (ranges[2 * owner + 1] === 0) ranges[2 * owner] = cells.length / Row.Width;
      cells.push(owner, to, reason, site);
      ranges[2 * owner + 1] = cells.length / Row.Width;
    };
    for (let at = 0; at < targets.length; at += Target.Width) {
      const site = targets[at + Target.Site] ?? 0;
      const node = targets[at + Target.Node] ?? 0;
      const reason = (targets[at + Target.Reason] ?? 0) as Reason;
      const detail = targets[at + Target.Detail] ?? NO_NODE;
      const owner = sites[site * Site.Width + Site.Owner] ?? 0;
      if (reason >= Reason.Name) {
        const kind = reason === Reason.WeakName ? Reason.Name : reason;
        addRow(owner, ~this.fanFor(kind, node, detail, role.test), reason, site);
      } else if (table.has(node)) {
        addRow(owner, node, reason, site);
        if (detail !== NO_NODE && dispatching[node])
          addRow(owner, ~this.fanFor(Reason.Override, node, detail, role.test), reason, site);
      }
    }
    const rows = (cells.length - firstCell) / Row.Width;
    this.rowsInUse += rows;
    this.files.set(path, { linked, rows, stale: false });
  }

  private fanFor(reason: Reason, node: number, detail: number, fromTest: boolean): number {
    let numbers = this.fanNumbers.get(node);
    if (!numbers) this.fanNumbers.set(node, (numbers = new Map<number, number>()));
    const rest = (detail * 32 + reason) * 2 + Number(fromTest);
    let fan = numbers.get(rest);
    if (fan === undefined) numbers.set(rest, (fan = this.fans.push({ reason, node, detail, fromTest }) - 1));
    return fan;
  }
}

/** One snapshot's rows. A row that lies outside its own symbol's range belongs to another snapshot. */
export class SiteView {
  private index: { groups: Groups; later: Map<number, number[]> } | undefined;

  constructor(
    private readonly source: SiteRows,
    readonly cells: Int32Array,
    readonly ranges: Int32Array,
  ) {}

  cell(row: number, column: number): number {
    return this.cells[row * Row.Width + column] ?? 0;
  }

  rowsFrom(node: number): number[] {
    const first = this.ranges[2 * node] ?? 0;
    return Array.from({ length: (this.ranges[2 * node + 1] ?? 0) - first }, (_, at) => first + at);
  }

  /** `to` is as in `Row.To`. The rows of one symbol come in the order of its sites. */
  rowsTo(to: number): number[] {
    const { groups, later } = (this.index ??= this.makeIndex());
    const key = targetKey(to);
    const rows: number[] = [];
    for (let at = groups.start(key), end = groups.end(key); at < end; at++) {
      const row = groups.at(at);
      if (this.owns(row)) rows.push(row);
    }
    const added = later.size > 0 ? later.get(key) : undefined;
    return added ? rows.concat(added) : rows;
  }

  private owns(row: number): boolean {
    const from = this.cell(row, Row.From);
    return row >= (this.ranges[2 * from] ?? 0) && row < (this.ranges[2 * from + 1] ?? 0);
  }

  private makeIndex(): { groups: Groups; later: Map<number, number[]> } {
    const count = this.cells.length / Row.Width;
    const { groups, rows } = this.source.indexFor(count);
    const later = new Map<number, number[]>();
    for (let row = rows; row < count; row++)
      if (this.owns(row)) append(later, targetKey(this.cell(row, Row.To)), row);
    return { groups, later };
  }
}
