/** Which test executed which function, as the user's captures say, joined to one snapshot. */
import type { Doubt } from './answer';
import type { GraphSymbol } from './graph-symbol';
import type { CaptureSummary } from './stored-capture';

export interface CoveredTest {
  /**
   * Without parameters or a phase: `<path from its root>::<name>`, or just the path when `perFile`. Where a capture
   * names no file, it is the capture's own name for the test.
   */
  id: string;
  /** See `TestRunner.id`. Only the kits tell. */
  runner?: string;
  /** Its file's workspace path, which the snapshot has. */
  path?: string;
  /** The test, or for a row that is a whole file its module. Absent when the graph lacks it. Rows may share one. */
  symbol?: GraphSymbol;
  /** The row is all the tests of a file. */
  perFile: boolean;
  /** Its own code has changed since. */
  stale: boolean;
  /** Indexes into `Coverage.functions`, ascending. */
  functions: readonly number[];
  seconds?: number;
  /** Absent when it passed, or the capture does not tell. Either way, the row may lack what the test would run. */
  outcome?: 'failed' | 'skipped';
}

/**
 * What some test executed. Helpers in test files are among these; the tests themselves are not. An anonymous
 * function with no function around it counts as the variable, class or module that holds it.
 */
export interface CoveredFunction {
  /** The id that it had when it was imported. */
  id: string;
  /** Absent when it is gone, or the graph never had it. */
  symbol?: GraphSymbol;
  /** It has been edited or removed since. */
  stale: boolean;
}

/**
 * `executed` includes what ran only outside any test, as at import. `unmeasured`: no capture looked at its file, or
 * could tell whether it ran. `stale`: it was written or edited since, so the capture may say nothing true of it.
 */
export type CoverageState = 'executed' | 'not-executed' | 'unmeasured' | 'stale';

export interface EvidenceOfUse {
  /** Whether nothing that may have brought its execution about has changed since. */
  current: boolean;
  /** The id of a row that executed it. Absent when it ran outside the tests. */
  test?: string;
}

export interface Coverage {
  /** Changes with the rows and the columns. */
  readonly stamp: string;
  /** The oldest first. */
  readonly captures: readonly CaptureSummary[];
  /** In the order of their ids. */
  readonly tests: readonly CoveredTest[];
  readonly functions: readonly CoveredFunction[];
  /** The rows that executed it, also when it is stale. */
  testsOf(symbol: GraphSymbol): CoveredTest[];
  /**
   * By the id that a function had when it was imported: whether it ran while no test did. `paths` are the test files
   * whose loading ran it; `anywhere`, it also ran at a time that the capture gives to no file.
   */
  outsideTests(functionId: string): { paths: readonly string[]; anywhere: boolean } | undefined;
  /** False when a capture's format cannot tell what ran outside the tests. */
  readonly seesOutside: boolean;
  stateOf(symbol: GraphSymbol): CoverageState;
  /** What the captures say of whether this code is in use. */
  evidenceOfUse(symbol: GraphSymbol): EvidenceOfUse | undefined;
  /** What every answer that rests on it should say. */
  doubts(): Doubt[];
}

export const NO_COVERAGE: Doubt = {
  code: 'no-coverage',
  message:
    'This needs per-test coverage. `callscope coverage capture` writes a script that records it, and `callscope coverage import` reads the result.',
};
