/** Questions that the imported coverage answers. */
import * as z from 'zod';
import { comparable, coRun } from '../../analysis/coverage/co-run';
import { gaps } from '../../analysis/coverage/gaps';
import type { OverlapRequest, Overlaps } from '../../analysis/coverage/overlaps';
import { type Histories, risk } from '../../analysis/coverage/risk';
import { cannotTell } from '../../analysis/outcome';
import { JobThread } from '../../jobs/thread';
import { NO_COVERAGE } from '../../model/coverage';
import type { Session } from '../../model/session';
import { filterFields, listFields, unfilteredListFields } from '../inputs';
import { defineOperation } from '../operation';
import { coRunText, gapsText, riskText } from '../text/coverage';

const scope = filterFields.scope
  .unwrap()
  .default('production')
  .describe('With all, helpers in test files count too');

export const gapsOperation = defineOperation({
  name: 'gaps',
  description: 'List the functions that no test executes, live apart from dead',
  returns:
    '{functions, executed, live, dead, outsideTests, stale: Page<{symbol, callers, tier?}>, unmeasured: Page<{file, functions}>}',
  arguments: [],
  input: z.strictObject({
    under: z.string().min(1).optional().describe('List this file or folder alone'),
    ...unfilteredListFields,
    scope,
  }),
  focus: ({ coverage }) => coverage && { all: true },
  run: gaps,
  text: gapsText,
});

export const coRunOperation = defineOperation({
  name: 'co-run',
  description: 'List the functions that tests execute together, with no static link between them',
  returns: '{pairs: Page<{a, b, together, tests: {a, b}, overlap, score, commonCaller?}>, linked}',
  arguments: [],
  input: z.strictObject({
    minTogether: z.int().min(1).default(2).describe('The fewest tests that must execute both'),
    minOverlap: z
      .number()
      .min(0.1)
      .max(1)
      .default(0.6)
      .describe('The least share of the tests of either that execute both'),
    ...listFields,
    scope,
  }),
  focus: ({ coverage }) => coverage && { all: true },
  async gather({ minTogether, minOverlap, scope }, session, signal) {
    const snapshot = session.latest ?? (await session.refresh());
    const { coverage } = snapshot;
    if (!coverage) return undefined;
    const request = { ...comparable(snapshot, coverage, { scope }), minTogether, minOverlap };
    const thread = new JobThread<OverlapRequest, Overlaps>('co-run');
    return {
      snapshot,
      coverage,
      found: await session.withProgress('analysing', () => thread.run(request, { signal })),
    };
  },
  run: (_snapshot, input, _session, gathered) =>
    gathered
      ? coRun(gathered.snapshot, gathered.coverage, gathered.found, input)
      : cannotTell(NO_COVERAGE.code, NO_COVERAGE.message),
  text: coRunText,
});

export async function historiesOf(session: Session): Promise<Histories> {
  const { roots } = session.latest ?? (await session.refresh());
  return new Map(
    await Promise.all(roots.map(async ({ path }) => [path, await session.history(path)] as const)),
  );
}

export const riskOperation = defineOperation({
  name: 'risk',
  description: 'Rank files by how often they change and how much runs through them',
  returns: '{basis, files: Page<{file, score, commits, basis, use, tests?, untested?}>}',
  arguments: [],
  input: z.strictObject({ ...listFields, scope }),
  focus: () => ({ all: true }),
  gather: (_input, session) => historiesOf(session),
  run: (snapshot, input, _session, histories) => risk(snapshot, histories, input),
  text: riskText,
});
