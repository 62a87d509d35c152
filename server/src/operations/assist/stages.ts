/** The stages of a run, in their order. */
import { doubtIf } from '../../analysis/outcome';
import type { Reviewed } from '../../analysis/review/review';
import type { Doubt } from '../../model/answer';
import type { AssistSummary } from '../../model/assist';
import type { Learned } from '../../model/learned';
import type { Session } from '../../model/session';
import { messageOf } from '../failure';
import type { Asker } from './asker';
import { boundsOf } from './bounds';
import { Fallback } from './budget';
import { challenged, faultOf, quotingWholeLines, type Standing } from './claims';
import { Excerpts } from './excerpts';
import { Inquiry, pathsOfPair } from './inquiry';
import { confirmedLinks, outlived, weighed } from './learning';
import { Passages } from './passages';
import type { Trace } from './trace';

interface Run {
  plain: Reviewed;
  session: Session;
  excerpts: Excerpts;
  asker: Asker;
  trace: Trace;
  by: Pick<Learned, 'model' | 'run'>;
}

export type Conclusion = Pick<AssistSummary, 'definitions' | 'claims' | 'learned'> & {
  standing: Standing[];
  doubts: Doubt[];
};

const companionsIn = ({ findings }: Reviewed) =>
  findings.filter((it) => it.kind === 'companion-file' && it.feedback !== 'wrong');

export async function excerptsOf(plain: Reviewed): Promise<Excerpts> {
  const { context } = plain;
  const paired = companionsIn(plain).flatMap((finding) => pathsOfPair(finding, context));
  return new Excerpts(context, boundsOf(context, [...(await context.change.documents()), ...paired]));
}

/** The claims whose citations hold, and of those about one definition and one line only the first. */
async function verified(claims: readonly Standing[], { excerpts, session, trace }: Run) {
  const standing = new Map<string, Standing>();
  let unverified = 0;
  for (const claim of claims) {
    const fault = await faultOf(claim, excerpts, session);
    trace.note(fault === undefined ? 'Its citations hold:' : `Dropped. ${fault}`, claim.message);
    const key = JSON.stringify([claim.subject, claim.citations[0]?.file, claim.citations[0]?.line]);
    if (fault !== undefined) unverified++;
    else if (!standing.has(key)) standing.set(key, quotingWholeLines(claim, excerpts.context));
  }
  return { standing: [...standing.values()], unverified };
}

function stored(
  { learned, refuted }: Awaited<ReturnType<typeof weighed>>,
  { plain, session, trace }: Run,
): Doubt[] {
  const book = session.feedback.learned;
  for (const { claim, confirmedBy } of learned)
    trace.note(
      `Learned, ${confirmedBy ? `confirmed by ${confirmedBy}` : 'not yet confirmed'}:`,
      JSON.stringify(claim),
    );
  try {
    book.forget([...refuted, ...outlived(book, plain.context)]);
    book.record(learned);
    return [];
  } catch (error) {
    return [
      { code: 'assist-not-stored', message: `What the model settled was not stored: ${messageOf(error)}` },
    ];
  }
}

/** Throws a `Fallback`. */
export async function conclude(run: Run): Promise<Conclusion> {
  const { plain, session, excerpts, asker, trace, by } = run;
  const { context } = plain;
  const book = session.feedback.learned;
  const inquiry = new Inquiry(asker, excerpts);
  const documents = (await context.change.documents()).filter(excerpts.mayRead);
  const planned = await trace.step('plan', () =>
    inquiry.plan(new Passages(context, documents, confirmedLinks(book, context))),
  );
  await trace.step('explore', async () => {
    for (const changed of planned) await inquiry.explore(changed);
  });
  await trace.step('judge', async () => {
    for (const changed of planned) await inquiry.judgeDocs(changed);
    for (const finding of companionsIn(plain)) await inquiry.judgeCompanion(finding);
  });
  if (inquiry.overflowed && asker.answered === 0)
    throw new Fallback('capped', 'no question fitted its context window');
  const { leftOut, claims, settled, definitionsShown } = inquiry;
  const unrefuted: Standing[] = [];
  const lessons = await trace.step('challenge', async () => {
    for (const claim of claims) {
      // No tokens are spent on a claim that is bound to fail the next stage.
      const isBaseless = (await faultOf(claim, excerpts, session)) !== undefined;
      const challenge = isBaseless ? 'unsure' : await challenged(claim, asker);
      if (challenge === 'refuted') trace.note('Dropped, as refuted:', claim.message);
      else unrefuted.push({ ...claim, challenge });
    }
    return weighed(settled, by, { book, context, asker });
  });
  const { standing, unverified } = await trace.step('verify', () => verified(unrefuted, run));
  const storing = await trace.step('write', () => Promise.resolve(stored(lessons, run)));
  const refuted = claims.length - unrefuted.length;
  return {
    standing,
    doubts: [
      ...doubtIf(
        leftOut.length > 0,
        'assist-partial',
        `The model was not shown ${leftOut.join(', ')}: there was no room, or the file may not be sent.`,
      ),
      ...doubtIf(
        asker.answered === 0 && leftOut.length === 0 && context.change.files.length > 0,
        'assist-nothing-to-ask',
        'The model was asked nothing: the change edits no production definition that is used or documented, and lacks no companion.',
      ),
      ...storing,
    ],
    definitions: { shown: definitionsShown, explored: planned.length },
    claims: { made: refuted + unverified + standing.length, refuted, unverified },
    learned: { proposed: settled.length, confirmed: lessons.learned.filter((it) => it.confirmedBy).length },
  };
}
