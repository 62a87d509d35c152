/** Packs the edges so that a page can draw them, and can walk them as `dependents.ts` does. */
import { groundOf, isCertain, LEARNED, Reason } from '../model/confidence';
import { Trait } from '../model/facts';
import { isCall, Site, type LinkedSymbol } from '../model/linked';
import { CERTAIN, type Odds, type Uses } from '../model/pages/explorer';
import type { GraphSymbol } from '../model/snapshot';
import type { Edges } from './edges';
import { Row } from './site-rows';
import { has } from './symbol-table';

const NONE = -1;

class Packer {
  readonly uses: Uses = { odds: [[1, 1, 1]], buckets: [], direct: [], indirect: [] };
  /** By node. */
  private readonly numbers: Int32Array;
  private readonly oddsNumbers = new Map<string, number>();
  private readonly bucketsByContent = new Map<string, number>();
  /** By where rows lead, and why. */
  private readonly everywhere = new Map<number, number>();
  private readonly inFile = new Map<number, number>();

  constructor(
    private readonly edges: Edges,
    symbols: readonly GraphSymbol[],
    private readonly floor: number,
  ) {
    this.numbers = new Int32Array(edges.table.size).fill(NONE);
    symbols.forEach(({ node }, number) => (this.numbers[node] = number));
    symbols.forEach(({ node, path }, number) => {
      if (path !== symbols[number - 1]?.path) this.inFile.clear();
      this.add(edges.table.get(node));
    });
  }

  private add(owner: LinkedSymbol): void {
    const { edges } = this;
    const buckets = new Set<number>();
    const makesOwnCalls = owner.callable && !has(owner, Trait.Decorated);
    for (const row of edges.rowsFrom(owner.node)) {
      const bucket = this.bucketAlong(row);
      if (bucket === NONE) continue;
      buckets.add(bucket);
      if (makesOwnCalls) continue;
      const siteKind = edges.siteCell(row, Site.Kind);
      const caller = isCall(siteKind) ? edges.table.callerOf(owner, siteKind) : owner;
      if (caller !== owner) this.carry(caller, bucket);
    }
    this.uses.direct.push([...buckets]);

    const maker = has(owner, Trait.Handed) && owner.kind !== 'test' && edges.table.at(owner.parent);
    if (!maker || !maker.callable) return;
    this.carry(maker, this.bucketOf(this.target(owner.node, [groundOf(Reason.Handed).confidence, 1, 1])));
  }

  private carry({ node }: LinkedSymbol, bucket: number): void {
    const number = this.numbers[node] ?? NONE;
    if (number !== NONE && bucket !== NONE) this.uses.indirect.push(number, bucket);
  }

  private bucketAlong(row: number): number {
    const { edges } = this;
    const [to, reason] = [edges.wiring.sites.cell(row, Row.To), edges.reason(row)];
    const known = edges.isTaught(row) ? undefined : edges.isNarrowed(row) ? this.inFile : this.everywhere;
    const key = to * 32 + reason;
    const bucket = known?.get(key) ?? this.bucketOf(this.targetsAlong(row, to, reason));
    known?.set(key, bucket);
    return bucket;
  }

  private targetsAlong(row: number, to: number, reason: number): number[] {
    const { edges } = this;
    const ground = groundOf(reason).confidence;
    const taught = (node: number, odds?: Odds) => {
      const isRight = edges.lessonAt(row, node);
      return isRight === false ? [] : this.target(node, isRight ? [LEARNED.confidence, 1, 1] : odds);
    };
    if (to >= 0) return taught(to, isCertain(reason) ? undefined : [ground, 1, 1]);
    const members = reason === Reason.Flow ? edges.wiring.flowing() : edges.wiring.fixed;
    const isNarrowed = edges.isNarrowed(row);
    return members.of(~to).flatMap((member) => {
      const share = edges.shareAt(row, member);
      return taught(member.node, [ground, share, isNarrowed ? share : member.onward]);
    });
  }

  /** A row of a bucket, or none. Without odds, it is certain. */
  private target(node: number, odds?: Odds): number[] {
    const number = this.numbers[node] ?? NONE;
    if (number === NONE || (odds && odds[0] * odds[1] < this.floor)) return [];
    return [number, odds ? numberIn(this.uses.odds, this.oddsNumbers, odds) : CERTAIN];
  }

  private bucketOf(targets: number[]): number {
    return targets.length > 0 ? numberIn(this.uses.buckets, this.bucketsByContent, targets) : NONE;
  }
}

/** Adds the item to the list unless an equal one is there. */
function numberIn<Item extends readonly number[]>(list: Item[], known: Map<string, number>, item: Item) {
  const key = item.join();
  const number = known.get(key) ?? list.push(item) - 1;
  known.set(key, number);
  return number;
}

export function usesAmong(edges: Edges, symbols: readonly GraphSymbol[], floor: number): Uses {
  return new Packer(edges, symbols, floor).uses;
}
