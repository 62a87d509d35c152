/** The operations that read capture files. */
import * as z from 'zod';
import { drift, type DriftCapture } from '../../analysis/coverage/drift';
import { count } from '../../analysis/words';
import { dimensionalityOf } from '../../jobs/modes/run';
import { weighByCoverage } from '../assist/by-coverage';
import { commonFields, unfilteredListFields } from '../inputs';
import { defineOperation } from '../operation';
import { driftText, importText } from '../text/coverage';
import { strong } from '../text/view';

const SUMMARY = '{file, format, runner?, capturedAt, tests, testsJoined, functions, files}';
const EXPOSURES = 'Page<{id, symbol?, before, after, unmeasured?}>';

const joinFields = {
  under: z
    .string()
    .min(1)
    .optional()
    .describe("The folder that the capture's paths count from; usually found"),
  partial: z.boolean().optional().describe('Accept a capture of which less than half is in the workspace'),
};

export const coverageImport = defineOperation({
  name: 'coverage import',
  description:
    "Read per-test coverage: a kit's output, coverage.py's database, LCOV with test names, or stitchgraph's JSON",
  returns: `{imported, replaced, kept}, each a list of ${SUMMARY}`,
  arguments: ['file'],
  input: z.strictObject({
    file: z.string().min(1).describe('The capture'),
    add: z
      .boolean()
      .optional()
      .describe('Keep the earlier captures of the same code, as for one shard of a suite'),
    revision: z
      .string()
      .min(1)
      .optional()
      .describe('The git commit that was tested, to tell exactly what has changed since'),
    ...joinFields,
    ...commonFields,
  }),
  writes: true,
  gather: (input, session, signal) =>
    session.withProgress('analysing', async () => {
      const imported = await session.captures.import(input, signal);
      await weighByCoverage(session);
      return imported;
    }),
  run: (_snapshot, _input, _session, { doubts, ...result }) => ({
    status: 'ok',
    result,
    confidence: 1,
    doubts,
  }),
  text: importText,
});

export const coverageClear = defineOperation({
  name: 'coverage clear',
  description: 'Forget all imported coverage',
  returns: '{cleared: number}',
  arguments: [],
  aboutIndex: true,
  input: z.strictObject(commonFields),
  writes: true,
  gather: (_input, session) => Promise.resolve(session.captures.clear()),
  run: (_snapshot, _input, _session, cleared) => ({
    status: 'ok',
    result: { cleared },
    confidence: 1,
    doubts: [],
  }),
  text: ({ cleared }) => [
    strong(cleared > 0 ? `Forgot ${count(cleared, 'capture')}.` : 'No coverage was imported.'),
  ],
});

export const coverageDrift = defineOperation({
  name: 'coverage drift',
  description: 'Compare two capture files: what gained or lost tests, and the dimensionality of each',
  returns:
    `{before, after: {file, tests, functions, dimensionality, exact}, gained, lost, changed: ${EXPOSURES}, ` +
    'testsAdded, testsRemoved: Page<string>}',
  arguments: ['a', 'b'],
  input: z.strictObject({
    a: z.string().min(1).describe('The earlier capture, in any format that `coverage import` reads'),
    b: z.string().min(1).describe('The later capture'),
    ...joinFields,
    ...unfilteredListFields,
  }),
  gather: ({ a, b, under, partial }, session, signal) =>
    session.withProgress('analysing', async () => {
      const read = async (file: string): Promise<DriftCapture> => {
        const coverage = await session.captures.read({ file, under, partial }, signal);
        const rows = coverage.tests.map(({ functions }) => functions);
        return { coverage, ...(await dimensionalityOf(rows, signal)) };
      };
      return { before: await read(a), after: await read(b) };
    }),
  run: (snapshot, input, _session, { before, after }) => drift(snapshot, before, after, input),
  text: driftText,
});
