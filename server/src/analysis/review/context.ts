/** What every check of a change works from, and what it returns. */
import type { Doubt } from '../../model/answer';
import type { Change } from '../../model/change';
import { type Citation, type Finding, type FindingKind, STAGED } from '../../model/review';
import type { Snapshot } from '../../model/snapshot';
import { anyFileRef } from '../refs';
import { SymbolChanges } from './symbol-changes';
import { Texts } from './texts';

/** A finding before it has its id and its rank. */
export interface Found {
  kind: FindingKind;
  /** Where the fix goes, after the change. The path is a workspace path, of any file. */
  at: { path: string; line: number; column: number };
  /** Names the cause without a line number. Findings that share one are numbered in the order of the source. */
  cause: string;
  proven: boolean;
  confidence: number;
  challenge?: Finding['challenge'];
  message: string;
  evidence: Citation[];
}

export interface Checked {
  found: Found[];
  /** What the check could not look at. */
  doubts?: Doubt[];
}

const LONGEST_QUOTE = 200;

export class ReviewContext {
  readonly before: Snapshot;
  readonly after: Snapshot;
  readonly texts: Texts;
  readonly symbols: SymbolChanges;

  constructor(
    readonly change: Change,
    readonly staged: boolean,
  ) {
    this.before = change.before.snapshot;
    this.after = change.after.snapshot;
    this.texts = new Texts(change);
    this.symbols = new SymbolChanges(change, this.texts);
  }

  /** Unlike `fileRef`, for any file. */
  refOf(path: string): { root?: string; file: string } {
    return anyFileRef(this.after, path);
  }

  /** As citations of that side give it. */
  revisionOf(side: 'before' | 'after', path: string): { revision?: string } {
    if (side === 'after') return this.staged ? { revision: STAGED } : {};
    return { revision: this.change.bases.get(this.refOf(path).root ?? this.after.roots[0]?.path ?? '') };
  }

  quote(side: 'before' | 'after', { path, line }: { path: string; line: number }): Citation {
    const text = this.texts[side].at(path, line).trim().slice(0, LONGEST_QUOTE);
    return { type: 'line', ...this.refOf(path), line, text, ...this.revisionOf(side, path) };
  }
}
