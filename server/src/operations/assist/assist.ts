/** One run of a model over a change, stage by stage. Whatever goes wrong with the model leaves the plain review. */
import { isDeepStrictEqual } from 'node:util';
import { doubtIf } from '../../analysis/outcome';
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
import { faultOf, foundOf, quotingWholeLines, type Standing } from './claims';
import { keepRun, lastRun } from './last-run';
import { lookUp } from './lookups';
import { RunFolder } from './run-folder';
import { conclude, type Conclusion, excerptsOf } from './stages';
import { Trace } from './trace';

interface Assisted extends Checked {
  summary?: AssistSummary;
}

const NOTHING = {
  definitions: { shown: 0, explored: 0 },
  claims: { made: 0, refuted: 0, unverified: 0 },
  learned: { proposed: 0, confirmed: 0 },
  standing: [],
};
const LONGEST_TIMER_MS = 2 ** 31 - 1;

async function exported(url: string | undefined, spans: readonly TraceSpan[]): Promise<Doubt[]> {
  if (url === undefined) return [];
  const { failure } = await new JobThread<ExportRequest, ExportReply>('telemetry')
    .run({ url, spans })
    .catch((error: unknown) => ({ failure: messageOf(error) }));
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
    let sent: string[] = [];
    const onSent = (): void => void (sent = [...excerpts.files]);
    const asker = new Asker(model, { budget, folder, trace, signal: stop, onRequest, onSent }, (lookup) =>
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
      const next =
        asker.answered > 0
          ? ` Running it again resumes after its ${count(asker.answered, 'finished step')}.`
          : '';
      const message = `This is the plain review: the model's part did not finish, as ${cause.message}.${next}`;
      conclusion = { ...NOTHING, doubts: [{ code: `assist-${outcome}`, message }] };
    }
    const { standing, doubts, ...counts } = conclusion;
    const summary: AssistSummary = {
      model: model.name,
      destination: model.destination,
      outcome,
      files: sent.sort(),
      requests: asker.requests,
      resumed: asker.resumed,
      tokens: budget.spent,
      ...(budget.isEstimated && { estimated: true }),
      ...(caps.cost && { cost: budget.cost }),
      seconds: Math.round((Date.now() - started) / 100) / 10,
      ...counts,
      trace: folder.trouble === undefined ? folder.trace : undefined,
    };
    trace.note('\n== summary', JSON.stringify(summary, null, 2));
    try {
      keepRun(session.cacheFolder, context, { summary, claims: standing, doubts });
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
        {
          code: 'no-assist',
          message: 'No model has reviewed a change from this base, so this is the plain review.',
        },
      ],
    };
  const excerpts = await excerptsOf(plain);
  const standing: Standing[] = [];
  for (const claim of run.claims) {
    const isUntouched = isDeepStrictEqual(quotingWholeLines(claim, plain.context), claim);
    if (isUntouched && (await faultOf(claim, excerpts, session)) === undefined) standing.push(claim);
  }
  const lapsed = run.claims.length - standing.length;
  const dropped = lapsed > 0 ? ` Left out ${count(lapsed, 'finding')} whose cited lines have changed.` : '';
  const isOutdated = lapsed > 0 || run.isOutdated;
  return assistedBy(standing, plain, run.summary, [
    ...run.doubts,
    ...doubtIf(
      isOutdated,
      'assist-outdated',
      `The files have been edited since the model read them.${dropped}`,
    ),
  ]);
}
