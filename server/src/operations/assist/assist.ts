/** One run of a model over a change, stage by stage. Whatever goes wrong with the model leaves the plain review. */
import { doubtIf } from '../../analysis/outcome';
import { workspacePath } from '../../analysis/refs';
import type { Checked } from '../../analysis/review/context';
import type { Reviewed } from '../../analysis/review/review';
import { count } from '../../analysis/words';
import type { ExportReply, ExportRequest } from '../../jobs/telemetry/request';
import { JobThread } from '../../jobs/thread';
import type { Doubt } from '../../model/answer';
import type { AssistSummary, TraceSpan } from '../../model/assist';
import type { Session } from '../../model/session';
import { messageOf } from '../failure';
import { Asker } from './asker';
import { Budget, Fallback } from './budget';
import type { AssistChoices } from './choices';
import { challenged, faultOf, foundOf, type Standing } from './claims';
import { Excerpts } from './excerpts';
import { Inquiry } from './inquiry';
import { changeDigest, keepRun, lastRun } from './last-run';
import { confirmedLinks, weighed } from './learning';
import { lookUp } from './lookups';
import { Passages } from './passages';
import { RunFolder } from './run-folder';
import { Trace } from './trace';

export interface Assisted extends Checked {
  summary?: AssistSummary;
}

interface Run {
  plain: Reviewed;
  session: Session;
  excerpts: Excerpts;
  asker: Asker;
  trace: Trace;
  by: { model: string; run: string };
}

type Conclusion = Pick<AssistSummary, 'claims' | 'learned'> & { standing: Standing[]; doubts: Doubt[] };

const NOTHING = {
  claims: { made: 0, refuted: 0, unverified: 0 },
  learned: { proposed: 0, confirmed: 0 },
  standing: [],
};
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const companionsIn = ({ findings }: Reviewed) =>
  findings.filter((it) => it.kind === 'companion-file' && it.feedback !== 'wrong');

async function excerptsOf(plain: Reviewed): Promise<Excerpts> {
  const { context } = plain;
  const paired = companionsIn(plain).flatMap((finding) => [
    finding,
    ...finding.evidence.filter((it) => it.type === 'history'),
  ]);
  return new Excerpts(context, [
    ...(await context.change.documents()),
    ...paired.map((it) => workspacePath(context.after, it)),
  ]);
}

async function conclude({ plain, session, excerpts, asker, trace, by }: Run): Promise<Conclusion> {
  const { context } = plain;
  const book = session.feedback.learned;
  const inquiry = new Inquiry(asker, excerpts);
  const documents = (await context.change.documents()).filter((path) => excerpts.mayRead(path));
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
  const unrefuted: Standing[] = [];
  const { learned, refuted } = await trace.step('challenge', async () => {
    for (const claim of inquiry.claims) {
      const challenge = await challenged(claim, asker);
      if (challenge === 'refuted') trace.note('Dropped, as refuted:', claim.message);
      else unrefuted.push({ ...claim, challenge });
    }
    return weighed(inquiry.settled, by, { book, context, asker });
  });
  const standing: Standing[] = [];
  await trace.step('verify', async () => {
    for (const claim of unrefuted) {
      const fault = await faultOf(claim, excerpts, session);
      trace.note(fault === undefined ? 'Its citations hold:' : `Dropped. ${fault}`, claim.message);
      if (fault === undefined) standing.push(claim);
    }
  });
  const { leftOut, claims } = inquiry;
  const doubts = doubtIf(
    leftOut.length > 0,
    'assist-partial',
    `The model was not shown ${leftOut.join(', ')}, for want of room.`,
  );
  await trace.step('write', () => {
    for (const it of learned)
      trace.note(
        `Learned, ${it.confirmedBy ? `confirmed by ${it.confirmedBy}` : 'not yet confirmed'}:`,
        JSON.stringify(it.claim),
      );
    try {
      book.forget(refuted);
      book.record(learned);
    } catch (error) {
      doubts.push({
        code: 'assist-not-stored',
        message: `What the model settled was not stored: ${messageOf(error)}`,
      });
    }
    return Promise.resolve();
  });
  return {
    standing,
    doubts,
    claims: {
      made: claims.length,
      refuted: claims.length - unrefuted.length,
      unverified: unrefuted.length - standing.length,
    },
    learned: { proposed: inquiry.settled.length, confirmed: learned.filter((it) => it.confirmedBy).length },
  };
}

async function exported(url: string | undefined, spans: readonly TraceSpan[]): Promise<Doubt[]> {
  if (url === undefined) return [];
  const { failure } = await new JobThread<ExportRequest, ExportReply>('telemetry').run({ url, spans });
  return doubtIf(
    failure !== undefined,
    'trace-not-exported',
    `The trace could not be sent to ${url}: ${failure}`,
  );
}

function assistedBy(
  standing: readonly Standing[],
  { context }: Reviewed,
  summary: AssistSummary,
  doubts: Doubt[],
): Assisted {
  const caveat = `Findings of the kind model are ${summary.model}'s opinion. Their citations were checked; their confidence is not measured.`;
  return {
    summary,
    found: standing.flatMap((claim) => foundOf(claim, context)),
    doubts: [...doubts, ...doubtIf(standing.length > 0, 'model-findings', caveat)],
  };
}

/** Rejects only when `signal` aborts. The checkpoints then stay, as they do after a fallback. */
export async function assist(
  plain: Reviewed,
  { model, caps, otlp }: AssistChoices,
  session: Session,
  signal?: AbortSignal,
): Promise<Assisted> {
  const { context } = plain;
  const started = Date.now();
  const deadline = AbortSignal.timeout(Math.min(LONGEST_TIMER_MS, Math.round(caps.seconds * 1000)));
  const stop = AbortSignal.any([deadline, session.closed, ...(signal ? [signal] : [])]);
  const folder = new RunFolder(session.cacheFolder, [
    model.destination,
    model.name,
    [...context.change.bases],
    context.staged,
  ]);
  const [budget, trace, excerpts] = [
    new Budget(caps),
    new Trace((text) => folder.note(text)),
    await excerptsOf(plain),
  ];
  trace.note(
    `Callscope's assisted review, by ${model.name} at ${model.destination}, on ${new Date(started).toISOString()}`,
  );

  return session.withProgress('consulting', async (onStep) => {
    const onRequest = (done: number): void => onStep({ done, total: 0 });
    const asker = new Asker(model, { budget, folder, trace, signal: stop, onRequest }, (lookup) =>
      lookUp(lookup, excerpts),
    );
    const run = { plain, session, excerpts, asker, trace, by: { model: model.name, run: folder.run } };
    let outcome: AssistSummary['outcome'] = 'finished';
    let conclusion: Conclusion;
    try {
      conclusion = await trace.step('assisted review', () => conclude(run));
      folder.finish();
    } catch (error) {
      const isLate = deadline.aborted && error === deadline.reason;
      const cause = isLate ? new Fallback('capped', `it reached the cap of ${caps.seconds} s`) : error;
      trace.note('\nStopped:', messageOf(cause));
      if (!(cause instanceof Fallback)) throw cause;
      outcome = cause.outcome;
      const message = `This is the plain review: the model's part did not finish, as ${cause.message}. Running it again resumes from there.`;
      conclusion = { ...NOTHING, doubts: [{ code: `assist-${outcome}`, message }] };
    }
    const { standing, doubts, ...counts } = conclusion;
    const summary: AssistSummary = {
      model: model.name,
      destination: model.destination,
      outcome,
      files: asker.requests + asker.resumed > 0 ? [...excerpts.sent].sort() : [],
      requests: asker.requests,
      resumed: asker.resumed,
      tokens: budget.spent,
      ...(caps.cost && { cost: budget.cost }),
      seconds: Math.round((Date.now() - started) / 100) / 10,
      ...counts,
      trace: folder.trouble === undefined ? folder.trace : undefined,
    };
    trace.note('\n== summary', JSON.stringify(summary, null, 2));
    try {
      keepRun(session.cacheFolder, context, {
        summary,
        claims: standing,
        doubts,
        digest: changeDigest(context),
      });
    } catch (error) {
      folder.trouble ??= messageOf(error);
    }
    return assistedBy(standing, plain, summary, [
      ...doubts,
      ...doubtIf(
        folder.trouble !== undefined,
        'assist-not-kept',
        `The run left no trace or checkpoints: ${folder.trouble}`,
      ),
      ...(await exported(otlp, trace.spans)),
    ]);
  });
}

/** The last run's findings whose citations still hold. It asks no model. */
export async function recalled(plain: Reviewed, session: Session): Promise<Assisted> {
  const run = lastRun(session.cacheFolder, plain.context);
  if (!run)
    return {
      found: [],
      doubts: [
        { code: 'no-assist', message: 'No model has reviewed a change from this base. --assist asks one.' },
      ],
    };
  const excerpts = await excerptsOf(plain);
  const standing: Standing[] = [];
  for (const claim of run.claims)
    if ((await faultOf(claim, excerpts, session)) === undefined) standing.push(claim);
  const lapsed = run.claims.length - standing.length;
  const dropped =
    lapsed > 0 ? ` Left out ${count(lapsed, 'finding')} whose cited lines have changed or moved.` : '';
  const isOutdated = lapsed > 0 || run.digest !== changeDigest(plain.context);
  return assistedBy(standing, plain, run.summary, [
    ...run.doubts,
    ...doubtIf(
      isOutdated,
      'assist-outdated',
      `The files have been edited since the model read them.${dropped}`,
    ),
  ]);
}
