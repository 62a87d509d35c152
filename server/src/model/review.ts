/** What a review of a change finds, and the evidence that `verify` can check. */
import type { Affected, FileRef, Page, Place, SymbolRef } from './answer';
import type { ObservedTest } from './selection';
import type { AssistSummary } from './assist';

export type Citation =
  /** Without a revision it is of the working tree. `STAGED` stands for the staged text. */
  | { type: 'line'; root?: string; file: string; line: number; text: string; revision?: string }
  /** Each symbol, by its id, calls or names the next. */
  | { type: 'path'; symbols: string[]; revision?: string }
  /** Of the `of` commits that changed `file`, up to `revision`, `together` also changed `with`. */
  | {
      type: 'history';
      root?: string;
      file: string;
      with: string;
      together: number;
      of: number;
      revision?: string;
    };

export const STAGED = ':staged';

/** In the order of their urgency. */
export const FINDING_KINDS = [
  'broken-call',
  'removed-symbol',
  'stale-doc',
  'companion-file',
  'newly-dead',
  'untested',
  'model',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

export interface Finding extends Place {
  /** Stable while the cause stands. */
  id: string;
  kind: FindingKind;
  /** From certain evidence alone. */
  proven: boolean;
  confidence: number;
  /** For the kind `model`: what a fresh look at the claim concluded. */
  challenge?: 'upheld' | 'unsure';
  message: string;
  evidence: Citation[];
  /** What someone said of it. */
  feedback?: 'useful' | 'wrong';
}

export type SymbolFate = 'added' | 'changed' | 'moved' | 'renamed' | 'removed';

export interface ReviewResult {
  /** When a model was asked. */
  assist?: AssistSummary;
  /** The commit that the change starts at, in the first root that has one. */
  base?: string;
  files: Page<FileRef & { status: 'added' | 'changed' | 'moved' | 'deleted' }>;
  /** A removed symbol has the place that it had. */
  changed: Page<{ symbol: SymbolRef; fate: SymbolFate }>;
  findings: Page<Finding>;
  /** How many of all the findings are proven, and not marked wrong. */
  proven: number;
  affected: Page<Affected>;
  tests: Page<SymbolRef & { depth: number; certain: boolean; confidence: number; observed?: boolean }>;
  /** With coverage: the tests that executed what changed, whether or not the graph leads there. */
  observed?: Page<ObservedTest>;
}
