import type { Belief, DeadTier, Doubt, Evidence } from './answer';
import type { Coverage } from './coverage';
import type { Lesson } from './feedback';
import type { GraphSymbol } from './graph-symbol';
import type { Suspect } from './holes';
import type { FileRole, Language } from './language';
import type { FileLoads } from './loads';
import type { MisfitOf } from './misfits';
import type { Uses } from './pages/explorer';
import type { Root } from './settings';
import type { TestReach } from './test-reach';

export type { GraphSymbol };

export interface SourceFile {
  /** The workspace path: relative to the root, after the root's label when there are several roots. */
  path: string;
  relativePath: string;
  absolutePath: string;
  root: Root;
  languageId: string;
  /** See `Language.family`. The language's id when it has none. */
  family: string;
  role: FileRole;
  /** Of the bytes that were indexed; see `contentHash`. */
  hash: string;
  /** A hash of what other files can learn from this one. An edit that they cannot notice keeps it. */
  surface: string;
  /** Whether it declares things that other files see without importing it. */
  ambient: boolean;
  /** Workspace paths of the files that it imports, and of the folders, which end in `/`. */
  imports: readonly string[];
  /** Why what the module publishes is an entry point. */
  entry?: string;
  /** Why the file has no symbols. */
  skipped?: string;
  /** For a skipped file: it is a bundle or a binary, and so hides no uses. */
  notSource?: boolean;
  /** Lines that the grammar could not read. */
  errorLines: readonly number[];
}

export interface Explained extends Belief {
  /** One sentence for people. */
  why: string;
}

/** One site and one of its targets. The site is in the file of `from`. */
export interface Edge extends Explained {
  kind: 'call' | 'reference';
  /** For a call, the function around it or the module; for a reference, the innermost symbol. */
  from: GraphSymbol;
  to: GraphSymbol;
  line: number;
  column: number;
}

export interface CallSite {
  name: string;
  line: number;
  column: number;
  caller: GraphSymbol;
  targets: (Explained & { symbol: GraphSymbol })[];
}

export interface Dependent {
  symbol: GraphSymbol;
  depth: number;
  /** Whether every step from the start is certain. */
  certain: boolean;
  /** The product of the steps' confidences. */
  confidence: number;
  via: GraphSymbol;
}

export interface CallCounts {
  sites: number;
  certain: number;
  /** Sites with targets in the workspace, none of them certain. */
  ambiguous: number;
  /** Sites known to call a built-in or an outside package. */
  outside: number;
  /** Sites with no target at all. */
  unresolved: number;
}

/** `from`, `line` and `column` are as in an `Edge`. */
export type LinkVisitor = (
  from: GraphSymbol,
  to: GraphSymbol,
  isCall: boolean,
  line: number,
  column: number,
) => void;

export interface Guess {
  to: GraphSymbol;
  isCall: boolean;
  confidence: number;
  evidence: Evidence;
}

/** The surest guess comes first. Sites that share a doubt get the very same array, so it can key a cache. */
export type GuessVisitor = (
  from: GraphSymbol,
  guesses: readonly Guess[],
  line: number,
  column: number,
) => void;

/** Lists come in an order that depends on the source alone. */
export interface Graph {
  symbols(): Iterable<GraphSymbol>;
  /** The module first, then in source order. */
  symbolsIn(path: string): readonly GraphSymbol[];
  symbolById(id: string): GraphSymbol | undefined;
  /** The symbols, modules aside, whose name is `name` or ends in `.name`. In path order. */
  symbolsEndingIn(name: string): GraphSymbol[];
  /** In path order. */
  symbolsOfKind(kind: 'route' | 'table'): GraphSymbol[];
  /** Whether it is a test, in a test file, or built only for tests. */
  inTest(symbol: GraphSymbol): boolean;
  /** Whether a route has a handler that is written in its declaration. */
  handlesInPlace(route: GraphSymbol): boolean;
  parentOf(symbol: GraphSymbol): GraphSymbol | undefined;
  /** Every type that a value of this one can also be, and whether one of them extends something outside. */
  familyOf(type: GraphSymbol): { relatives: GraphSymbol[]; hasOutsideBase: boolean };
  /** Every call and reference that may reach `symbol`, however weak; one edge a site. */
  edgesTo(symbol: GraphSymbol): Edge[];
  edgesFrom(symbol: GraphSymbol): Edge[];
  /** The file's calls that have no target and are not known to leave the workspace. */
  unresolvedCallsIn(path: string): CallSite[];
  /** The file's call sites that have a target. */
  callSitesIn(path: string): CallSite[];
  /** What extends, implements, overrides or structurally fits a type or a member. */
  implementationsOf(symbol: GraphSymbol): (Explained & { symbol: GraphSymbol })[];
  /**
   * What depends on `symbol` (and on its members, for a type or a module), nearest and surest first.
   * A step is taken while the product of confidences stays at `minConfidence` or above.
   */
  dependentsOf(
    symbol: GraphSymbol,
    limits: { minConfidence: number; depth: number; production: boolean },
  ): Dependent[];
  /** Likewise for several symbols at once, each without its members. */
  dependentsOfAll(
    symbols: readonly GraphSymbol[],
    limits: { minConfidence: number; depth: number; production: boolean },
  ): Dependent[];
  /** The site by which a dependent uses its `via`. */
  edgeOf(dependent: Dependent): Edge;
  /** The surest, then shortest, chain of calls and references. */
  pathBetween(
    from: GraphSymbol,
    to: GraphSymbol,
    limits: { minConfidence: number; production: boolean },
  ): Edge[] | undefined;
  callCounts(): CallCounts;
  /** Where the file's import statements lead. */
  loadsIn(path: string): FileLoads;
  /** What the file gives its importers, with what it passes on from other files. */
  offersOf(path: string): GraphSymbol[];
  /** Each site and certain target, file by file in path order, or in one file. It builds no index. */
  walkCertain(visit: LinkVisitor, path?: string): void;
  /** Likewise each doubt of a site that has a guess of at least `minConfidence`. A site may have several doubts. */
  walkUncertain(minConfidence: number, visit: GuessVisitor, path?: string): void;
  /** The links among these symbols, which are numbered as they are listed, down to a confidence of `floor`. */
  usesAmong(symbols: readonly GraphSymbol[], floor: number): Uses;
}

export interface LivePath {
  entry: GraphSymbol;
  /** Completes "It is …", as in `top-level code`. */
  reason: string;
  /** From the entry point to the symbol; empty when the symbol is the entry point. */
  steps: Edge[];
  /** Whether no production entry point leads there. */
  testOnly: boolean;
}

export interface Liveness {
  /** In path and line order. What lies inside a dead symbol is not listed again. */
  dead(): readonly { symbol: GraphSymbol; tier: DeadTier; reason: string }[];
  /** As `dead` would be without coverage. */
  deadByGraph(): ReturnType<Liveness['dead']>;
  /** Why something outside the graph may run the symbol. Completes "It is …". */
  entryReason(symbol: GraphSymbol): string | undefined;
  /** Whether a framework, a test runner or the language itself may call it, and so decides its signature. */
  isHook(symbol: GraphSymbol): boolean;
  /** What manifests, settings and framework rules name as ways in, each with its reason. Hooks are not among them. */
  entryPoints(): ReadonlyMap<GraphSymbol, string>;
  /** The `entryPoints` of callscope.json that name nothing. */
  unmatchedEntryPoints(): string[];
  /** The templates and configuration files that were too large or too many to search for names. */
  unreadTexts(): readonly string[];
  /** Whether there is a `pathTo` it, which costs more to find. */
  reaches(symbol: GraphSymbol): boolean;
  /** What is live only because imported coverage saw it run. In path and line order. */
  keptByCoverage(): GraphSymbol[];
  /** Undefined when the symbol is unreachable. */
  pathTo(symbol: GraphSymbol): LivePath | undefined;
}

/** A call that syntax left in doubt, and that a language server could settle. */
export interface OpenSite {
  /** Identifies the site for as long as its file's content stands. */
  site: number;
  name: string;
  line: number;
  column: number;
  /** The ids of the definitions among which syntax could not choose. */
  variants?: readonly string[];
}

/** What a language server said of a site. */
export type SiteAnswer =
  /**
   * The ids of the callable symbols that it named: several for a union, which may have outside members too.
   * `variants` are what other builds may have in their place. `anyConstructor`: it named a class, and
   * could not tell which constructor runs.
   */
  | { is: 'symbols'; ids: string[]; alsoOutside?: true; variants?: string[]; anyConstructor?: true }
  | { is: 'outside' }
  /** It named nothing, or something that is not callable: the guesses stay. */
  | { is: 'unsettled' };

export type FileAnswers = ReadonlyMap<number, SiteAnswer>;

/** The workspace at one moment. It never changes; its graph and liveness are built on first use. */
export interface Snapshot {
  readonly roots: readonly Root[];
  /** By workspace path. */
  readonly files: ReadonlyMap<string, SourceFile>;
  /** Changes when any manifest or lock file does. */
  readonly manifestStamp: string;
  /** Whatever may make any answer incomplete, besides skipped and partly parsed files. */
  readonly problems: readonly Doubt[];
  /** See `Language.caveat`. By language id. */
  readonly caveats: ReadonlyMap<string, string>;
  readonly languages: readonly Pick<
    Language,
    'id' | 'label' | 'holes' | 'calls' | 'semantics' | 'runners' | 'isManifest' | 'configuresTests'
  >[];
  readonly graph: Graph;
  readonly liveness: Liveness;
  readonly testReach: TestReach<GraphSymbol>;
  /** Absent until some is imported. */
  readonly coverage?: Coverage;
  fileAt(absolutePath: string): SourceFile | undefined;
  /** What the file names and the workspace seems to lack, each with the module, class or folder that lacks it. */
  suspectsIn(path: string): { suspect: Suspect; owner: GraphSymbol | string | undefined }[];
  /** The file's calls and overrides that do not fit a signature. */
  misfitsIn(path: string): MisfitOf<GraphSymbol>[];
  /** How many arguments a call may pass, a `most` of -1 being any number, and whether it has no code to run. */
  outlineOf(symbol: GraphSymbol): { fewest: number; most: number; isBodyless: boolean };
  /** The file's doubtful calls that no answer in this snapshot covers. */
  openSitesIn(path: string, wanted?: (line: number, column: number) => boolean): OpenSite[];
  /** A file's prototypes and overload signatures, each with the symbol that it stands for. */
  signaturesIn(path: string): { line: number; column: number; symbol: GraphSymbol }[];
  /** The prototypes and overload signatures on a line, each with the symbol that it stands for. */
  signaturesOn(path: string, line: number): { column: number; symbol: GraphSymbol }[];
  /** The callable symbol or class that is named at this place. For a prototype: each of its definitions. */
  callablesDeclaredAt(path: string, line: number, column: number): GraphSymbol[];
  /** Changes with the file's surface, and when one of its prototypes gains or loses a definition. */
  declarationsStamp(path: string): string | undefined;
  /** The same files with these answers, by workspace path, in place of any before. Keep a file's map identical while it stands. */
  withAnswers(answers: ReadonlyMap<string, FileAnswers>): Snapshot;
  /** The same files and answers with these lessons in place of any before. Itself when it has just those. */
  withLessons(lessons: readonly Lesson[]): Snapshot;
}
