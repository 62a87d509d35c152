/** What a model has settled. It is kept apart from people's feedback, which comes before it. */
import { type Lesson, subjectOf } from './feedback';

/** Whether a section describes a symbol. It holds while the document has this hash. */
export interface DocLink {
  about: 'doc';
  verdict: 'right' | 'wrong';
  section: { path: string; line: number; hash: string };
  symbol: string;
}

export interface Learned {
  claim: Lesson | DocLink;
  model: string;
  /** The run that said it. A resumed run is the same run. */
  run: string;
  /** Until it is set, the claim is not used. */
  confirmedBy?: 'challenger' | 'second-run' | 'coverage';
}

export function topicOf(claim: Learned['claim']): string {
  if (claim.about === 'call') return subjectOf(claim);
  return JSON.stringify([claim.section.path, claim.section.line, claim.symbol]);
}

export interface LearnedBook {
  /** Those that have lapsed too. */
  all(): readonly Learned[];
  /** A later one on the same topic replaces the earlier. */
  record(learned: readonly Learned[]): void;
  forget(claims: readonly Learned['claim'][]): void;
}
