/** What Callscope knows of a test runner. It writes kits and command lines for them, and never starts one. */
import type { SymbolKind } from './answer';

/** The text of one of a root's files, or undefined. Paths count from the root, which is the empty string. */
export type ReadText = (path: string) => string | undefined;

/** A test, a suite or a whole test file, in terms that need no graph. */
export interface RunnerTest {
  /** From the root. */
  path: string;
  /** The row's id after `<path>::`, when a capture gave one. */
  captured?: string;
  /** The graph still has it, in another class or file than the one that runs it. */
  inherited?: boolean;
  /** The symbols from the outermost inside the file down to the test. Empty for a whole file, or with only a row. */
  chain: readonly { name: string; kind: SymbolKind; line: number; column: number; startLine: number }[];
}

/** A program and its arguments, each one word: no shell is involved. */
export interface Invocation {
  program: string;
  args: string[];
  /** How many of the tests asked for it runs. */
  tests: number;
}

export interface TestRunner {
  /** As in `--runner`, in captures, and the folder of its kit. */
  id: string;
  label: string;
  kit: {
    /** The folders of `kits/` that make it up. */
    parts: readonly string[];
    /** For the recipes: a container image, and the shell lines that install what the tests need there. */
    image: string;
    install(folder: string, read: ReadText): string[];
    /** What must be installed. Completes "It needs …". */
    needs: string;
    /** Where a row is not one test, or code is not seen. Each is a sentence. */
    limits: readonly string[];
  };
  /**
   * The folder from which this runner runs a test file; undefined when nothing says that it is this runner's.
   * With `assumed`, the user or a capture has said that it is, so there is always one.
   */
  folderOf(path: string, read: ReadText, assumed: boolean): string | undefined;
  /** What runs at least these tests, from their folder. */
  commands(tests: readonly RunnerTest[], folder: string, read: ReadText): Invocation[];
}

export interface TestCommand extends Invocation {
  runner: string;
  /** Absolute. */
  folder: string;
  /** For a POSIX shell in the root, quoted, in brackets with its `cd` when the folder is another. */
  display: string;
}

export interface KitFile {
  /** Absolute. */
  file: string;
  /** `kept`: the user has edited it, so it differs from what would be written. */
  state: 'written' | 'unchanged' | 'kept';
}

export interface Kit {
  runner: string;
  label: string;
  /** Absolute, as is `output`, the file that it will write. */
  script: string;
  output: string;
  command: Pick<TestCommand, 'program' | 'args' | 'folder' | 'display'>;
  /** Where the runner is started, from the root. */
  folders: string[];
  /** What one row of its capture is, unless `limits` says otherwise. */
  granularity: 'test';
  needs: string;
  limits: readonly string[];
  files: KitFile[];
}
