/** The results of `tests` and `coverage audit`. */
import type { FileRef, Page, SymbolRef } from './answer';
import type { TestCommand } from './runners';

/** `observed`: a capture saw it run the code. `static`: the graph leads from it to the code. */
export type Basis = 'observed' | 'static' | 'both';

/** Why a test is chosen, the most telling first. */
export const CAUSES = [
  /** It is new or edited, or the very test that was asked about. */
  'itself',
  /** It executed the code. */
  'ran',
  /** It executed, or is, code that uses what no capture can see: a constant, a class, a new function. */
  'uses',
  /** A fixture or hook of its ran the code once, for another test. */
  'set-up',
  /** It loads a file that runs the code while loading. */
  'loads',
  /** The graph leads there, and no current capture of the test says otherwise. */
  'reaches',
  /** The graph leads there, though the capture saw it take another way. */
  'could-reach',
  /** A manifest or a runner's configuration changed. */
  'configuration',
] as const;
export type Cause = (typeof CAUSES)[number];

/** A test that the graph lacks has the place of its file, or none. */
export interface ObservedTest extends Partial<SymbolRef> {
  name: string;
  /** What the capture calls it. */
  testId: string;
  /** It stands for all the tests of its file. */
  perFile?: true;
}

export interface SelectedTest extends Omit<ObservedTest, 'testId'> {
  testId?: string;
  basis: Basis;
  cause: Cause;
  /** Whether it was observed, or every link on the way is certain. */
  certain: boolean;
  confidence: number;
  /** Along the graph: how many steps, and the id of the first. */
  depth?: number;
  via?: string;
}

export interface TestsResult {
  /** What was asked about; absent for a change. */
  symbol?: SymbolRef;
  /** For a change: the commit that it starts at, and how many files it touches. */
  change?: { base?: string; files: number };
  /** Whether any coverage is imported. */
  coverage: boolean;
  /** How many tests there are to choose from. */
  suite: number;
  /** They add up to the total of `tests`. */
  counts: Record<Basis, number>;
  tests: Page<SelectedTest>;
  /** They run all the chosen tests, whatever the page. */
  commands: TestCommand[];
  /** Only when those are long: shorter ones, which run the whole files of the chosen tests. */
  fileCommands?: TestCommand[];
  /** Tests that the graph leads from, and that a current capture saw not running the code. */
  ruledOut: number;
  /** The code in question that no test was seen to run, or reaches. */
  unreached: Page<SymbolRef>;
  /** Changed files that are not source, and that no source names. */
  unlinked: Page<FileRef>;
}

/** All are counts of pairs of a test and a function. */
export interface Recall {
  /** Of the executed pairs, those that the graph reaches. */
  found: number;
  reached: number;
  /** `found` over executed. */
  recall: number;
  /** `reached` over executed: how many times as much the graph reaches as ran. */
  overReach: number;
  /** `found` over `reached`. */
  precision: number;
}

export interface Miss {
  /** As the capture knows it. */
  id: string;
  /** Absent when the graph lacks it. */
  symbol?: SymbolRef;
  /** How many tests executed it without reaching it, and one of them. */
  tests: number;
  example: string;
}

export interface AuditResult extends Recall {
  tests: number;
  /** How many functions there are to reach. */
  functions: number;
  executed: number;
  /** The mean of each test's own recall. */
  meanRecall: number;
  /** The executed pairs whose test, or else whose function, the graph lacks. They count as missed. */
  absent: { tests: number; functions: number };
  /** The figures as each kind of link is added. The last are those above. */
  byLinks: (Recall & { links: string })[];
  misses: Page<Miss>;
}
