/** The operations that look inside functions. */
import * as z from 'zod';
import { filesToRead, type ReadBodies } from '../analysis/bodies';
import { onlySymbol, withSymbol } from '../analysis/lookup';
import { scan, type Scanned, scanned } from '../analysis/scan/scan';
import { allClones, clonesOf, DEFAULT_MIN_SCORE } from '../analysis/similar/similar';
import type { Scope } from '../model/answer';
import { PROBLEM_KINDS, type ProblemKind } from '../model/scan';
import type { Session } from '../model/session';
import { filterFields, listFields, symbolField, unfilteredListFields } from './inputs';
import { defineOperation } from './operation';
import { scanText, similarText } from './text/scan';
import { diskOf } from './workspace-disk';

const scope = filterFields.scope.unwrap().default('production').describe('With all, test files count too');

export async function gatherScan(
  input: { scope: Scope; kind?: ProblemKind },
  session: Session,
  signal?: AbortSignal,
): Promise<Scanned> {
  const snapshot = session.latest ?? (await session.refresh());
  const files = input.kind === 'hole' || input.kind === 'cycle' ? [] : filesToRead(snapshot, input.scope);
  return scanned(
    { snapshot, bodies: await session.bodies(snapshot, files, signal) },
    input,
    diskOf(snapshot),
  );
}

async function gatherSimilar(
  input: { scope: Scope; symbol?: string },
  session: Session,
  signal?: AbortSignal,
): Promise<ReadBodies> {
  const snapshot = session.latest ?? (await session.refresh());
  const files = new Set(filesToRead(snapshot, input.scope));
  if (input.symbol !== undefined) {
    const own = snapshot.files.get(onlySymbol(snapshot, input.symbol, input.scope)?.path ?? '');
    for (const file of files) if (file.family !== own?.family) files.delete(file);
    if (own && !own.skipped) files.add(own);
  }
  return { snapshot, bodies: await session.bodies(snapshot, [...files], signal) };
}

export const scanOperation = defineOperation({
  name: 'scan',
  description:
    'Rank problems: live stubs, holes, cycles, unused parameters, loops through globals, god functions and types, and switches on one enum',
  returns:
    '{problems: Page<Place & {id, kind, urgency, score, certain, confidence, message, symbol?, related: Page<Place & {note}>}>, kinds, urgencies, certain}',
  arguments: [],
  input: z.strictObject({
    kind: z.enum(PROBLEM_KINDS).optional().describe('Look for this kind alone'),
    check: z
      .boolean()
      .optional()
      .describe('Exit with 1 on a certain problem of the kind given, or else on one of high urgency'),
    ...listFields,
    scope,
  }),
  focus: () => ({ all: true }),
  gather: gatherScan,
  run: (_snapshot, input, _session, found) => scan(found, input),
  hasFindings: ({ urgencies, certain }, { kind }) => (kind ? certain : urgencies.high) > 0,
  text: scanText,
});

export const similarOperation = defineOperation({
  name: 'similar',
  description:
    'Find clones, whatever their names, constants and order of independent statements; or what is like one function',
  returns:
    '{groups: Page<{exact, score, repeatedLines, members: Page<Clone>}>}, or with a symbol {symbol, similar: Page<Clone>}; ' +
    'a Clone is {symbol, exact, score, differs, lines}',
  arguments: ['symbol'],
  input: z.strictObject({
    symbol: symbolField.optional(),
    minScore: z
      .number()
      .min(0)
      .max(1)
      .optional()
      .describe(
        `The least likeness; 1 lists exact clones alone (default: ${DEFAULT_MIN_SCORE.groups}, or ${DEFAULT_MIN_SCORE.symbol} with a symbol)`,
      ),
    check: z.boolean().optional().describe('Exit with 1 when there is any'),
    ...unfilteredListFields,
    scope,
  }),
  gather: gatherSimilar,
  run: (_snapshot, input, _session, read) =>
    input.symbol === undefined
      ? allClones(read, input)
      : withSymbol(read.snapshot, input.symbol, input, (symbol) => clonesOf(read, symbol, input)),
  hasFindings: (result) => ('groups' in result ? result.groups : result.similar).total > 0,
  text: similarText,
});
