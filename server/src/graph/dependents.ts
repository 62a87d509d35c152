/** Walks edges backwards, keeping for each symbol its surest chain, and the shortest of those. */
import { groundOf, isCertain, Reason } from '../model/confidence';
import { Trait } from '../model/facts';
import { Site, SiteKind, type LinkedSymbol } from '../model/linked';
import type { Dependent, Edge } from '../model/snapshot';
import { partOf, type Edges } from './edges';
import type { Membership } from './members';
import { has } from './symbol-table';

const NO_SITE = -1;

export interface Step extends Dependent {
  symbol: LinkedSymbol;
  /** Undefined at a start. */
  previous: Step | undefined;
  siteRow: number;
  member: Membership | undefined;
}

export interface Limits {
  minConfidence: number;
  depth: number;
  production: boolean;
}

export function edgeOfStep(edges: Edges, { symbol, previous, siteRow, member }: Step): Edge {
  if (siteRow === NO_SITE) return partOf(symbol, previous?.symbol ?? symbol, Reason.Handed);
  return { ...edges.edge(siteRow, member), from: symbol };
}

class Walk {
  readonly best = new Map<number, Step>();
  private readonly confidences: Float64Array;
  private readonly fanConfidences: Float64Array;
  private next = new Map<number, Step>();

  constructor(
    private readonly edges: Edges,
    private readonly origin: LinkedSymbol,
    private readonly limits: Limits,
  ) {
    this.confidences = new Float64Array(edges.table.size).fill(-1);
    this.fanConfidences = new Float64Array(edges.wiring.fanCount).fill(-1);
  }

  run(starts: readonly LinkedSymbol[]): this {
    for (const symbol of starts) {
      this.confidences[symbol.node] = 1;
      const start = { symbol, depth: 0, certain: true, confidence: 1, via: symbol, previous: undefined };
      this.next.set(symbol.node, { ...start, siteRow: NO_SITE, member: undefined });
    }
    for (let depth = 0; depth < this.limits.depth && this.next.size > 0; depth++) {
      // Surest first, so that a fan is spread once a round; then by place, so that ties fall the same way.
      const frontier = [...this.next.values()].sort(
        (a, b) => b.confidence - a.confidence || this.edges.table.compare(a.symbol, b.symbol),
      );
      this.next = new Map();
      for (const step of frontier) this.spread(step);
    }
    return this;
  }

  private spread(step: Step): void {
    const { edges, fanConfidences } = this;
    const { node } = step.symbol;
    for (const row of edges.rowsTo(node)) this.followSite(step, row, undefined, step.confidence);
    for (const member of edges.membershipsOf(node)) {
      const confidence = step.confidence * member.share;
      // A fan that a later snapshot added has no confidence here, and no sites.
      if (confidence <= (fanConfidences[member.fan] ?? 1) || confidence < this.limits.minConfidence) continue;
      fanConfidences[member.fan] = confidence;
      for (const row of edges.rowsToFan(member.fan)) this.followSite(step, row, member, confidence);
    }
    // A callback in an object literal may run wherever the function that made the literal sends it.
    const maker =
      has(step.symbol, Trait.Handed) && step.symbol.kind !== 'test'
        ? edges.table.at(step.symbol.parent)
        : undefined;
    if (maker?.callable)
      this.offer(maker, step, NO_SITE, undefined, step.confidence * groundOf(Reason.Handed).confidence);
  }

  private followSite(step: Step, siteRow: number, member: Membership | undefined, before: number): void {
    const { edges } = this;
    const confidence = before * groundOf(edges.reason(siteRow)).confidence;
    const owner = edges.owner(siteRow);
    this.offer(owner, step, siteRow, member, confidence);
    if (owner.callable && !has(owner, Trait.Decorated)) return;
    // What a variable's initialiser or a decorator calls affects both the symbol and the code that runs the call.
    const siteKind = edges.siteCell(siteRow, Site.Kind);
    if (siteKind >= SiteKind.Call)
      this.offer(edges.table.callerOf(owner, siteKind), step, siteRow, member, confidence);
  }

  private offer(
    symbol: LinkedSymbol,
    previous: Step,
    siteRow: number,
    member: Membership | undefined,
    confidence: number,
  ): void {
    if (confidence <= (this.confidences[symbol.node] ?? 0) || confidence < this.limits.minConfidence) return;
    if (this.limits.production && this.edges.table.inTest(symbol)) return;
    this.confidences[symbol.node] = confidence;
    const step = {
      symbol,
      depth: previous.depth + 1,
      certain: previous.certain && !member && siteRow !== NO_SITE && isCertain(this.edges.reason(siteRow)),
      confidence,
      via: previous.depth === 0 ? this.origin : previous.symbol,
      previous,
      siteRow,
      member,
    };
    this.best.set(symbol.node, step);
    this.next.set(symbol.node, step);
  }
}

/** By node. `starts` are `origin` and whatever counts as part of it; none of them is in the result. */
export function walkBack(
  edges: Edges,
  origin: LinkedSymbol,
  starts: readonly LinkedSymbol[],
  limits: Limits,
): Map<number, Step> {
  return new Walk(edges, origin, limits).run(starts).best;
}
