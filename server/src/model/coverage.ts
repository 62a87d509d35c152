/** Which test executed which function, as the user's captures say, joined to one snapshot. */
import type { Doubt } from './answer';
import type { GraphSymbol } from './snapshot';

export interface CoveredTest {
  /** What its runner calls it, without parameters or a phase, as in `tests/t.py::test_a`. */
  id: string;
  /** See `TestRunner.id`. */
  runner?: string;
  /** Its file's workspace path. */
  path?: string;
  /** The test, or for a row that is a whole file its module. Absent when the graph lacks it. */
  symbol?: GraphSymbol;
  /** The row is all the tests of a file. */
  perFile: boolean;
  /** Its own code has changed since. */
  stale: boolean;
  /** Indexes into `Coverage.functions`, ascending. */
  functions: readonly number[];
  seconds?: number;
}

/** Helpers in test files are among these; the tests themselves are not. */
export interface CoveredFunction {
  /** The id that it had when it was imported. */
  id: string;
  /** Absent when it is gone, or the graph never had it. */
  symbol?: GraphSymbol;
  /** It has been edited or removed since. */
  stale: boolean;
}

export interface Coverage {
  /** Changes with the rows. */
  readonly stamp: string;
  /** In the order of their ids. */
  readonly tests: readonly CoveredTest[];
  readonly functions: readonly CoveredFunction[];
  testsOf(symbol: GraphSymbol): CoveredTest[];
  /**
   * `executed` includes what ran only outside any test, as at import. `unmeasured`: no capture looked at its file
   * or its language. `stale`: it was written or edited since, so the capture may say nothing true of it.
   */
  stateOf(symbol: GraphSymbol): 'executed' | 'not-executed' | 'unmeasured' | 'stale';
  /** What every answer that rests on it should say. */
  doubts(): Doubt[];
}

export const NO_COVERAGE: Doubt = {
  code: 'no-coverage',
  message:
    'This needs per-test coverage. `callscope coverage capture` writes a script that records it, and `callscope coverage import` reads the result.',
};
