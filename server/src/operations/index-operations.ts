/** The operations about the index as a whole. */
import * as z from 'zod';
import { GraphRows } from '../analysis/export';
import { indexStatus, unresolvedNames } from '../analysis/health';
import { meanConfidence, type Outcome, pageDoubts, type Paging } from '../analysis/outcome';
import type { DoctorResult, ExportResult, StatusResult } from '../model/results';
import type { Session } from '../model/session';
import type { Snapshot } from '../model/snapshot';
import { commonFields, filterFields, minConfidenceField, pageFields } from './inputs';
import { defineOperation } from './operation';
import { doctorText, indexText, statusText } from './text/status';

const statusFields = { ...pageFields, ...commonFields };
const wholeIndex = { arguments: [], aboutIndex: true, focus: () => ({ all: true }) as const } as const;

function statusOf(snapshot: Snapshot, paging: Paging, session: Session) {
  const result = {
    ...indexStatus(snapshot, paging),
    // Scripts rely on finding the bundled server here, in any workspace.
    servers: session.servers(true),
    indexes: session.indexes(),
    coverage: snapshot.coverage?.captures ?? [],
    cacheFolder: session.cacheFolder,
  };
  const doubts = [
    ...pageDoubts(result.skipped, 'skipped file'),
    ...pageDoubts(result.partlyParsed, 'partly parsed file'),
    ...(snapshot.coverage?.doubts() ?? []),
  ];
  return { status: 'ok', result, confidence: 1, doubts } satisfies Outcome<StatusResult>;
}

export const index = defineOperation({
  ...wholeIndex,
  name: 'index',
  description: 'Bring the index up to date, as every other operation does first',
  returns: 'as for status',
  input: z.strictObject({
    rebuild: z.boolean().optional().describe('Forget every cached fact and answer first'),
    ...statusFields,
  }),
  run: statusOf,
  text: indexText,
});

export const status = defineOperation({
  ...wholeIndex,
  name: 'status',
  description: 'Show what is indexed, how much is resolved, and which files could not be read',
  returns:
    '{roots, files, languages, symbols, calls: {sites, certain, ambiguous, outside, unresolved}, unresolvedShare, ' +
    'ambiguousShare, skipped: Page<{file, reason}>, partlyParsed: Page<{file, reason, lines}>, servers, indexes, coverage, cacheFolder}',
  input: z.strictObject(statusFields),
  run: statusOf,
  text: statusText,
});

export const doctor = defineOperation({
  ...wholeIndex,
  name: 'doctor',
  description: 'Show the status, how to install missing language servers, and which calls have no target',
  returns: 'as for status, with unresolvedNames: Page<{name, calls}>',
  input: z.strictObject(statusFields),
  run(snapshot, paging, session): Outcome<DoctorResult> {
    const outcome = statusOf(snapshot, paging, session);
    return { ...outcome, result: { ...outcome.result, unresolvedNames: unresolvedNames(snapshot, paging) } };
  },
  text: doctorText,
});

export const exportGraph = defineOperation({
  ...wholeIndex,
  name: 'export',
  description: 'Print every symbol, then every call that has a target, as JSON Lines',
  returns: '{rows: (SymbolRow | CallRow)[]}',
  input: z.strictObject({
    scope: filterFields.scope,
    minConfidence: minConfidenceField.default(0).describe('Leave out targets below this, from 0 to 1'),
    ...commonFields,
  }),
  stream: (snapshot, filter) => new GraphRows(snapshot, filter),
  run(snapshot, filter): Outcome<ExportResult> {
    const graphRows = new GraphRows(snapshot, filter);
    const rows = [...graphRows];
    const confidence = meanConfidence(rows.flatMap((row) => (row.type === 'call' ? row.targets : [])));
    return { status: 'ok', result: { rows }, confidence, doubts: graphRows.doubts(), restsOn: 'all' };
  },
  text: ({ rows }) => rows.map((row) => JSON.stringify(row)),
});
