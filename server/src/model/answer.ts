/** The public shapes. Scripts and agents depend on these names: add to them, never change them. */

export type SymbolKind =
  | 'module'
  | 'class'
  | 'interface'
  | 'type'
  | 'enum'
  | 'function'
  | 'method'
  | 'constructor'
  | 'property'
  | 'variable'
  | 'test'
  | 'route'
  | 'table';

export type Evidence =
  'typed' | 'scope' | 'receiver' | 'dispatch' | 'flow' | 'convention' | 'learned' | 'name';
export type Scope = 'all' | 'production';
export type DeadTier = 'certain' | 'likely' | 'test-only';

/** Why an answer may be wrong or incomplete, and what would settle it. */
export interface Doubt {
  code: string;
  message: string;
}

export interface IndexSummary {
  current: boolean;
  files: number;
  skipped: number;
  partlyParsed: number;
}

export interface Answer<T> {
  status: 'ok' | 'ambiguous' | 'not-found' | 'unavailable';
  result?: T;
  /** For `ambiguous`, the exact matches, ranked; for `not-found`, near misses. */
  candidates?: Page<SymbolRef>;
  /** The expected share of the result that is right, from 0 to 1. */
  confidence: number;
  doubts: Doubt[];
  scope: Scope;
  index: IndexSummary;
}

export interface Page<T> {
  total: number;
  offset: number;
  shown: number;
  truncated: boolean;
  items: T[];
}

/** Lines and columns start at 1 and point at the name. Columns count UTF-16 units. */
export interface Place {
  /** The root's absolute path; present only when the workspace has several. */
  root?: string;
  file: string;
  line: number;
  column: number;
}

export interface SymbolRef extends Place {
  /** Unique across roots, and unchanged by edits elsewhere. */
  id: string;
  name: string;
  qualifiedName: string;
  kind: SymbolKind;
  range: { startLine: number; endLine: number };
  /** Present on tests and on everything else in a test file. */
  inTest?: true;
}

export interface Belief {
  certain: boolean;
  confidence: number;
  evidence: Evidence;
}

/** Carries the belief of its best site. */
export interface Link extends Belief {
  symbol: SymbolRef;
  /** One sentence on why the link is believed. */
  why: string;
  sites: (Place & Belief)[];
  siteCount: number;
}

export type FileRef = Pick<Place, 'root' | 'file'>;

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
