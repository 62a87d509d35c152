import type { DeadTier, Doubt, Scope } from '../model/answer';
import type { DeadCodeResult } from '../model/results';
import type { Snapshot } from '../model/snapshot';
import { isAtOrBelow, tidyPath } from './files';
import {
  cannotTell,
  doubtIf,
  meanConfidence,
  type Outcome,
  pageDoubts,
  pageOf,
  type Paging,
} from './outcome';
import { fileOf, isInScope, symbolRef } from './refs';
import { count, someOf } from './words';

export const DEAD_TIERS = ['certain', 'likely', 'test-only'] as const satisfies DeadTier[];

/** Whether code outside the workspace uses a `likely` symbol cannot be measured from inside, so it counts as half. */
export const TIER_CONFIDENCE: Record<DeadTier, number> = { certain: 1, likely: 0.5, 'test-only': 1 };

interface DeadCodeQuery extends Paging {
  scope: Scope;
  tier?: DeadTier;
  under?: string;
}

function unmatchedDoubts({ liveness }: Snapshot): Doubt[] {
  const patterns = liveness.unmatchedEntryPoints().map((pattern) => JSON.stringify(pattern));
  const message = `In callscope.json, "entryPoints" has ${someOf(patterns)}, which nothing matches.`;
  return doubtIf(patterns.length > 0, 'unmatched-entry-point', message);
}

export function deadCode(snapshot: Snapshot, query: DeadCodeQuery): Outcome<DeadCodeResult> {
  const under = tidyPath(query.under ?? '.');
  if (![...snapshot.files.values()].some((file) => isAtOrBelow(file, under))) {
    return cannotTell('no-source-files', `No indexed file is at or below "${under}".`);
  }
  const all = snapshot.liveness
    .dead()
    .filter(({ symbol }) => isInScope(snapshot, symbol, query.scope))
    .filter(({ symbol }) => isAtOrBelow(fileOf(snapshot, symbol.path), under));
  const inTier = (tier: DeadTier) => all.filter((dead) => dead.tier === tier);
  const listed = (query.tier ? [query.tier] : DEAD_TIERS).flatMap(inTier);
  const dead = pageOf(listed, query, (found) => ({ ...found, symbol: symbolRef(snapshot, found.symbol) }));
  const tiers = {
    certain: inTier('certain').length,
    likely: inTier('likely').length,
    'test-only': inTier('test-only').length,
  };
  const { ambiguous } = snapshot.graph.callCounts();
  const guesses = `Every possible target of ${count(ambiguous, 'uncertain call')} counts as alive, so more may be dead.`;
  return {
    status: 'ok',
    result: { dead, tiers },
    confidence: meanConfidence(listed.map(({ tier }) => ({ confidence: TIER_CONFIDENCE[tier] }))),
    doubts: [
      ...pageDoubts(dead, 'symbol'),
      ...doubtIf(ambiguous > 0, 'guesses-keep-alive', guesses),
      ...unmatchedDoubts(snapshot),
    ],
    restsOn: 'all',
  };
}
