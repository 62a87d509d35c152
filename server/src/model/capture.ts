/**
 * What every capture kit writes: JSON Lines, one record a line. A section runs from a `capture` record to an `end`
 * record, and a file holds one or more, so captures can be concatenated. A record names only what came before it in
 * its section. Readers pass over record types and fields that they do not know.
 *
 * Paths count from the workspace root that the kit was written for, with `/`. Lines start at 1. Places are in the
 * original source: kits have followed source maps already.
 */

export const CAPTURE_FORMAT = 'callscope-capture-v1';

export interface CaptureHeader {
  type: 'capture';
  format: typeof CAPTURE_FORMAT;
  /** See `TestRunner.id`. */
  runner: string;
  /** The root's absolute path where the tests ran, for messages. */
  root: string;
  /** Where the runner was started, from the root; empty for the root itself. */
  folder: string;
  /** ISO 8601. */
  startedAt: string;
  /** What the user added to the runner's command line, if that may have left tests out. */
  arguments: string[];
}

/** A file that was measured, whether or not anything in it ran; or one that only holds tests. */
export interface CapturedFile {
  type: 'file';
  path: string;
  /** `contentHash` of its bytes. Empty when it changed while the tests ran. */
  hash: string;
  /** False when the runner cannot see what runs in it. */
  measured?: false;
}

/**
 * A function whose body was entered. Defining one never counts, and top-level code and class bodies are not listed.
 * It may be anonymous, and then belongs to the innermost symbol around it.
 */
export interface CapturedFunction {
  type: 'function';
  /** 0, 1, 2… within the section. */
  id: number;
  path: string;
  /** A line of its header, never of a decorator; or, with `inBody`, of its body. */
  line: number;
  /** From 1, in UTF-16 units; at or before its name. Tells apart the functions on one line. */
  column?: number;
  /** Where known. Source maps can put it before the closing bracket, but never after. */
  endLine?: number;
  /** Its own name, unqualified; absent when it has none. A hint only: compilers rename. */
  name?: string;
  /** Only a place inside it is known. */
  inBody?: true;
}

/** One row. Its parametrised cases, subtests, set-up, tear-down and child processes are merged in already. */
export interface CapturedTest {
  type: 'test';
  /** `<path>::<name>`, unique in the section, which `TestRunner.commands` can run. Just the path when `perFile`. */
  id: string;
  path: string;
  /**
   * A line of its declaration, if that is in `path`. Where the graph has no test of its own there, as for one that a
   * helper declares, it lies in the suite around it, or in none.
   */
  line?: number;
  /** Where it is declared, when that is not in `path`, as for an inherited test. */
  declaredAt?: { path: string; line: number };
  /** The row is all the tests of a file. */
  perFile?: true;
  /** `failed` if any case failed; `skipped` if all were, and the row then says little of what the test runs. */
  outcome: 'passed' | 'failed' | 'skipped';
  cases: number;
  seconds: number;
  /** Ids of functions, ascending. The test's own function may be among them. */
  functions: number[];
}

/** What ran while no test did: at import, during collection, or before and after the whole run. */
export interface CapturedOutside {
  type: 'outside';
  /** The test file whose loading ran it, when that is known. Any test in that file may depend on it. */
  path?: string;
  functions: number[];
}

/** What the kit could not see, for the importer to pass on as a doubt. */
export interface CaptureNote {
  type: 'note';
  code: string;
  message: string;
}

/** A section without one was cut short. */
export interface CaptureEnd {
  type: 'end';
  /** The runner's. */
  exitCode: number;
}

export type CaptureRecord =
  CaptureHeader | CapturedFile | CapturedFunction | CapturedTest | CapturedOutside | CaptureNote | CaptureEnd;
