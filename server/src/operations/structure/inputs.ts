import * as z from 'zod';
import { unfilteredListFields } from '../inputs';

/** Structure is that of production code unless tests are asked for, and no guess counts in it. */
export const structureFields = {
  ...unfilteredListFields,
  scope: z.enum(['all', 'production']).default('production').describe('With all, test files count too'),
};
