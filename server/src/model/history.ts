/** What git remembers of one root, as of one revision. */
import type { Doubt, FileRef, Page } from './answer';

export interface Commit {
  /** Those in the root, by the paths from it that they have at the history's revision. Some may be gone by then. */
  files: readonly string[];
  /** How many files it changed in the whole repository. */
  size: number;
  /** It has no parent here, so it seems to add every file. */
  isFirst: boolean;
}

export interface History {
  /** A commit's id. None before the first commit. */
  revision: string | undefined;
  /** The newest first, without merges. */
  commits: readonly Commit[];
  /** For each file, the places in `commits` of those that changed it, in order. */
  changes: ReadonlyMap<string, readonly number[]>;
  /** Of the `of` commits that changed `file`, `together` also changed `other`. Nothing is discounted. */
  counts(file: string, other: string): { together: number; of: number };
  /** What it lacks. */
  doubts: readonly Doubt[];
}

interface Companion extends FileRef {
  /** The chance that a commit which changes the subject changes this file too. */
  confidence: number;
  reasons: string[];
  /** See `History.counts`. Absent when they never changed together. */
  history?: { together: number; of: number };
}

export interface CompanionsResult {
  /** The file that was asked about, or that holds the symbol. */
  subject: FileRef;
  files: Page<Companion>;
}
