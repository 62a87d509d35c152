import { groundOf, isCertain, Reason } from '../model/confidence';
import { Trait } from '../model/facts';
import { isCall, Site, SiteKind, type LinkedSymbol } from '../model/linked';
import type { Edge, Explained } from '../model/snapshot';
import { Row, WHOLE_SHARE, type Fans } from './fans';
import { concatenate, Groups } from './groups';
import { has, type SymbolTable } from './symbol-table';

/** In place of a fan's row, for a site that names its target directly. */
export const DIRECT = -1;

const vertexOf = (cell: number, size: number): number => (cell < 0 ? size + ~cell : cell);

export function explain(reason: number, confidence = groundOf(reason).confidence): Explained {
  const { evidence, why } = groundOf(reason);
  return { certain: isCertain(reason), confidence, evidence, why };
}

/** Every edge of one snapshot, as numbered rows. A vertex is a symbol's node or, from `table.size` up, a fan. */
export class Edges {
  readonly vertexCount: number;
  private readonly rows: Int32Array;
  private forward: Groups | undefined;
  private backward: Groups | undefined;

  constructor(
    readonly table: SymbolTable,
    fans: Fans,
  ) {
    const { rows, fanCount } = fans.edgesOf(table.files);
    this.vertexCount = table.size + fanCount;
    this.rows = concatenate(rows);
  }

  get leaving(): Groups {
    return (this.forward ??= this.groupBy(Row.From));
  }

  get arriving(): Groups {
    return (this.backward ??= this.groupBy(Row.To));
  }

  /** The targets of each vertex's rows, from `starts[vertex]` up to the next start, less those of one reason. */
  adjacency(except: Reason): { starts: Int32Array; targets: Int32Array } {
    const { rows, vertexCount } = this;
    const { size } = this.table;
    const starts = new Int32Array(vertexCount + 1);
    for (let at = 0; at < rows.length; at += Row.Width) {
      if (rows[at + Row.Reason] === except) continue;
      const from = vertexOf(rows[at + Row.From] ?? 0, size);
      starts[from] = (starts[from] ?? 0) + 1;
    }
    for (let vertex = 1; vertex <= vertexCount; vertex++)
      starts[vertex] = (starts[vertex] ?? 0) + (starts[vertex - 1] ?? 0);
    const targets = new Int32Array(starts[vertexCount] ?? 0);
    for (let at = 0; at < rows.length; at += Row.Width) {
      if (rows[at + Row.Reason] === except) continue;
      const from = vertexOf(rows[at + Row.From] ?? 0, size);
      targets[(starts[from] = (starts[from] ?? 0) - 1)] = vertexOf(rows[at + Row.To] ?? 0, size);
    }
    return { starts, targets };
  }

  isFan(vertex: number): boolean {
    return vertex >= this.table.size;
  }

  from(row: number): number {
    return this.vertex(row, Row.From);
  }

  to(row: number): number {
    return this.vertex(row, Row.To);
  }

  reason(row: number): number {
    return this.rows[row * Row.Width + Row.Reason] ?? 0;
  }

  /** For a row from a symbol: the number of its site in its file. */
  site(row: number): number {
    return this.rows[row * Row.Width + Row.Detail] ?? 0;
  }

  /** For a row from a fan. */
  share(row: number): number {
    return (this.rows[row * Row.Width + Row.Detail] ?? 0) / WHOLE_SHARE;
  }

  siteCell(row: number, column: number): number {
    const { sites } = this.table.fileOf(this.table.get(this.from(row))).linked;
    return sites[this.site(row) * Site.Width + column] ?? 0;
  }

  /** The edge made by a site's row, and by a row of the fan that it leads to. */
  edge(siteRow: number, fanRow: number): Edge {
    const { table } = this;
    const owner = table.get(this.from(siteRow));
    const to = table.get(this.to(fanRow === DIRECT ? siteRow : fanRow));
    const siteKind = this.siteCell(siteRow, Site.Kind);
    const siteReason = this.reason(siteRow);
    const reason = fanRow === DIRECT || siteReason >= Reason.Name ? siteReason : this.reason(fanRow);
    const confidence = groundOf(siteReason).confidence * (fanRow === DIRECT ? 1 : this.share(fanRow));
    const calls = reason !== Reason.Escape && runs(siteKind, to);
    return {
      kind: calls ? 'call' : 'reference',
      from: calls ? table.callerOf(owner, siteKind) : owner,
      to,
      line: this.siteCell(siteRow, Site.Line),
      column: this.siteCell(siteRow, Site.Column),
      ...explain(reason, Math.round(confidence * 1e4) / 1e4),
    };
  }

  /** The edges that a site's row leads to. */
  edgesAlong(siteRow: number): Edge[] {
    const to = this.to(siteRow);
    return this.isFan(to)
      ? Array.from(this.leaving.of(to), (row) => this.edge(siteRow, row))
      : [this.edge(siteRow, DIRECT)];
  }

  private vertex(row: number, column: number): number {
    return vertexOf(this.rows[row * Row.Width + column] ?? 0, this.table.size);
  }

  private groupBy(column: number): Groups {
    const keys = new Int32Array(this.rows.length / Row.Width);
    for (let row = 0; row < keys.length; row++) keys[row] = this.vertex(row, column);
    return new Groups(keys, this.vertexCount);
  }
}

/** Whether a site runs its target: a call does, and so does reading a getter or writing a setter. */
export function runs(siteKind: number, target: LinkedSymbol): boolean {
  return isCall(siteKind) || has(target, siteKind === SiteKind.Write ? Trait.Setter : Trait.Getter);
}

/** An edge that no site makes: `to` can run because `from` is in use. */
export function partOf(from: LinkedSymbol, to: LinkedSymbol, reason: number = Reason.PartOf): Edge {
  const at = from.path === to.path ? to : from;
  return { kind: 'reference', from, to, line: at.line, column: at.column, ...explain(reason) };
}
