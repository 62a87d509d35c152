import type { DeadTier, Link, Page, Place, SymbolRef } from './answer';

export interface SymbolsResult {
  symbols: Page<SymbolRef>;
}

/** `callers`, `callees`, `references` and `implementations`: the links stand under the operation's name. */
export type LinksResult<Name extends string> = {
  symbol: SymbolRef;
  certain: number;
  uncertain: number;
  /** Links below the minimum confidence, which the counts and the page leave out. */
  leftOut: number;
} & Record<Name, Page<Link>>;

export interface PathResult {
  path: Link[];
}

export interface Affected {
  symbol: SymbolRef;
  depth: number;
  certain: boolean;
  confidence: number;
  /** The id of the symbol one step nearer. */
  via: string;
  /** Where `symbol` uses `via`. */
  site: Place;
  why: string;
}

export interface ImpactResult {
  symbol: SymbolRef;
  affected: Page<Affected>;
  tests: Page<SymbolRef>;
  /** Symbols that only guesses below the minimum confidence lead to. */
  leftOut: number;
}

export interface DeadSymbol {
  symbol: SymbolRef;
  tier: DeadTier;
  reason: string;
}

export interface DeadCodeResult {
  dead: Page<DeadSymbol>;
}
