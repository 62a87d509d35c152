import * as z from 'zod';
import { unfilteredListFields } from '../inputs';

/** Structure is that of production code unless tests are asked for, and no guess counts in it. */
export const structureFields = {
  ...unfilteredListFields,
  scope: z.enum(['all', 'production']).default('production').describe('With all, test files count too'),
};

/** A summary has several lists, and is for reading. */
export const summaryFields = {
  ...structureFields,
  limit: z.int().min(0).default(10).describe('The most items in each list'),
};
