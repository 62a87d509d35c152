/** The results of the questions about coverage. Public shapes: add to them, never change them. */
import type { DeadTier, FileRef, Page, SymbolRef } from './answer';
import type { CaptureSummary } from './stored-capture';

export interface Gap {
  symbol: SymbolRef;
  /** Its distinct certain callers. */
  callers: number;
}

export interface GapsResult {
  /** The measured functions that are unchanged since, and how many of them some test executed. */
  functions: number;
  executed: number;
  /** No test executes these, and an entry point reaches them. The most called first. */
  live: Page<Gap>;
  /** Nothing reaches these either. One that `dead-code` is told to ignore has no tier. */
  dead: Page<Gap & { tier?: DeadTier }>;
  /** These ran, but only while no test did. */
  outsideTests: Page<Gap>;
  /** Of these the capture cannot tell. */
  stale: Page<Gap>;
  unmeasured: Page<FileRef & { functions: number }>;
}

export interface CoRunPair {
  a: SymbolRef;
  b: SymbolRef;
  /** How many tests executed both, and each. */
  together: number;
  tests: { a: number; b: number };
  /** `together`, as a share of the tests that executed either. */
  overlap: number;
  /** From 0 to 1. */
  score: number;
  /** A function that calls both, which may be all that there is to it. */
  commonCaller?: SymbolRef;
}

export interface CoRunResult {
  pairs: Page<CoRunPair>;
  /** The pairs that run together as much, and that the graph links. */
  linked: number;
}

export interface Exposure {
  id: string;
  /** Absent when the workspace lacks it. */
  symbol?: SymbolRef;
  /** How many tests executed it in each capture. */
  before: number;
  after: number;
  /** The capture that has no test for it did not measure it. */
  unmeasured?: true;
}

export type DriftSide = Pick<CaptureSummary, 'file' | 'tests' | 'functions'> & {
  dimensionality: number;
  exact: boolean;
};

export interface DriftResult {
  before: DriftSide;
  after: DriftSide;
  /** From no test to some, and from some to none. */
  gained: Page<Exposure>;
  lost: Page<Exposure>;
  /** Executed in both, by another number of tests. The largest relative change first. */
  changed: Page<Exposure>;
  testsAdded: Page<string>;
  testsRemoved: Page<string>;
}

export interface RiskyFile extends FileRef {
  /** From 0 to 1: the geometric mean of `commits` and `use`, each as a share of the highest. */
  score: number;
  commits: number;
  basis: 'coverage' | 'static';
  /** By coverage, the sum over its functions of the tests that execute each. Otherwise, of their callers in other files. */
  use: number;
  /** By coverage: the tests that execute any of it, and its functions that none does. */
  tests?: number;
  untested?: number;
}

export interface RiskResult {
  /** `mixed` when only some files were measured. */
  basis: 'coverage' | 'static' | 'mixed';
  files: Page<RiskyFile>;
}
