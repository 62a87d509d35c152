/** Walks edges backwards, keeping for each symbol its surest chain, and the shortest of those. */
import { groundOf, isCertain, LEARNED, Reason } from '../model/confidence';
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
  /** The confidence that the next step starts from. See `Candidate.onward`. */
  onward: number;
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

/** The rows that lead to one fan, by whether each of them needs a look of its own. */
type FanRows = Record<'alike' | 'narrowed' | 'taught', number[]>;

class Walk {
  readonly best = new Map<number, Step>();
  /** By node, and then by fan: the highest of each of the two figures so far. */
  private readonly confidences: Float64Array;
  private readonly onwards: Float64Array;
  private readonly fanConfidences: Float64Array;
  private readonly fanOnwards: Float64Array;
  private readonly makesOwnCalls: Uint8Array;
  private readonly rowsByFan = new Map<number, FanRows>();
  private next = new Map<number, Step>();

  constructor(
    private readonly edges: Edges,
    private readonly origin: LinkedSymbol | undefined,
    private readonly limits: Limits,
  ) {
    this.confidences = new Float64Array(edges.table.size).fill(-1);
    this.makesOwnCalls = new Uint8Array(edges.table.size);
    this.onwards = this.confidences.slice();
    this.fanConfidences = new Float64Array(edges.wiring.fans.length).fill(-1);
    this.fanOnwards = this.fanConfidences.slice();
  }

  run(starts: readonly LinkedSymbol[]): this {
    for (const symbol of starts) {
      this.confidences[symbol.node] = this.onwards[symbol.node] = 1;
      const start = { symbol, depth: 0, certain: true, confidence: 1, via: symbol, previous: undefined };
      this.next.set(symbol.node, { ...start, siteRow: NO_SITE, member: undefined, onward: 1 });
    }
    for (let depth = 0; depth < this.limits.depth && this.next.size > 0; depth++) {
      // Surest first, so that a fan is spread once a round; then by place, so that ties fall the same way.
      const frontier = [...this.next.values()].sort(
        (a, b) => b.onward - a.onward || this.edges.table.compare(a.symbol, b.symbol),
      );
      this.next = new Map();
      for (const step of frontier) this.spread(step);
    }
    return this;
  }

  private spread(step: Step): void {
    const { edges } = this;
    const { node } = step.symbol;
    for (const row of edges.rowsTo(node)) this.followSite(step, row, undefined, 1, 1);
    for (const member of edges.membershipsOf(node)) this.followFan(step, member);
    // A callback in an object literal may run wherever the function that made the literal sends it.
    const maker =
      has(step.symbol, Trait.Handed) && step.symbol.kind !== 'test'
        ? edges.table.at(step.symbol.parent)
        : undefined;
    const handed = step.onward * groundOf(Reason.Handed).confidence;
    if (maker?.callable) this.offer(maker, step, NO_SITE, undefined, handed, handed);
  }

  private followFan(step: Step, member: Membership): void {
    const { edges, fanConfidences, fanOnwards } = this;
    const { fan } = member;
    // A fan that a later snapshot added has no sites here.
    if (fan >= fanOnwards.length) return;
    const { alike, narrowed, taught } = this.rowsOf(fan);
    for (const row of taught) {
      const share = edges.shareAt(row, member);
      this.followSite(step, row, member, share, edges.isNarrowed(row) ? share : member.onward);
    }
    const most = step.onward * groundOf(Reason.Name).confidence;
    for (const row of narrowed) {
      const owner = edges.ownerNode(row);
      if (this.makesOwnCalls[owner] && most <= (this.onwards[owner] ?? 0)) continue;
      const share = edges.shareAt(row, member);
      this.followSite(step, row, member, share, share);
    }
    const [confidence, onward] = [step.onward * member.share, step.onward * member.onward];
    const isBetter = confidence > (fanConfidences[fan] ?? 0) || onward > (fanOnwards[fan] ?? 0);
    if (!isBetter) return;
    fanConfidences[fan] = Math.max(confidence, fanConfidences[fan] ?? 0);
    fanOnwards[fan] = Math.max(onward, fanOnwards[fan] ?? 0);
    for (const row of alike) this.followSite(step, row, member, edges.shareAt(row, member), member.onward);
  }

  private rowsOf(fan: number): FanRows {
    let rows = this.rowsByFan.get(fan);
    if (!rows) {
      this.rowsByFan.set(fan, (rows = { alike: [], narrowed: [], taught: [] }));
      for (const row of this.edges.rowsToFan(fan))
        rows[this.edges.isTaught(row) ? 'taught' : this.edges.isNarrowed(row) ? 'narrowed' : 'alike'].push(
          row,
        );
    }
    return rows;
  }

  private followSite(
    step: Step,
    siteRow: number,
    member: Membership | undefined,
    share: number,
    onwardShare: number,
  ): void {
    const { edges } = this;
    const before = step.onward * groundOf(edges.reason(siteRow)).confidence;
    const isRight = edges.lessonAt(siteRow, step.symbol.node);
    const confidence = isRight ? step.onward * LEARNED.confidence : before * share;
    if (confidence < this.limits.minConfidence || isRight === false) return;
    const onward = isRight ? confidence : before * onwardShare;
    // Most sites are in a function that was reached already, and reading its symbol is the slow part.
    const node = edges.ownerNode(siteRow);
    const isNoNews = confidence <= (this.confidences[node] ?? 0) && onward <= (this.onwards[node] ?? 0);
    if (isNoNews && this.makesOwnCalls[node]) return;
    const owner = edges.table.get(node);
    this.offer(owner, step, siteRow, member, confidence, onward);
    this.makesOwnCalls[node] = Number(owner.callable && !has(owner, Trait.Decorated));
    if (this.makesOwnCalls[node]) return;
    // What a variable's initialiser or a decorator calls affects both the symbol and the code that runs the call.
    const siteKind = edges.siteCell(siteRow, Site.Kind);
    if (siteKind >= SiteKind.Call)
      this.offer(edges.table.callerOf(owner, siteKind), step, siteRow, member, confidence, onward);
  }

  private offer(
    symbol: LinkedSymbol,
    previous: Step,
    siteRow: number,
    member: Membership | undefined,
    confidence: number,
    onward: number,
  ): void {
    const { node } = symbol;
    const { minConfidence, production } = this.limits;
    const isSurer = confidence > (this.confidences[node] ?? 0) && confidence >= minConfidence;
    const leadsFurther = onward > (this.onwards[node] ?? 0) && onward >= minConfidence;
    if ((!isSurer && !leadsFurther) || (production && this.edges.table.inTest(symbol))) return;
    const step = {
      symbol,
      depth: previous.depth + 1,
      certain: previous.certain && !member && siteRow !== NO_SITE && isCertain(this.edges.reason(siteRow)),
      confidence,
      via: (previous.depth === 0 && this.origin) || previous.symbol,
      previous,
      siteRow,
      member,
      onward,
    };
    if (isSurer) {
      this.confidences[node] = confidence;
      this.best.set(node, step);
    }
    if (leadsFurther) {
      this.onwards[node] = onward;
      this.next.set(node, step);
    }
  }
}

/** By node. With an `origin`, `starts` count as parts of it; none of them is in the result. */
export function walkBack(
  edges: Edges,
  origin: LinkedSymbol | undefined,
  starts: readonly LinkedSymbol[],
  limits: Limits,
): Map<number, Step> {
  return new Walk(edges, origin, limits).run(starts).best;
}
