/** What `verify` says of citations. */
import type { Belief, Page, Place } from './answer';
import type { Citation } from './review';

export interface CheckedCitation {
  citation: Citation;
  holds: boolean;
  /** Set when it could be neither confirmed nor refuted, as without git. It then does not hold. */
  unchecked?: true;
  why: string;
  /** For a path that holds: whether every step is certain, and the product of their confidences. */
  certain?: boolean;
  confidence?: number;
  /** For a path, the steps up to the first that is missing. */
  steps?: (Belief & { from: string; to: string; site: Place })[];
}

export interface VerifyResult {
  holding: number;
  failing: number;
  /** In the order in which they were given. */
  citations: Page<CheckedCitation>;
}

/** A file's text, or why there is none. `unchecked`: it may exist, but cannot be read. */
export type CitedText = { text: string } | { why: string; unchecked?: true };
