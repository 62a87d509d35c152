import type { Doubt } from './answer';
import type { Bodies } from './bodies';
import type { CaptureBook } from './capture-book';
import type { Change, ChangeRequest, NoChange } from './change';
import type { Remark, Verdict } from './feedback';
import type { History } from './history';
import type { Deletion } from './layout';
import type { FileAnswers, GraphSymbol, Snapshot, SourceFile } from './snapshot';
import type { LearnedBook } from './learned';
import type { CitedText } from './verify';

export interface ServerStatus {
  name: string;
  language: string;
  /** `off`: not allowed to start; `idle`: it starts when there is something to ask. */
  state: 'off' | 'missing' | 'idle' | 'starting' | 'running' | 'failed';
  version?: string;
  /** The cause, for `off`, `missing` and `failed`; otherwise any trouble that it had. */
  detail?: string;
  install: string;
  /** The program that was found. */
  command?: string;
  /** Questions put to it by this process. */
  asked: number;
}

export function missingServer({ name, install }: ServerStatus): Doubt {
  return {
    code: 'server-missing',
    message: `${name} was not found, so some calls stay uncertain. ${install}`,
  };
}

/** An operation's own long work. `analysing` is for any that has no better name. */
export type WorkPhase = 'analysing' | 'consulting' | 'downloading' | 'embedding';

export interface Progress {
  phase: 'idle' | 'scanning' | 'parsing' | 'linking' | 'asking' | WorkPhase;
  done: number;
  total: number;
}

/** Which doubtful calls a question depends on. */
export type Focus =
  | { all: true }
  /** Calls of any of these names, and all calls in these files, by workspace path. */
  | { names?: readonly string[]; paths?: readonly string[] };

/** What a language server said of one file's calls, and what that depended on. */
export interface SettledFile {
  /** Covers the file, all that it can see of other files, the manifests and the server's version. */
  stamp: string;
  /** The surface of each file that an answer points into, by workspace path. */
  targets: Readonly<Record<string, string>>;
  answers: FileAnswers;
  /** The server could not load all of the project, so the next process asks again what it left unsettled. */
  provisional?: boolean;
}

export interface ImportRequest {
  file: string;
  revision?: string;
  under?: string;
}

/** What was taken from one SCIP index. */
export interface ImportedIndex {
  tool: string;
  /** Where its paths count from. */
  folder: string;
  /** The files in the index, and how many of them the workspace has. */
  documents: number;
  found: number;
  /** The workspace paths of those that it does not describe. */
  changed: readonly string[];
  /** How many were matched by their names alone. */
  unproven: number;
  files: ReadonlyMap<string, SettledFile>;
}

export interface IndexStatus extends Omit<ImportedIndex, 'files'> {
  /** The files whose answers were taken, those whose answers still hold, and the calls that these settle. */
  imported: number;
  holding: number;
  calls: number;
}

export interface FeedbackBook {
  /** What models have settled. */
  readonly learned: LearnedBook;
  verdicts(): readonly Verdict[];
  record(remark: Remark): void;
  /** Forgets what was said of the remark's subject. */
  withdraw(remark: Remark): void;
}

/** What operations and adapters need of a workspace. */
export interface Session {
  /** Brings the index up to date with the disk. */
  refresh(): Promise<Snapshot>;
  /** Forgets every cached fact and answer, then indexes again. */
  rebuild(): Promise<Snapshot>;
  /** The newest snapshot, perhaps from the cache and not yet checked against the disk. */
  readonly latest: Snapshot | undefined;
  /** False while a known change is not in `latest` yet. */
  readonly current: boolean;
  /**
   * Puts the focus at the head of the language servers' queue, and resolves with the newest snapshot once it is
   * answered, the servers have given up, or `signal` aborts. Resolves at once when servers may not start.
   */
  settle(focus: Focus, signal?: AbortSignal): Promise<Snapshot>;
  /** Those of the languages in use; `withBundled`, also those that come with Callscope. */
  servers(withBundled?: boolean): ServerStatus[];
  /** Rejects with a UsageError when the index cannot be used. */
  importIndex(request: ImportRequest): Promise<void>;
  clearIndexes(): Promise<void>;
  /** The imported SCIP indexes, the oldest first. */
  indexes(): IndexStatus[];
  /** Brings the index up to date, and compares. Rejects with a UsageError when the base is no commit. */
  change(request: ChangeRequest): Promise<Change | NoChange>;
  /** Of the root at this path, as of a revision, by default `HEAD`. A doubt says why there is none. */
  history(root: string, revision?: string): Promise<History | Doubt>;
  /** Reads files by their paths from the root: in the working tree, at a commit, or at `STAGED`. */
  citedTexts(root: string): (path: string, revision?: string) => Promise<CitedText>;
  /** As of the last refresh. */
  readonly feedback: FeedbackBook;
  readonly captures: CaptureBook;
  /** The edits that would delete these symbols from the saved files. It changes nothing. */
  deletionOf(snapshot: Snapshot, symbols: readonly GraphSymbol[]): Promise<Deletion>;
  /** What the insides of these files' functions say. Only content that was never read before is parsed. */
  bodies(snapshot: Snapshot, files: readonly SourceFile[], signal?: AbortSignal): Promise<Bodies>;
  /** Trouble that is not about the files: a missing or failed server, a cache that cannot be written. */
  doubts(): Doubt[];
  /** Runs `work`, and shows the steps that it reports as the workspace's progress until it ends. */
  withProgress<T>(
    phase: WorkPhase,
    work: (onStep: (step: Omit<Progress, 'phase'>) => void) => Promise<T>,
  ): Promise<T>;
  /** Aborts when the workspace closes, for work that outlives its question. */
  readonly closed: AbortSignal;
  readonly cacheFolder: string;
  /** Where what the user gave us is kept. */
  readonly dataFolder: string;
}

/** An error in what the user gave us. Its message names the cause, and needs no stack. */
export class UsageError extends Error {}
