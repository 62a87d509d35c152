/** What Callscope knows of a test runner. It writes kits and command lines for them, and never starts one. */
import type { SymbolKind } from './answer';

/** For detection: one root's files. Paths count from the root, with `/`; the root itself is the empty string. */
export interface RunnerHost {
  /** The indexed files of the runner's language, in path order. */
  sources: readonly string[];
  /** Those of them that are test files. */
  tests: readonly string[];
  /** Any file's text, or undefined. */
  readText(path: string): string | undefined;
}

/** A test, a suite or a whole test file, in terms that need no graph. */
export interface RunnerTest {
  /** From the root. */
  path: string;
  /** The row's id after `<path>::`, when a capture gave one. */
  captured?: string;
  /** The symbols from the outermost inside the file down to the test. Empty for a whole file, or with only a row. */
  chain: readonly { name: string; kind: SymbolKind; line: number; column: number; startLine: number }[];
}

/** A program and its arguments, each one word: no shell is involved. */
export interface Invocation {
  program: string;
  args: string[];
}

export interface TestRunner {
  /** As in `--runner`, in captures, and the folder of its kit. */
  id: string;
  label: string;
  kit: {
    /** The folders of `kits/` that make it up. */
    parts: readonly string[];
    /** What must be installed. Completes "It needs …". */
    needs: string;
    /** Where a row is not one test, or code is not seen. Each is a sentence. */
    limits: readonly string[];
  };
  /**
   * The folder from which this runner runs a test file; undefined when nothing says that it is this runner's.
   * With `assumed`, the user or a capture has said that it is, so there is always one.
   */
  folderOf(path: string, host: RunnerHost, assumed: boolean): string | undefined;
  /** What runs at least these tests, from their folder. */
  commands(tests: readonly RunnerTest[], folder: string, host: RunnerHost): Invocation[];
}

export interface TestCommand extends Invocation {
  runner: string;
  /** Absolute. */
  folder: string;
  /** For a POSIX shell in the root, quoted, in brackets with its `cd` when the folder is another. */
  display: string;
  /** How many of the tests asked for it runs. */
  tests: number;
}
