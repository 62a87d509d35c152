/** The operations that list what ties the parts of a workspace together, or fails to. */
import * as z from 'zod';
import { holes } from '../analysis/holes';
import { routes, tables } from '../analysis/routes-and-tables';
import { listFields } from './inputs';
import { defineOperation } from './operation';
import { holesText } from './text/holes';
import { routesText, tablesText } from './text/routes-and-tables';
import { diskOf } from './workspace-disk';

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

export const holesOperation = defineOperation({
  name: 'holes',
  description: 'List the imports and calls whose target should be in the workspace, and does not exist',
  returns: '{holes: Page<Place & {kind, name, owner?, message, confidence}>}',
  arguments: [],
  input: z.strictObject({
    check: z.boolean().optional().describe('Exit with 1 when there is any'),
    ...listFields,
  }),
  run: (snapshot, query) => holes(snapshot, query, diskOf(snapshot)),
  hasFindings: (result) => result.holes.total > 0,
  text: holesText,
});
