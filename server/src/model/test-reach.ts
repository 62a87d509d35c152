/** What tests may run, by the graph alone. Besides the sites, it follows what runners and languages do unasked. */

/** Kinds of link, as bits. Each reads "what uses → what it may run". */
export const Follow = {
  /** Code → what it calls, certain or guessed. */
  Call: 1,
  /** Code → what it names. */
  Reference: 2,
  /** A class or a file → what is run on it unnamed: special methods, hooks, what a decorator registers. */
  Implicit: 4,
  /** A test → its fixtures, its hooks, and the code of the suites and the file around it. */
  SetUp: 8,
  /** A file → the files that are loaded with it. */
  Import: 16,
  /** A file → what its initialisers and decorators call while it loads. Not among `Running`. */
  Loading: 32,
  Running: 31,
} as const;

/** A symbol that may run one of the starts, by its surest chain. */
export interface Trace<Sym> {
  symbol: Sym;
  depth: number;
  /** The product of the links' confidences. It is 1 only when all are certain. */
  confidence: number;
  /** One step nearer; itself at a start. */
  via: Sym;
}

export interface WalkBack<Sym> {
  /** Bits of `Follow`. */
  links: number;
  minConfidence?: number;
  /** Whether to go on from a symbol that was reached. It is not asked of the starts. */
  passes?(symbol: Sym): boolean;
}

/** For up to 32 lists of starts: by node, a bit for each list that reaches the symbol. Valid until the next call. */
export type Spread<Sym> = (starts: readonly (readonly Sym[])[]) => Int32Array;

export interface TestReach<Sym> {
  /** The tests inside a symbol, or in the workspace, without the suites around them. In the order of the source. */
  testsIn(container?: Sym): Sym[];
  /** The classes that inherit a test, in each of which it runs again. */
  heirsOf(test: Sym): Sym[];
  /** By id, with the starts. */
  walkBack(starts: readonly Sym[], how: WalkBack<Sym>): Map<string, Trace<Sym>>;
  /** The same links, forwards. Making one reads the whole graph. */
  spreader(links: number): Spread<Sym>;
}
