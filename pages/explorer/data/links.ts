/** Adds up the links between any parts of the tree. */
import { CERTAIN } from '../../../server/src/model/pages/explorer';
import type { Atlas, Item } from './atlas';

export interface Filter {
  minConfidence: number;
  tests: boolean;
}

/** A link is one symbol's use of a target, or of any of the targets that share a doubt. */
export interface Tally {
  certain: number;
  uncertain: number;
  /** Of the surest. */
  confidence: number;
  /** How many of them are expected to be right. */
  weight: number;
}

export type Direction = 'uses' | 'users';

export function eachPair(rows: readonly number[] = [], visit: (first: number, second: number) => void): void {
  for (let at = 0; at < rows.length; at += 2) visit(rows[at] ?? 0, rows[at + 1] ?? 0);
}

export class Links {
  /** By bucket, the symbols that use it. */
  readonly users: number[][];
  /** By symbol, rows of a bucket that holds it and the odds there. */
  readonly holders: number[][];
  private readonly confidences: number[];

  constructor(readonly atlas: Atlas) {
    const { buckets, direct, odds } = atlas.data;
    this.confidences = odds.map(([ground, share]) => ground * share);
    this.users = buckets.map(() => []);
    this.holders = direct.map(() => []);
    direct.forEach((used, symbol) => used.forEach((bucket) => this.users[bucket]?.push(symbol)));
    buckets.forEach((rows, bucket) => eachPair(rows, (symbol, at) => this.holders[symbol]?.push(bucket, at)));
  }

  /** The links that cross the item's bounds, by what `groupOf` makes of their other ends. */
  tally<Group>(
    item: Item,
    direction: Direction,
    filter: Filter,
    groupOf: (other: Item) => Group | undefined,
  ): Map<Group, Tally> {
    const { symbols, data } = this.atlas;
    const isKept = ({ inTest }: Item) => filter.tests || !inTest;
    const own = this.atlas.inside(item).flatMap((each) => (isKept(each) ? (each.symbol ?? []) : []));
    const outside = (symbol: number) => {
      const other = symbols[symbol];
      return other && isKept(other) && !item.holds(other) ? groupOf(other) : undefined;
    };
    const tallies = new Map<Group, Tally>();
    const add = (group: Group | undefined, odds: number, times: number) => {
      if (group === undefined) return;
      const tally = tallies.get(group) ?? { certain: 0, uncertain: 0, confidence: 0, weight: 0 };
      tallies.set(group, tally);
      tally[odds === CERTAIN ? 'certain' : 'uncertain'] += times;
      tally.confidence = Math.max(tally.confidence, this.confidenceOf(odds));
      tally.weight += times * this.confidenceOf(odds);
    };
    const keepSurest = <Key>(surest: Map<Key, number>, key: Key, odds: number) => {
      const [confidence, known] = [this.confidenceOf(odds), surest.get(key)];
      if (confidence < filter.minConfidence) return;
      if (known === undefined || confidence > this.confidenceOf(known)) surest.set(key, odds);
    };

    const buckets = new Map<number, number>();
    if (direction === 'users') {
      for (const symbol of own)
        eachPair(this.holders[symbol], (bucket, odds) => keepSurest(buckets, bucket, odds));
      for (const [bucket, odds] of buckets)
        for (const user of this.users[bucket] ?? []) add(outside(user), odds, 1);
      return tallies;
    }
    for (const symbol of own)
      for (const bucket of data.direct[symbol] ?? []) buckets.set(bucket, (buckets.get(bucket) ?? 0) + 1);
    for (const [bucket, times] of buckets) {
      const groups = new Map<Group | undefined, number>();
      eachPair(data.buckets[bucket], (target, odds) => keepSurest(groups, outside(target), odds));
      for (const [group, odds] of groups) add(group, odds, times);
    }
    return tallies;
  }

  /** How many uses from outside the item are expected to be real. The slider does not change it. */
  useOf(item: Item, tests: boolean): number {
    return this.tally(item, 'users', { minConfidence: 0, tests }, () => true).get(true)?.weight ?? 0;
  }

  private confidenceOf(odds: number): number {
    return this.confidences[odds] ?? 0;
  }
}
