import * as z from 'zod';
import { CoverageMatrix } from '../analysis/modes/matrix';
import { LISTS, modes, type ModesQuestion, pageOfModes } from '../analysis/modes/modes';
import { cannotTell } from '../analysis/outcome';
import { decomposed } from '../jobs/modes/run';
import { untilAborted } from '../jobs/thread';
import type { Scope } from '../model/answer';
import { NO_COVERAGE } from '../model/coverage';
import { type Decomposition, USUAL_MODES } from '../model/modes';
import type { Session } from '../model/session';
import { unfilteredListFields } from './inputs';
import { defineOperation } from './operation';
import { modesText } from './text/modes';

interface Remembered {
  stamp: string;
  shapes: number;
  found: Promise<Decomposition>;
}

const remembered = new WeakMap<Session, Remembered>();

/** Questions about the same matrix share one job. When that fails or its asker cancels, the next starts its own. */
async function decompositionOf(
  matrix: CoverageMatrix,
  shapes: number,
  session: Session,
  signal?: AbortSignal,
) {
  const { coverage, leftOut } = matrix;
  const stamp = [coverage.stamp, ...leftOut].join();
  let last = remembered.get(session);
  while (last?.stamp === stamp && last.shapes >= shapes) {
    const found = await untilAborted(
      last.found.catch(() => undefined),
      signal,
    );
    if (found) return found;
    if (remembered.get(session) === last) remembered.delete(session);
    last = remembered.get(session);
  }
  const seconds = coverage.tests.map((test) => test.seconds);
  const found = session.withProgress('analysing', (onStep) =>
    decomposed(matrix.rows(), { shapes, seconds, partsOfTests: matrix.partsOfTests() }, { signal, onStep }),
  );
  remembered.set(session, { stamp, shapes, found });
  return found;
}

async function gather(input: ModesQuestion & { scope: Scope }, session: Session, signal?: AbortSignal) {
  const snapshot = session.latest ?? (await session.refresh());
  if (!snapshot.coverage) return undefined;
  const matrix = new CoverageMatrix(snapshot, snapshot.coverage, input.scope);
  const { offset, limit } = pageOfModes(input);
  const shapes = Math.max(USUAL_MODES, offset + limit);
  return { matrix, found: await decompositionOf(matrix, shapes, session, signal) };
}

export const modesOperation = defineOperation({
  name: 'modes',
  description: 'Find the behaviours that the tests tell apart, and which tests cover, repeat or stand out',
  returns:
    '{dimensionality, exact, matrix: {tests, functions, helpers, totalEnergy}, modes: Page<{number, label, energy, cumulative, ' +
    'singularValue, symbols, tests, files, opposite?}>, cover: Page<string>, order: Page<{id, adds}>, ' +
    'identical: Page<{functions, tests}>, outliers: Page<{id, rarity, functions, alone}>, core: Page<SymbolRef & {tests, share}>}',
  arguments: [],
  input: z.strictObject({
    mode: z.int().min(1).optional().describe('Give this mode alone, and page its functions, tests and files'),
    leading: z.int().min(0).default(10).describe('How many functions, tests and files to give of each mode'),
    show: z
      .enum(Object.keys(LISTS) as (keyof typeof LISTS)[])
      .optional()
      .describe('Print this list in place of the summary'),
    plot: z.boolean().optional().describe("Add every mode's energy, and every test's scores, to the JSON"),
    ...unfilteredListFields,
  }),
  gather,
  run: (_snapshot, input, _session, gathered) =>
    gathered
      ? modes(gathered.matrix, gathered.found, input)
      : cannotTell(NO_COVERAGE.code, NO_COVERAGE.message),
  text: modesText,
});
