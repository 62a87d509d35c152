import type { DeadTier, Doubt, Scope, SymbolRef } from '../model/answer';
import type { DeadCodeResult } from '../model/results';
import type { GraphSymbol, Snapshot } from '../model/snapshot';
import { againstBaseline, type BaselineEntry } from './baseline';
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
import { fileOf, isInScope, symbolRef, titleOf } from './refs';
import { count, someOf } from './words';

export const DEAD_TIERS = ['certain', 'likely', 'test-only'] as const satisfies DeadTier[];

/** Whether code outside the workspace uses a `likely` symbol cannot be measured from inside, so it counts as half. */
export const TIER_CONFIDENCE: Record<DeadTier, number> = { certain: 1, likely: 0.5, 'test-only': 1 };

interface DeadCodeQuery extends Paging {
  scope: Scope;
  tier?: DeadTier;
  under?: string;
}

function unreadDoubts({ liveness }: Snapshot): Doubt[] {
  const unread = liveness.unreadTexts();
  const message = `Some templates or configuration files are too large or too many to search for names: ${someOf([...unread])}.`;
  return doubtIf(unread.length > 0, 'unread-texts', message);
}

function unmatchedDoubts({ liveness }: Snapshot): Doubt[] {
  const patterns = liveness.unmatchedEntryPoints().map((pattern) => JSON.stringify(pattern));
  const message = `In callscope.json, "entryPoints" has ${someOf(patterns)}, which nothing matches.`;
  return doubtIf(patterns.length > 0, 'unmatched-entry-point', message);
}

const VERDICTS: Record<DeadTier, string> = {
  certain: 'is dead code',
  likely: 'is likely dead code',
  'test-only': 'is used only by tests',
};

type Named = Pick<SymbolRef, 'id' | 'kind' | 'name' | 'qualifiedName'>;

/** Test titles make a qualified name a sentence of its own. */
export const shortTitleOf = (symbol: Named): string =>
  symbol.qualifiedName.includes(' ') ? symbol.name : titleOf(symbol);

export function deadMessage(found: { symbol: Named; tier: DeadTier; reason: string }): string {
  return `${shortTitleOf(found.symbol)} ${VERDICTS[found.tier]}. ${found.reason}`;
}

export function deadCode(
  snapshot: Snapshot,
  query: DeadCodeQuery,
  baseline?: readonly BaselineEntry[],
): Outcome<DeadCodeResult> {
  const under = tidyPath(query.under ?? '.');
  if (![...snapshot.files.values()].some((file) => isAtOrBelow(file, under))) {
    return cannotTell('no-source-files', `No indexed file is at or below "${under}".`);
  }
  const isAsked = ({ symbol }: { symbol: GraphSymbol }): boolean =>
    isInScope(snapshot, symbol, query.scope) && isAtOrBelow(fileOf(snapshot, symbol.path), under);
  const everything = snapshot.liveness.dead();
  const compared = baseline && againstBaseline(everything, baseline);
  const all = (compared?.fresh ?? everything).filter(isAsked);
  const known = compared && {
    known: everything.filter(isAsked).length - all.length,
    stale: compared.stale.length,
  };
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
  const kept = snapshot.liveness.keptByCoverage().filter((symbol) => isAsked({ symbol }));
  const seen =
    `Imported coverage keeps ${count(kept.length, 'symbol')} alive that the graph has no path to: ` +
    `${someOf(kept.map(shortTitleOf))}. Without that coverage, as on another machine, more is dead.`;
  return {
    status: 'ok',
    result: {
      dead,
      tiers,
      ...(known && { baseline: known }),
      ...(kept.length > 0 && { keptByCoverage: kept.length }),
    },
    confidence: meanConfidence(listed.map(({ tier }) => ({ confidence: TIER_CONFIDENCE[tier] }))),
    doubts: [
      ...pageDoubts(dead, 'symbol'),
      ...doubtIf(ambiguous > 0, 'guesses-keep-alive', guesses),
      ...doubtIf(kept.length > 0, 'coverage-keeps-alive', seen),
      ...unmatchedDoubts(snapshot),
      ...unreadDoubts(snapshot),
    ],
    restsOn: 'all',
  };
}
