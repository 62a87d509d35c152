/** Tells new dead code from what a baseline already lists. */
import type { DeadTier } from '../model/answer';
import type { GraphSymbol } from '../model/snapshot';

/** It has no line, so that edits around a finding do not make it new. */
export interface BaselineEntry {
  /** A workspace path. */
  file: string;
  name: string;
  tier: DeadTier;
}

interface Finding {
  symbol: GraphSymbol;
  tier: DeadTier;
}

/** Code that has lost its last test is newly dead. A doubt that is lifted makes nothing new. */
const covers = (entry: BaselineEntry, { tier }: Finding): boolean =>
  entry.tier !== 'test-only' || tier === 'test-only';

/** `Cart.Line.total` is inside `Cart.Line` and `Cart`. */
function namesAround(name: string): string[] {
  return Array.from(name.matchAll(/\./g), ({ index }) => name.slice(0, index));
}

/** `fresh` are the findings that no entry accounts for, and `stale` the entries that account for none. */
export function againstBaseline<Found extends Finding>(
  findings: readonly Found[],
  entries: readonly BaselineEntry[],
): { fresh: Found[]; stale: BaselineEntry[] } {
  const byName = new Map<string, BaselineEntry[]>();
  for (const entry of entries) byName.set(entry.name, [...(byName.get(entry.name) ?? []), entry]);
  const used = new Set<BaselineEntry>();
  const claim = (name: string, fits: (entry: BaselineEntry) => boolean): boolean => {
    const entry = byName.get(name)?.find(fits);
    return entry !== undefined && Boolean(used.add(entry));
  };
  const isListed = (found: Found, anywhere: boolean): boolean =>
    claim(
      found.symbol.qualifiedName,
      (entry) => !used.has(entry) && covers(entry, found) && (anywhere || entry.file === found.symbol.path),
    );
  // The members of a dead class are not listed, and are no news when the class comes into use.
  const wasInsideListed = (found: Found): boolean =>
    namesAround(found.symbol.qualifiedName).some((name) =>
      claim(name, (entry) => entry.file === found.symbol.path && covers(entry, found)),
    );
  const fresh = findings
    .filter((found) => !isListed(found, false))
    .filter((found) => !wasInsideListed(found))
    // An entry that is left over follows its name to another file, as after a move.
    .filter((found) => !isListed(found, true));
  return { fresh, stale: entries.filter((entry) => !used.has(entry)) };
}
