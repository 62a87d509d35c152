import type { Doubt } from '../../model/answer';
import type { FindingKind, ReviewResult } from '../../model/review';
import type { Snapshot } from '../../model/snapshot';
import { reviewMarkdown } from './review-markdown';
import { type SarifRule, sarifText } from './sarif';

const RULES: Record<FindingKind, Omit<SarifRule, 'id'>> = {
  'broken-call': {
    level: 'error',
    title: 'A call that no longer fits',
    help: 'The change altered a signature, and this call or override was left as it was.',
  },
  'removed-symbol': {
    level: 'error',
    title: 'A use of something removed',
    help: 'The change deleted or renamed what this line calls or imports.',
  },
  'stale-doc': {
    level: 'warning',
    title: 'Stale documentation',
    help: 'This text names something that the change removed or altered.',
  },
  'companion-file': {
    level: 'note',
    title: 'A file that usually changes too',
    help: 'In the history, this file changes with one that was changed. This time it did not.',
  },
  model: {
    level: 'note',
    title: 'A finding by a model',
    help: 'A model says that the change makes this wrong. The lines that it cites are real; its reasoning is not proven.',
  },
  'newly-dead': {
    level: 'warning',
    title: 'Newly dead code',
    help: 'The change orphaned this code, or added it and never wired it in.',
  },
  untested: {
    level: 'note',
    title: 'Changed code that no test runs',
    help: 'No test ran this function in the imported coverage, or none reaches it in the call graph.',
  },
};

function reviewSarif({ findings }: ReviewResult, snapshot: Snapshot, doubts: readonly Doubt[]): string {
  const rules = Object.entries(RULES).map(([id, rule]) => ({ id, ...rule }));
  const results = findings.items.flatMap((finding) => {
    const rule = rules.find(({ id }) => id === finding.kind);
    if (!rule || finding.feedback === 'wrong') return [];
    const level = finding.proven ? rule.level : 'note';
    return {
      rule,
      level,
      message: `${finding.message} (${finding.id})`,
      place: finding,
      identity: finding.id,
    };
  });
  return sarifText(rules, results, doubts, snapshot);
}

export const reviewFormats = {
  markdown: {
    description: 'the review as Markdown',
    render: (result: ReviewResult, _: Snapshot, doubts: readonly Doubt[]) => reviewMarkdown(result, doubts),
  },
  sarif: { description: 'a SARIF log of the findings that are not marked wrong', render: reviewSarif },
};
