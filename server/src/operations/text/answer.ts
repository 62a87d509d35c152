import { shortened } from '../../analysis/words';
import type { Answer } from '../../model/answer';
import { DEFAULT_MIN_CONFIDENCE } from '../../model/confidence';
import type { CommonInput, Operation } from '../operation';
import { faint, type Line, row, section, strong, type View } from './view';

const LONGEST_DOUBT = 600;

/** An Answer for reading: its result, or why there is none; then its doubts. */
export function answerText(
  answer: Answer<unknown>,
  question: { operation: Operation; input: CommonInput },
  view: View,
): Line[] {
  const notes = (messages: string[]) =>
    section(
      'Doubts',
      messages.map((message) => row(1, `- ${shortened(message, LONGEST_DOUBT)}`)),
    );
  const messages = answer.doubts.map((doubt) => doubt.message);
  if (answer.status === 'ok') {
    return [...question.operation.text(answer.result, view, question.input), ...notes(messages)];
  }

  // The first doubt of an answer without a result says why it has none.
  const [cause = answer.status, ...others] = messages;
  const { scope = 'all', minConfidence = DEFAULT_MIN_CONFIDENCE } = question.input;
  // Each candidate's counts often answer the question without asking again.
  const candidates = (answer.candidates?.items ?? []).map((candidate) =>
    row(
      1,
      shortened(candidate.id, 300),
      faint(candidate.kind === 'module' ? 'module' : `${candidate.kind}, line ${candidate.line}`),
      view.callersOf(candidate, { scope, minConfidence }),
    ),
  );
  const unlisted = (answer.candidates?.total ?? 0) - candidates.length;
  const nearMisses = section(
    'Did you mean',
    unlisted > 0 ? [...candidates, row(1, faint(`and ${unlisted} more`))] : candidates,
  );
  return [
    strong(cause),
    ...(answer.status === 'ambiguous' ? ['', ...candidates] : nearMisses),
    ...notes(others),
  ];
}
