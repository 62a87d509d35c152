/** Code that a change orphaned, or added and never wired in. */
import type { Edge, GraphSymbol } from '../../model/snapshot';
import { shortTitleOf, TIER_CONFIDENCE } from '../dead-code';
import type { Checked, Found, ReviewContext } from './context';

const MOST_LOST_USES = 3;

const isWithin = (inner: GraphSymbol, { path, startLine, endLine }: GraphSymbol): boolean =>
  inner.path === path && inner.kind !== 'module' && startLine <= inner.line && inner.line <= endLine;

/** `broken` are the findings at calls. What a broken call still means to reach is not dead. */
export function newlyDead(context: ReviewContext, broken: readonly Found[]): Checked {
  const { before, after, symbols } = context;
  if (before === after) return { found: [] };
  const dead = after.liveness.dead();
  // Any edit may outdate the coverage that kept code alive. It orphans nothing by that.
  const tiersBefore = new Map(
    dead.length > 0 ? before.liveness.deadByGraph().map((it) => [it.symbol.id, it.tier]) : [],
  );
  const tierOf = (symbol: GraphSymbol | undefined): string | undefined =>
    symbol && (tiersBefore.get(symbol.id) ?? tierOf(before.graph.parentOf(symbol)));

  // A refactoring may rename and reword dead code at once, so that it seems new.
  const lostDead = new Set(
    symbols.all.flatMap(({ before: old, after: now }) => (old && !now && tierOf(old) ? old.kind : [])),
  );

  const brokenLines = new Set(broken.map(({ at }) => `${at.path}:${at.line}`));
  const isBroken = (use: Edge): boolean => {
    const at = context.texts.placeAfter(use.from.path, use);
    return at !== undefined && brokenLines.has(`${at.path}:${at.line}`);
  };

  const found = dead.flatMap(({ symbol, tier, reason }): Found[] => {
    if (tiersBefore.get(symbol.id) === tier) return [];
    const old = symbols.before(symbol);
    const was = tierOf(old);
    if (was !== undefined && (was !== 'test-only' || tier === 'test-only')) return [];
    const users = after.graph.edgesTo(symbol).flatMap(({ from }) => (isWithin(from, symbol) ? [] : from));
    // It was taken out of code that was dead already.
    if (!old && tier !== 'test-only' && users.some((it) => tierOf(symbols.before(it)))) return [];
    const proven = tier === 'certain' && (!!old || !lostDead.has(symbol.kind));
    const lost = (old ? before.graph.edgesTo(old) : []).filter((it) => it.certain && !tierOf(it.from));
    if (lost.some(isBroken)) return [];
    const name = shortTitleOf(symbol);
    const state =
      tier === 'test-only'
        ? 'only tests use it'
        : users.length > 0
          ? 'no live code uses it'
          : 'nothing uses it';
    const doubt = /, but (.*)\.$/.exec(reason)?.[1];
    const news = old
      ? `After this change ${state.replace(/it$/, () => name)}`
      : `${name} is new, and ${state}`;
    return [
      {
        kind: 'newly-dead',
        at: symbol,
        cause: symbol.id,
        proven,
        confidence: proven ? 1 : TIER_CONFIDENCE.likely,
        message: doubt ? `${news}, but ${doubt}.` : `${news}.`,
        evidence: [
          context.quote('after', symbol),
          ...lost
            .slice(0, MOST_LOST_USES)
            .map(({ from, line }) => context.quote('before', { path: from.path, line })),
        ],
      },
    ];
  });
  return { found };
}
