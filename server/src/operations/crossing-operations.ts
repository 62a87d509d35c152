/** The operations that list what ties the parts of a workspace together, or fails to. */
import * as z from 'zod';
import { routes, tables } from '../analysis/routes-and-tables';
import { listFields } from './inputs';
import { defineOperation } from './operation';
import { routesText, tablesText } from './text/routes-and-tables';

const input = z.strictObject({
  containing: z.string().min(1).optional().describe('List only those whose name contains this, in any case'),
  ...listFields,
});

export const routesOperation = defineOperation({
  name: 'routes',
  description: 'List HTTP routes, with their handlers and the code that requests them',
  returns:
    '{routes: Page<{symbol, method, path, otherPaths, handlers: Link[], inPlace, clients: Page<Link>}>}',
  arguments: [],
  input,
  run: routes,
  text: routesText,
});

export const tablesOperation = defineOperation({
  name: 'tables',
  description: 'List SQL tables, with the code that reads and writes them',
  returns: '{tables: Page<{symbol, declarations: Page<Link>, readers: Page<Link>, writers: Page<Link>}>}',
  arguments: [],
  input,
  run: tables,
  text: tablesText,
});
