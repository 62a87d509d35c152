/** A change to a workspace, with the graph on both sides of it. */
import type { Doubt } from './answer';
import type { Snapshot } from './snapshot';

export interface ChangeRequest {
  /** The change starts at the merge base of this and `HEAD`. */
  base?: string;
  /** It starts at `base` itself. */
  exact?: boolean;
  /** It ends at what is staged, and not at the working tree. */
  staged?: boolean;
}

/** Any file, source or not. One of the two paths is missing for a file that was added or deleted. */
export interface ChangedFile {
  /** Workspace paths. They differ for a file that was moved. */
  before?: string;
  after?: string;
}

/** The parameters of the definition that is named at a place. */
export interface Signature {
  line: number;
  column: number;
  names: string[];
  /** Those of its overload signatures. */
  others: string[];
  /** Whether it gathers further arguments. */
  hasRest: boolean;
}

export interface Side {
  snapshot: Snapshot;
  /** Any file's text on this side, by workspace path. Undefined when it is absent, binary or too large. */
  textOf(path: string): string | undefined;
  signaturesIn(path: string): Promise<Signature[]>;
}

export interface Change {
  /** The commit that it starts at, by the path of each root that is in a repository. None before the first commit. */
  bases: ReadonlyMap<string, string | undefined>;
  /** In path order. */
  files: readonly ChangedFile[];
  before: Side;
  after: Side;
  /** The workspace paths of the Markdown files after it. */
  documents(): Promise<string[]>;
  /** Whether the settings exclude this file, source or not. */
  excludes(path: string): boolean;
  doubts: readonly Doubt[];
}

/** Why there is nothing to compare with. */
export interface NoChange {
  unavailable: Doubt;
}
