/** What people have said of findings and of uncertain calls. */
import type { Belief, Place, SymbolRef } from './answer';
import type { Finding } from './review';

export interface Verdict {
  about: 'finding';
  id: string;
  verdict: 'useful' | 'wrong';
  /** What it shares with its like. */
  like: string;
  /** The line that it stood on. Findings of one cause are numbered, so an id alone may pass to a neighbour. */
  quote: string;
}

/** It holds while both files have these hashes. */
export interface Lesson {
  about: 'call';
  verdict: 'right' | 'wrong';
  site: { path: string; line: number; column: number; hash: string };
  target: { path: string; id: string; hash: string };
}

export type Remark = Verdict | Lesson;

/** A later remark on the same subject replaces the earlier. */
export function subjectOf(remark: Remark): string {
  if (remark.about === 'finding') return JSON.stringify([remark.id, remark.quote]);
  const { site, target } = remark;
  return JSON.stringify([site.path, site.line, site.column, target.id]);
}

export interface FeedbackResult {
  verdict: 'useful' | 'right' | 'wrong' | 'clear';
  finding?: Finding;
  /** `guess` is what the graph believes without the feedback. */
  call?: { site: Place; target: SymbolRef; guess: Belief };
}
