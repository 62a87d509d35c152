import type { SummaryRow } from '../model/results';
import type { Snapshot } from '../model/snapshot';
import { answerFrom, envelope, type Grounds, groundsFor, type Host } from '../operations/ask';
import type { CommonInput, Operation, Rows } from '../operations/operation';
import { answerText } from '../operations/text/answer';
import { inert, render, View } from '../operations/text/view';
import { Workspace, type WorkspaceOptions } from '../workspace/workspace';
import { EXIT } from './exit-codes';
import { type Outputs, writeOutput } from './formats';
import { print, printJsonLines } from './output';
import { paintFor, ProgressLine } from './terminal';

function* withSummary(rows: Rows, snapshot: Snapshot, host: Host): Generator<object> {
  yield* rows;
  const outcome = { status: 'ok', confidence: 1, doubts: rows.doubts(), restsOn: 'all' } as const;
  const { index, doubts } = envelope(outcome, snapshot, host);
  yield { type: 'summary', index, doubts } satisfies SummaryRow;
}

async function printAnswer(
  operation: Operation,
  input: CommonInput,
  grounds: Grounds,
  host: Host,
  { json, formats }: Outputs,
) {
  const { snapshot } = grounds;
  const answer = answerFrom(operation, input, grounds, host);
  let printed: string | undefined;
  for (const { format, file } of answer.status === 'ok' ? formats : []) {
    const unpaged = { ...input, ...format.overrides, limit: Number.MAX_SAFE_INTEGER, offset: 0 };
    const whole = answerFrom(operation, unpaged, grounds, host);
    const text = format.render(whole.result, snapshot, whole.doubts);
    if (file === undefined) printed = text;
    else writeOutput(file, `${text}\n`);
  }
  printed ??= json
    ? JSON.stringify(answer)
    : render(answerText(answer, { operation, input }, new View(snapshot)), paintFor(process.stdout));
  await print(`${printed}\n`);
  if (answer.status !== 'ok') return EXIT.usage;
  return input.check && operation.hasFindings?.(answer.result, input) ? EXIT.findings : EXIT.answered;
}

/** Prints the answer, and resolves with the exit code. */
export async function runOperation(
  operation: Operation,
  input: CommonInput,
  where: Pick<WorkspaceOptions, 'roots' | 'cacheDir' | 'dataDir' | 'trust' | 'chosenServers'>,
  outputs: Outputs,
): Promise<number> {
  const notice = operation.notice?.(input);
  if (notice !== undefined) process.stderr.write(`${inert(notice)}\n`);
  const workspace = await Workspace.open({
    ...where,
    servers: input.precise ? 'on-demand' : 'off',
    serversOffReason: '--precise starts it',
    // A check must not pass on one machine and fail on another for what their caches hold.
    cachedAnswers: !input.check || input.precise === true,
  });
  const progress = new ProgressLine(process.stderr);
  workspace.onProgress((step) => progress.show(step));
  try {
    const host = { session: workspace };
    const grounds = await groundsFor(operation, input, host).finally(() => progress.end());
    if (!operation.stream) return await printAnswer(operation, input, grounds, host, outputs);
    const { snapshot } = grounds;
    await printJsonLines(withSummary(operation.stream(snapshot, input), snapshot, host));
    return EXIT.answered;
  } finally {
    await workspace.close();
  }
}
