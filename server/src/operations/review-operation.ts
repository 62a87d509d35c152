import * as z from 'zod';
import type { Disk } from '../analysis/holes/disk';
import { cannotTell } from '../analysis/outcome';
import { brokenCalls } from '../analysis/review/broken-calls';
import { companionFiles } from '../analysis/review/companion-files';
import { ReviewContext } from '../analysis/review/context';
import { newlyDead } from '../analysis/review/newly-dead';
import { removedSymbols } from '../analysis/review/removed-symbols';
import { review, type Reviewed, reviewed } from '../analysis/review/review';
import { staleDocs } from '../analysis/review/stale-docs';
import { untested } from '../analysis/review/untested';
import type { Doubt } from '../model/answer';
import type { Change, ChangeRequest, NoChange } from '../model/change';
import type { History } from '../model/history';
import type { Session } from '../model/session';
import { assist, recalled } from './assist/assist';
import { type AssistChoices, assistChoices, assistFields, assistNotice } from './assist/choices';
import { reviewFormats } from './formats/review-formats';
import { listFields } from './inputs';
import { defineOperation } from './operation';
import { reviewText } from './text/review';
import { diskOf } from './workspace-disk';

async function contextFor(request: ChangeRequest, session: Session): Promise<ReviewContext | NoChange> {
  const change = await session.change(request);
  return 'unavailable' in change ? change : new ReviewContext(change, request.staged ?? false);
}

async function historiesBefore(
  { bases, files }: Change,
  session: Session,
): Promise<Map<string, History | Doubt>> {
  const histories = new Map<string, History | Doubt>();
  for (const [root, base] of bases)
    if (base !== undefined && files.length > 0) histories.set(root, await session.history(root, base));
  return histories;
}

export async function gatherReview(
  input: ChangeRequest & { precise?: boolean; useful?: string; wrong?: string; lastAssist?: boolean },
  session: Session,
  signal?: AbortSignal,
  choices?: AssistChoices,
): Promise<Reviewed | NoChange> {
  let context = await contextFor(input, session);
  if (input.precise && context instanceof ReviewContext) {
    await session.settle({ names: context.symbols.all.flatMap(({ after }) => after?.name ?? []) }, signal);
    context = await contextFor(input, session);
  }
  if (!(context instanceof ReviewContext)) return context;
  const { texts } = context;
  const diskOn = (side: 'before' | 'after'): Disk => ({
    ...diskOf(context[side]),
    linesOf: (path) => texts[side].of(path),
  });
  const calls = brokenCalls(context);
  const dead = newlyDead(context, calls.found);
  const checks = [
    calls,
    removedSymbols(context, { before: diskOn('before'), after: diskOn('after') }),
    await staleDocs(context),
    companionFiles(context, await historiesBefore(context.change, session)),
    dead,
    untested(context, dead.found),
  ];
  const opinions = { stored: session.feedback.verdicts(), useful: input.useful, wrong: input.wrong };
  const plain = reviewed(context, checks, opinions);
  if (!choices && !input.lastAssist) return plain;
  const assisted = await (choices ? assist(plain, choices, session, signal) : recalled(plain, session));
  return { ...reviewed(context, [...checks, assisted], opinions), assist: assisted.summary };
}

export const reviewOperation = defineOperation({
  name: 'review',
  description: 'Find what a change breaks or leaves behind outside its diff, and the tests worth running',
  returns:
    '{base, files: Page<{file, status}>, changed: Page<{symbol, fate}>, findings: Page<Finding>, proven, assist?, ' +
    'affected: Page<{symbol, depth, certain, confidence, via, site, why}>, tests: Page<SymbolRef & {depth, certain, confidence, observed}>, ' +
    'observed: Page<SymbolRef & {testId}> with coverage}',
  arguments: [],
  aboutIndex: true,
  input: z.strictObject({
    base: z
      .string()
      .min(1)
      .optional()
      .describe('Compare with the merge base of this commit and HEAD (default: HEAD)'),
    staged: z.boolean().optional().describe('Review what is staged, and not the working tree'),
    check: z.boolean().optional().describe('Exit with 1 when a finding is proven'),
    useful: z
      .string()
      .optional()
      .describe('Ids of findings, between commas, to take as marked useful this once'),
    wrong: z.string().optional().describe('Likewise, as marked wrong'),
    ...assistFields,
    ...listFields,
  }),
  userOnly: Object.keys(assistFields),
  notice: assistNotice,
  gather: (input, session, signal) => gatherReview(input, session, signal, assistChoices(input)),
  run: (_snapshot, input, _session, found) =>
    'unavailable' in found
      ? cannotTell(found.unavailable.code, found.unavailable.message)
      : review(found, input),
  hasFindings: ({ proven }) => proven > 0,
  text: reviewText,
  formats: reviewFormats,
});
