import { groundOf, isCertain, LEARNED, Reason, weakShare } from '../model/confidence';
import { Trait } from '../model/facts';
import { isCall, Site, SiteKind, type LinkedSymbol } from '../model/linked';
import type { Edge, Explained } from '../model/snapshot';
import type { Wiring } from './fans';
import { type Lessons, taughtRows, type TaughtRows } from './lessons';
import type { Members, Membership } from './members';
import { Narrowing } from './narrowing';
import { Row } from './site-rows';
import { has, type SymbolTable } from './symbol-table';

export function explain(reason: number, confidence = groundOf(reason).confidence): Explained {
  const { evidence, why } = groundOf(reason);
  return { certain: isCertain(reason), confidence, evidence, why };
}

const likeliestFirst = (a: Membership, b: Membership): number => b.share - a.share || a.reason - b.reason;

/** Every edge of one snapshot. An edge is a site's row and, when that leads to a fan, one of the fan's members. */
export class Edges {
  private readonly narrowing: Narrowing;
  private readonly taught: TaughtRows;

  constructor(
    readonly table: SymbolTable,
    readonly wiring: Wiring,
    lessons: Lessons,
  ) {
    this.taught = taughtRows(lessons, wiring.sites);
    this.narrowing = new Narrowing(table, wiring.fixed);
  }

  owner(row: number): LinkedSymbol {
    return this.table.get(this.ownerNode(row));
  }

  ownerNode(row: number): number {
    return this.wiring.sites.cell(row, Row.From);
  }

  reason(row: number): number {
    return this.wiring.sites.cell(row, Row.Reason);
  }

  /** The number of the row's site in its file. */
  site(row: number): number {
    return this.wiring.sites.cell(row, Row.Site);
  }

  siteCell(row: number, column: number): number {
    return this.table.fileOf(this.owner(row)).linked.sites[this.site(row) * Site.Width + column] ?? 0;
  }

  rowsFrom(node: number): number[] {
    return this.wiring.sites.rowsFrom(node);
  }

  /** The rows that name the symbol itself. */
  rowsTo(node: number): number[] {
    return this.wiring.sites.rowsTo(node);
  }

  rowsToFan(fan: number): number[] {
    return this.wiring.sites.rowsTo(~fan);
  }

  /** In an order that does not depend on how the fans were numbered. */
  membershipsOf(node: number): Membership[] {
    const found: Membership[] = [];
    this.wiring.fixed.collect(node, this.table.size, found);
    this.wiring.flowing().collect(node, this.table.size, found);
    return found.length > 1 ? found.sort(likeliestFirst) : found;
  }

  /** How many members the row's fan has. Undefined for a row that names its target directly. */
  countAlong(row: number): number | undefined {
    const to = this.wiring.sites.cell(row, Row.To);
    return to >= 0 ? undefined : this.membersFor(row).count(~to);
  }

  /** Whether the row's file decides how much each member of its fan counts. */
  isNarrowed(row: number): boolean {
    return this.reason(row) === Reason.Name && this.narrowing.appliesTo(~this.wiring.sites.cell(row, Row.To));
  }

  isTaught(row: number): boolean {
    return this.taught.size > 0 && this.taught.has(row);
  }

  /** Whether feedback says that the row does or does not lead to the symbol. Undefined when it says nothing. */
  lessonAt(row: number, node: number): boolean | undefined {
    return this.taught.size > 0 ? this.taught.get(row)?.get(node) : undefined;
  }

  /** What the confidence of the row's own reason is multiplied by. */
  shareAt(row: number, member: Membership): number {
    if (this.reason(row) === Reason.WeakName) return weakShare(member.share);
    if (!this.isNarrowed(row)) return member.share;
    return this.narrowing.shareAt(member, this.table.fileNumberOf(this.ownerNode(row)));
  }

  edge(row: number, member: Membership | undefined): Edge {
    const { table } = this;
    const owner = this.owner(row);
    const to = table.get(member?.node ?? this.wiring.sites.cell(row, Row.To));
    const { sites } = table.fileOf(owner).linked;
    const site = this.site(row) * Site.Width;
    const siteKind = sites[site + Site.Kind] ?? 0;
    const siteReason = this.reason(row);
    const reason = !member || siteReason >= Reason.Name ? siteReason : member.reason;
    const learned = this.lessonAt(row, to.node) ? LEARNED : undefined;
    const { evidence, why } = learned ?? groundOf(reason);
    const calls = reason !== Reason.Escape && runs(siteKind, to);
    return {
      kind: calls ? 'call' : 'reference',
      from: calls ? table.callerOf(owner, siteKind) : owner,
      to,
      line: sites[site + Site.Line] ?? 0,
      column: sites[site + Site.Column] ?? 0,
      certain: !learned && isCertain(reason),
      confidence:
        learned?.confidence ??
        Math.round(groundOf(siteReason).confidence * (member ? this.shareAt(row, member) : 1) * 1e4) / 1e4,
      evidence,
      why,
    };
  }

  /** Without those that feedback called wrong. */
  edgesAlong(row: number): Edge[] {
    const to = this.wiring.sites.cell(row, Row.To);
    const all = (to >= 0 ? [undefined] : this.membersFor(row).of(~to)).map((member) =>
      this.edge(row, member),
    );
    return this.isTaught(row) ? all.filter((edge) => this.lessonAt(row, edge.to.node) !== false) : all;
  }

  private membersFor(row: number): Members {
    return this.reason(row) === Reason.Flow ? this.wiring.flowing() : this.wiring.fixed;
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
