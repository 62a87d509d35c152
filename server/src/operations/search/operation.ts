import * as z from 'zod';
import { cannotTell } from '../../analysis/outcome';
import { unfilteredListFields } from '../inputs';
import { defineOperation } from '../operation';
import { gatherSearch } from './gather';
import { budgetOf, DEFAULT_SOURCE_BUDGET, searchOutcome } from './outcome';
import { searchText } from './text';

export const searchOperation = defineOperation({
  name: 'search',
  description: 'Find code from a description of what it does',
  returns:
    '{mode, embedded?: {done, total}, symbols: Page<SymbolRef & {score, summary?, via?, source?: {text, omittedLines}}>}',
  arguments: ['text'],
  input: z.strictObject({
    text: z
      .string()
      .trim()
      .min(1)
      .refine((text) => text.length <= 2000, 'at most 2,000 characters are taken')
      .describe('What the code does, or a task, in plain words'),
    mode: z.enum(['words', 'semantic', 'hybrid']).optional().describe('By default, the best one available'),
    source: z.boolean().optional().describe('Also give the source of the best hits'),
    budget: z
      .int()
      .min(500)
      .optional()
      .describe(`Give source, in this many bytes in all (default: ${DEFAULT_SOURCE_BUDGET})`),
    downloadModel: z
      .boolean()
      .optional()
      .describe('First download the embedding model (24 MB) from huggingface.co, unless it is here'),
    modelDir: z.string().min(1).optional().meta({
      description: 'The folder that holds the model (default: $CALLSCOPE_MODEL_DIR, else the downloaded one)',
      value: 'dir',
    }),
    wait: z
      .number()
      .min(0)
      .optional()
      .describe('Answer after this many seconds, with what is embedded by then (default: wait for all)'),
    ...unfilteredListFields,
  }),
  userOnly: ['downloadModel', 'modelDir', 'wait'],
  forAgents: { wait: 20 },
  budgetOf,
  gather: gatherSearch,
  run: (_snapshot, input, _session, found) =>
    'code' in found ? cannotTell(found.code, found.message) : searchOutcome(found, input),
  text: searchText,
});
