import * as z from 'zod';
import { modules } from '../../analysis/structure/modules';
import { UsageError } from '../../model/session';
import { GROUPINGS } from '../../model/structure';
import { historiesOf } from '../coverage/question-operations';
import { defineOperation } from '../operation';
import { structureFields } from './inputs';
import { modulesText } from './modules-text';

export const modulesOperation = defineOperation({
  name: 'modules',
  description:
    'Show what depends on what, by file, folder or package: fan-in and fan-out, cycles with the fewest links to cut, and coupling',
  returns:
    '{by, modules: Page<{name, files, fanIn, fanOut, instability}>, edges: Page<{from, to, kind, links, symbols, site}>, ' +
    'cycles: Page<{members, kind, tightest, usual?, example, cut, exact, atLeast}>, usualCycles, ' +
    'coupling: Page<{from, to, strength, distance, churn?, score}>, subject?, dependencies?, dependents?: Page<{name, depth, via, kind, site}>}',
  arguments: ['file'],
  input: z.strictObject({
    file: z
      .string()
      .min(1)
      .optional()
      .describe('A file or folder whose direct and transitive dependencies and dependents to list'),
    by: z.enum(GROUPINGS).default('file').describe('What counts as one module'),
    depth: z
      .int()
      .min(1)
      .optional()
      .describe('By folder: take deeper folders as part of the one this many steps down'),
    links: z
      .enum(['all', 'runtime', 'eager'])
      .default('all')
      .describe('runtime leaves out type-only imports, and eager lazy ones too'),
    ...structureFields,
  }),
  focus: () => ({ all: true }),
  gather({ by, depth }, session) {
    if (depth !== undefined && by !== 'folder')
      throw new UsageError('--depth applies only with --by folder.');
    return historiesOf(session);
  },
  run: (snapshot, input, _session, histories) => modules(snapshot, input, histories),
  text: modulesText,
});
