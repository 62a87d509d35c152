import type {
  Affected,
  Belief,
  DeadTier,
  Doubt,
  FileRef,
  IndexSummary,
  Link,
  Page,
  Place,
  SymbolRef,
} from './answer';
import type { HoleKind } from './holes';
import type { ObservedTest } from './selection';
import type { IndexStatus, ServerStatus } from './session';
import type { CallCounts } from './snapshot';
import type { CaptureSummary } from './stored-capture';

export type { Affected, FileRef };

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
  /** The start, which has no sites, then each symbol with the site that leads to it. Empty when there is none. */
  path: Link[];
}

export interface WhyLiveResult extends PathResult {
  symbol: SymbolRef;
  live: boolean;
  /** Whether only tests lead there. */
  testOnly: boolean;
}

/** A test, and how it reaches the symbol. */
type ReachingTest = SymbolRef & Omit<Affected, 'symbol'> & { observed?: boolean };

export interface ImpactResult {
  symbol: SymbolRef;
  /** Everything but the tests themselves. */
  affected: Page<Affected>;
  tests: Page<ReachingTest>;
  /** With coverage: the tests that executed it, whether or not the graph leads there. */
  observed?: Page<ObservedTest>;
  /** How many of each list's total rest on a guess. */
  uncertain: { affected: number; tests: number };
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
  /** Of every tier, also those that were not asked for. */
  tiers: Record<DeadTier, number>;
  /** With a baseline: the findings that it lists, which are in neither field above, and its entries that are no longer dead. */
  baseline?: { known: number; stale: number };
  /** How many symbols are left out only because imported coverage saw them run. Absent when none is. */
  keptByCoverage?: number;
}

export interface RouteEntry {
  symbol: SymbolRef;
  method: string;
  path: string;
  /** Where else its router is mounted. */
  otherPaths: string[];
  /** With its middleware. */
  handlers: Link[];
  /** Whether a handler is written in the declaration, so that its calls are the route's own. */
  inPlace: boolean;
  clients: Page<Link>;
}

export interface RoutesResult {
  routes: Page<RouteEntry>;
}

export interface TableEntry {
  symbol: SymbolRef;
  /** Its models, schemas and migrations. */
  declarations: Page<Link>;
  readers: Page<Link>;
  writers: Page<Link>;
}

export interface TablesResult {
  tables: Page<TableEntry>;
}

export interface Hole extends Place {
  kind: HoleKind;
  /** The module's specifier, or the name that is lacking. */
  name: string;
  /** The module or class that lacks it. */
  owner?: SymbolRef;
  message: string;
  confidence: number;
}

export interface HolesResult {
  holes: Page<Hole>;
}

export interface StatusResult {
  roots: string[];
  files: number;
  /** Files, by language id. */
  languages: Record<string, number>;
  symbols: number;
  calls: CallCounts;
  /** Shares of all call sites, from 0 to 1. */
  unresolvedShare: number;
  ambiguousShare: number;
  skipped: Page<FileRef & { reason: string }>;
  partlyParsed: Page<FileRef & { reason: string; lines: number[] }>;
  servers: ServerStatus[];
  indexes: IndexStatus[];
  /** The imported captures, the oldest first. */
  coverage: readonly CaptureSummary[];
  cacheFolder: string;
}

export interface DoctorResult extends StatusResult {
  /** The names of production code's calls without a target, commonest first. */
  unresolvedNames: Page<{ name: string; calls: number }>;
}

export type SymbolRow = { type: 'symbol' } & SymbolRef;

export interface CallRow extends Place {
  type: 'call';
  name: string;
  caller: string;
  targets: (Belief & { symbol: string })[];
}

export interface SummaryRow {
  type: 'summary';
  index: IndexSummary;
  doubts: Doubt[];
}

/** As an Answer, the envelope stands in for the summary row. */
export interface ExportResult {
  rows: (SymbolRow | CallRow)[];
}
