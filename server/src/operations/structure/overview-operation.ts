import * as z from 'zod';
import type { Outcome, Paging } from '../../analysis/outcome';
import { onlyTests } from '../../analysis/structure/doubts';
import { folderNamed, folderNotFound } from '../../analysis/structure/folders';
import type { Measures, Shapes } from '../../analysis/structure/measures';
import { Survey } from '../../analysis/structure/overview';
import { JobThread } from '../../jobs/thread';
import type { Scope } from '../../model/answer';
import type { Session } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import type { OverviewResult } from '../../model/structure';
import { defineOperation } from '../operation';
import { structureFields } from './inputs';
import { overviewText } from './overview-text';

type Surveyed = (paging: Paging) => Outcome<OverviewResult>;

let thread: JobThread<Shapes, Measures> | undefined;
/** The last one, since a reader pages through it. */
const latest = new WeakMap<Snapshot, { question: string; surveyed: Surveyed }>();

export async function gatherOverview(
  { folder: typed, scope }: { folder?: string; scope: Scope },
  session: Session,
  signal?: AbortSignal,
): Promise<Surveyed> {
  const snapshot = session.latest ?? (await session.refresh());
  const folder = typed === undefined ? undefined : folderNamed(snapshot, typed);
  if (typed !== undefined && !folder) return () => folderNotFound(snapshot, typed);
  const question = JSON.stringify([scope, folder?.name]);
  const known = latest.get(snapshot);
  if (known?.question === question) return known.surveyed;
  const survey = new Survey(snapshot, scope, folder);
  if (survey.files.length === 0) return () => onlyTests(folder?.name ?? 'The workspace');
  thread ??= new JobThread('structure');
  const surveyed = survey.finish(await thread.run(survey.shapes, { signal }));
  latest.set(snapshot, { question, surveyed });
  return surveyed;
}

export const overviewOperation = defineOperation({
  name: 'overview',
  description:
    'Get your bearings in the workspace or a folder: its entry points, subsystems, hubs and choke points',
  returns:
    '{folder?, size, languages, entryPoints: Page<{kind, reason, count, folder, examples}>, hubs: Page<{symbol, users, callers, files}>, ' +
    'chokePoints: Page<{symbol, chains, upstream, downstream, sameChainAs?}>, ' +
    'subsystems: Page<{label, terms, files: Page<{file}>, lines, cohesion, symbols, uses}>, unconnected}',
  arguments: ['folder'],
  input: z.strictObject({
    folder: z.string().min(1).optional().describe('Look only at this folder'),
    ...structureFields,
  }),
  focus: () => ({ all: true }),
  gather: gatherOverview,
  run: (_snapshot, input, _session, surveyed) => surveyed(input),
  text: overviewText,
});
