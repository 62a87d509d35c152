/** The operations that change which SCIP indexes are in use. */
import * as z from 'zod';
import { doubtIf } from '../analysis/outcome';
import { count, someOf } from '../analysis/words';
import type { Doubt } from '../model/answer';
import type { IndexStatus } from '../model/session';
import { commonFields } from './inputs';
import { defineOperation } from './operation';
import { indexRows } from './text/status';
import { strong } from './text/view';

function importDoubts({ documents, found, changed, imported, unproven }: IndexStatus): Doubt[] {
  const dependents = found - changed.length - imported;
  return [
    ...doubtIf(
      found < documents,
      'index-outside-workspace',
      `The index has ${count(documents - found, 'file')} that the workspace lacks or excludes.`,
    ),
    ...doubtIf(
      changed.length > 0,
      'index-outdated',
      `Left out ${count(changed.length, 'file')} that may have changed since the index was made: ${someOf(changed)}. ` +
        'Without --revision, a file that is newer than the index counts as changed.',
    ),
    ...doubtIf(
      dependents > 0,
      'index-outdated',
      `Left out ${count(dependents, 'file')} that can see a file which may have changed.`,
    ),
    ...doubtIf(
      unproven > 0,
      'index-unproven',
      `The index holds no text, so ${count(unproven, 'file')} could be matched only by the names in it. ` +
        '--revision, with the commit that was indexed, makes the match exact.',
    ),
  ];
}

export const scipImport = defineOperation({
  name: 'scip import',
  description: 'Take what a SCIP index says of uncertain calls, for the files that it still describes',
  returns: '{index: {tool, folder, documents, found, changed, unproven, imported, holding, calls}}',
  arguments: ['file'],
  input: z.strictObject({
    file: z.string().min(1).describe('The index'),
    revision: z.string().min(1).optional().describe('The git commit that was indexed, for an exact match'),
    under: z
      .string()
      .min(1)
      .optional()
      .describe("The folder that the index's paths count from; usually found"),
    ...commonFields,
  }),
  act: (input, session) => session.importIndex(input),
  run(_snapshot, _input, session) {
    const index = session.indexes().at(-1);
    if (!index) throw new Error('The imported index could not be read back.');
    return { status: 'ok', result: { index }, confidence: 1, doubts: importDoubts(index) };
  },
  text: ({ index }) => [strong('Imported'), ...indexRows(index)],
});

export const scipClear = defineOperation({
  name: 'scip clear',
  description: 'Forget every imported SCIP index',
  returns: '{}',
  arguments: [],
  aboutIndex: true,
  input: z.strictObject(commonFields),
  act: (_input, session) => session.clearIndexes(),
  run: () => ({ status: 'ok', result: {}, confidence: 1, doubts: [] }),
  text: () => [strong('No SCIP index is in use.')],
});
