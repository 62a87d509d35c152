/** What a model claims, from its citations to a finding. */
import type { Found, ReviewContext } from '../../analysis/review/context';
import { shortened } from '../../analysis/words';
import type { Citation } from '../../model/review';
import type { Session } from '../../model/session';
import { judged } from '../judged-citations';
import type { Asker } from './asker';
import { TooLong } from './budget';
import { type DiffLine, type Excerpts, quoted, type Side } from './excerpts';
import { challenging, type Cited } from './prompts';

export interface Claim {
  message: string;
  /** The id of the changed symbol that it is about. */
  subject: string;
  /** The model's own. The first is where the fix goes. */
  citations: Cited[];
  /** Lines of the change, which we add so that the claim can be judged alone. */
  edits: (Cited & { side: Side })[];
}

export interface Standing extends Claim {
  challenge: 'upheld' | 'unsure';
}

/** Set by judgement: how often they are right depends on the model. */
const CONFIDENCE = { upheld: 0.5, unsure: 0.25 } as const;
const MOST_EDITS_A_SIDE = 4;
const LONGEST_MESSAGE = 400;
/** A shorter quote matches a line by chance. */
const SHORTEST_PART = 8;
const LONGEST_QUOTE = 200;

export function editsIn(diff: readonly DiffLine[], paths: Record<Side, string>): Claim['edits'] {
  return (['before', 'after'] as const).flatMap((side) =>
    diff
      .filter(({ only, text }) => only === side && /\w/.test(text))
      .slice(0, MOST_EDITS_A_SIDE)
      .map(({ line, text }) => ({
        side,
        file: paths[side],
        line,
        text: text.trim().slice(0, LONGEST_QUOTE),
      })),
  );
}

/** The challenger is told nothing but this: not the plan, and not how the claim was arrived at. */
export async function challenged({ message, citations, edits }: Omit<Claim, 'subject'>, asker: Asker) {
  const row = ({ file, line, text }: Cited, note: string) =>
    `- ${quoted(file)}, line ${line}${note}: ${quoted(text)}`;
  const question = [
    `Claim: ${JSON.stringify(shortened(message, LONGEST_MESSAGE))}`,
    'Citations:',
    ...citations.map((it) => row(it, '')),
    ...edits.map((it) =>
      row(it, it.side === 'before' ? ', removed by the change' : ', written by the change'),
    ),
  ];
  try {
    return (await asker.ask(challenging(), question.join('\n'))).verdict;
  } catch (error) {
    if (error instanceof TooLong) return 'unsure';
    throw error;
  }
}

function evidenceOf({ citations, edits }: Claim, context: ReviewContext): Citation[] {
  const all = [...citations.map((it) => ({ ...it, side: 'after' as const })), ...edits];
  const distinct = all.filter(
    (it, at) =>
      at < citations.length ||
      all.findIndex((other) => other.side === it.side && other.file === it.file && other.line === it.line) ===
        at,
  );
  return distinct.map(({ side, file, line, text }) => ({
    type: 'line',
    ...context.refOf(file),
    line,
    text: text.trim(),
    ...context.revisionOf(side, file),
  }));
}

/** Why the claim's citations do not hold. Undefined when all do. */
export async function faultOf(
  claim: Claim,
  excerpts: Excerpts,
  session: Session,
): Promise<string | undefined> {
  const { context } = excerpts;
  if (claim.citations.length === 0 || claim.message.trim() === '')
    return 'It has no citation, or no message.';
  for (const { file, line, text } of claim.citations) {
    if (!excerpts.mayRead(file)) return `${file} is not a file that it may read.`;
    const isWhole = text.trim() === context.texts.after.at(file, line).trim();
    if (text.trim().length < (isWhole ? 1 : SHORTEST_PART)) return `It quotes too little of ${file}:${line}.`;
  }
  return (await judged(evidenceOf(claim, context), session)).all.find(({ holds }) => !holds)?.why;
}

/** For a claim that holds. Once whole lines are quoted, any edit to one of them ends the claim. */
export function quotingWholeLines(claim: Standing, { texts }: ReviewContext): Standing {
  const whole = ({ file, line }: Cited) => ({
    file,
    line,
    text: texts.after.at(file, line).trim().slice(0, LONGEST_QUOTE),
  });
  return { ...claim, citations: claim.citations.map(whole) };
}

/** No model writes the finding, so nothing in it has escaped the checks. */
export function foundOf(claim: Standing, context: ReviewContext): Found[] {
  const {
    challenge,
    subject,
    citations: [place],
  } = claim;
  if (!place) return [];
  const { file: path, line } = place;
  const text = context.texts.after.at(path, line);
  const message = shortened(claim.message.replace(/\s+/g, ' ').trim(), LONGEST_MESSAGE);
  return [
    {
      kind: 'model',
      at: { path, line, column: Math.max(0, text.search(/\S/)) + 1 },
      cause: `${subject} ${path} ${text.trim()}`,
      proven: false,
      confidence: CONFIDENCE[challenge],
      challenge,
      message: challenge === 'unsure' ? `Unsure: ${message}` : message,
      evidence: evidenceOf(claim, context),
    },
  ];
}
