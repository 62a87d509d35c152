/** The operations that follow the graph over many steps. */
import * as z from 'zod';
import { DEAD_TIERS, deadCode } from '../analysis/dead-code';
import { impactFrontier } from '../analysis/focus';
import { impact, type Reach } from '../analysis/impact';
import { onlySymbol, withSymbol } from '../analysis/lookup';
import { pathBetween, whyLive } from '../analysis/paths';
import type { Snapshot } from '../model/snapshot';
import { commonFields, listFields, pageFields, symbolField, unfilteredListFields } from './inputs';
import { defineOperation } from './operation';
import { deadCodeText } from './text/dead-code';
import { impactText } from './text/impact';
import { pathText, whyLiveText } from './text/links';

function frontierOf(snapshot: Snapshot, text: string, reach: Reach) {
  const symbol = onlySymbol(snapshot, text, reach.scope);
  return symbol && { names: impactFrontier(snapshot, symbol, reach) };
}

/** A path is never cut, so these page only the candidates of an ambiguous name. */
const candidateFields = {
  limit: pageFields.limit.describe('The most candidates to list for an ambiguous name'),
  offset: pageFields.offset.describe('How many candidates to pass over first'),
};

export const pathOperation = defineOperation({
  name: 'path',
  description: 'Show the surest chain of calls and references from one symbol to another',
  returns: '{path: Link[]}',
  arguments: ['from', 'to'],
  input: z.strictObject({ from: symbolField, to: symbolField, ...listFields, ...candidateFields }),
  focus: (snapshot, input) => frontierOf(snapshot, input.to, input),
  run: (snapshot, input) =>
    withSymbol(snapshot, input.from, input, (from) =>
      withSymbol(snapshot, input.to, input, (to) => pathBetween(snapshot, from, to, input)),
    ),
  text: pathText,
});

export const impactOperation = defineOperation({
  name: 'impact',
  description: 'List what depends on a symbol, nearest and surest first, and the tests that reach it',
  returns:
    '{symbol, affected: Page<{symbol, depth, certain, confidence, via, site, why}>, ' +
    'tests: Page<SymbolRef & {depth, certain, confidence, via, site, why}>, uncertain: {affected, tests}, leftOut}',
  arguments: ['symbol'],
  input: z.strictObject({
    symbol: symbolField,
    depth: z.int().min(1).optional().describe('The most steps to follow; without it, all'),
    ...listFields,
  }),
  focus: (snapshot, input) => frontierOf(snapshot, input.symbol, input),
  run: (snapshot, input) =>
    withSymbol(snapshot, input.symbol, input, (symbol) => impact(snapshot, symbol, input)),
  text: impactText,
});

export const deadCodeOperation = defineOperation({
  name: 'dead-code',
  description: 'List the code that no entry point reaches',
  returns: '{dead: Page<{symbol, tier, reason}>, tiers: Record<tier, number>}',
  arguments: [],
  input: z.strictObject({
    tier: z.enum(DEAD_TIERS).optional().describe('List this tier alone'),
    under: z.string().min(1).optional().describe('List this file or folder alone'),
    check: z
      .boolean()
      .optional()
      .describe('Exit with 1 when anything is in the tier given, or else certainly dead'),
    ...unfilteredListFields,
  }),
  focus: () => ({ all: true }),
  run: deadCode,
  hasFindings: ({ tiers }, input) => tiers[input.tier ?? 'certain'] > 0,
  text: deadCodeText,
});

export const whyLiveOperation = defineOperation({
  name: 'why-live',
  description: 'Show the path from an entry point that keeps a symbol alive',
  returns: '{symbol, live, testOnly, path: Link[]}',
  arguments: ['symbol'],
  input: z.strictObject({ symbol: symbolField, ...candidateFields, ...commonFields }),
  focus: () => ({ all: true }),
  run: (snapshot, input) =>
    withSymbol(snapshot, input.symbol, { ...input, scope: 'all' }, (symbol) => whyLive(snapshot, symbol)),
  text: whyLiveText,
});
