import * as z from 'zod';
import { guessAt } from '../analysis/guesses';
import { beliefOf, fileOf, siteOf, symbolRef } from '../analysis/refs';
import type { FeedbackResult, Lesson } from '../model/feedback';
import { type Session, UsageError } from '../model/session';
import { findingFields, findingWithId } from './finding-lookup';
import { commonFields } from './inputs';
import { defineOperation } from './operation';
import { feedbackText } from './text/evidence';

const input = z.strictObject({
  id: z.string().min(1).describe("A finding's id; with a target, a call's path:line[:column]"),
  verdict: z
    .enum(['useful', 'wrong', 'right', 'clear'])
    .describe('useful or wrong for a finding, right or wrong for a call; clear takes either back'),
  target: z.string().min(1).optional().describe('The symbol that the uncertain call does or does not reach'),
  ...findingFields,
  ...commonFields,
});
type Input = z.output<typeof input>;

async function markFinding({ id, verdict, ...request }: Input, session: Session): Promise<FeedbackResult> {
  if (verdict === 'right' || /:\d+$/.test(id))
    throw new UsageError(
      'A finding takes its id, and useful or wrong. A call takes its place, right or wrong, and --target.',
    );
  await session.refresh();
  const stored = session.feedback.verdicts().filter((it) => it.id === id);
  const found = await findingWithId(id, request, session).catch((error: unknown) => {
    // A verdict outlives its finding, and can still be taken back.
    if (verdict === 'clear' && stored.length > 0 && error instanceof UsageError) return undefined;
    throw error;
  });
  const subject = found?.reviewed.subjects.get(id);
  const earlier = subject ? (subject.marked ? [subject.marked] : []) : stored;
  if (subject && verdict !== 'clear')
    session.feedback.record({ about: 'finding', id, verdict, like: subject.like, quote: subject.quote });
  for (const it of earlier)
    if (verdict === 'clear' || it.id !== id || it.quote !== subject?.quote) session.feedback.withdraw(it);
  const feedback = verdict === 'clear' ? undefined : verdict;
  return { verdict, finding: found && { ...found.finding, feedback } };
}

async function settleCall({ id, verdict }: Input, target: string, session: Session): Promise<FeedbackResult> {
  if (verdict === 'useful') throw new UsageError('A call is right or wrong; useful is for a finding.');
  const snapshot = (await session.refresh()).withLessons([]);
  const edge = guessAt(snapshot, id, target);
  const version = ({ path }: { path: string }) => ({ path, hash: fileOf(snapshot, path).hash });
  const lesson: Lesson = {
    about: 'call',
    verdict: verdict === 'right' ? 'right' : 'wrong',
    site: { ...version(edge.from), line: edge.line, column: edge.column },
    target: { ...version(edge.to), id: edge.to.id },
  };
  if (verdict === 'clear') {
    session.feedback.withdraw(lesson);
    session.feedback.learned.forget([lesson]);
  } else session.feedback.record(lesson);
  return {
    verdict,
    call: { site: siteOf(snapshot, edge), target: symbolRef(snapshot, edge.to), guess: beliefOf(edge) },
  };
}

export const feedbackOperation = defineOperation({
  name: 'feedback',
  description: 'Mark a finding useful or wrong, or settle an uncertain call',
  returns: '{verdict, finding?, call?: {site, target, guess}}',
  arguments: ['id', 'verdict'],
  aboutIndex: true,
  writes: true,
  input,
  gather: (given, session) =>
    given.target === undefined ? markFinding(given, session) : settleCall(given, given.target, session),
  run: (_snapshot, _input, _session, result) => ({ status: 'ok', result, confidence: 1, doubts: [] }),
  text: feedbackText,
});
