/** The walk of `server/src/graph/dependents.ts`, on the packed graph. A test holds the two to the same answers. */
import { CERTAIN } from '../../../server/src/model/pages/explorer';
import type { Item } from './atlas';
import { eachPair, type Filter, type Links } from './links';

export interface Reached {
  item: Item;
  hop: number;
  /** Of the whole chain. */
  confidence: number;
  certain: boolean;
  /** One hop nearer, and whether that one step is certain. */
  via: Item;
  isStepCertain: boolean;
}

interface Step extends Reached {
  onward: number;
}

/** Nearest and surest first. A type, a file or a folder counts together with all that is inside it. */
export function impactOf(links: Links, subject: Item, { minConfidence, tests }: Filter): Reached[] {
  const { atlas } = links;
  const { odds, indirect, buckets } = atlas.data;
  const carriers = new Map<number, number[]>();
  eachPair(
    indirect,
    (symbol, bucket) => carriers.get(bucket)?.push(symbol) ?? carriers.set(bucket, [symbol]),
  );
  // The highest of each figure so far, by symbol and by bucket.
  const unreached = (length: number) => new Float64Array(length).fill(-1);
  const [confidences, onwards] = [unreached(atlas.symbols.length), unreached(atlas.symbols.length)];
  const [bucketConfidences, bucketOnwards] = [unreached(buckets.length), unreached(buckets.length)];
  const best = new Map<number, Step>();
  let next = new Map<number, Step>();

  const spread = (from: Step, bucket: number, at: number) => {
    const [ground, share, onwardShare] = odds[at] ?? [0, 0, 0];
    const [confidence, onward] = [from.onward * ground * share, from.onward * ground * onwardShare];
    const [surest = 0, furthest = 0] = [bucketConfidences[bucket], bucketOnwards[bucket]];
    if (confidence < minConfidence || (confidence <= surest && onward <= furthest)) return;
    bucketConfidences[bucket] = Math.max(confidence, surest);
    bucketOnwards[bucket] = Math.max(onward, furthest);
    const isStepCertain = at === CERTAIN;
    const chain = { hop: from.hop + 1, confidence, onward, certain: from.certain && isStepCertain };
    for (const symbol of [...(links.users[bucket] ?? []), ...(carriers.get(bucket) ?? [])]) {
      const item = atlas.symbols[symbol];
      const isSurer = confidence > (confidences[symbol] ?? 0);
      const leadsFurther = onward > (onwards[symbol] ?? 0) && onward >= minConfidence;
      if (!item || (item.inTest && !tests) || (!isSurer && !leadsFurther)) continue;
      const step = { ...chain, item, via: from.hop === 0 ? subject : from.item, isStepCertain };
      if (isSurer) {
        confidences[symbol] = confidence;
        best.set(symbol, step);
      }
      if (leadsFurther) {
        onwards[symbol] = onward;
        next.set(symbol, step);
      }
    }
  };

  const isWhole = !subject.callable && subject.kind !== 'property';
  for (const item of isWhole ? atlas.inside(subject) : [subject]) {
    if (item.symbol === undefined) continue;
    confidences[item.symbol] = onwards[item.symbol] = 1;
    const start = { hop: 0, confidence: 1, onward: 1, certain: true, isStepCertain: true };
    next.set(item.symbol, { ...start, item, via: item });
  }
  while (next.size > 0) {
    const frontier = [...next].sort(([a, stepA], [b, stepB]) => stepB.onward - stepA.onward || a - b);
    next = new Map();
    for (const [symbol, step] of frontier)
      eachPair(links.holders[symbol], (bucket, at) => spread(step, bucket, at));
  }
  return [...best.values()].sort(
    (a, b) => a.hop - b.hop || b.confidence - a.confidence || a.item.first - b.item.first,
  );
}
