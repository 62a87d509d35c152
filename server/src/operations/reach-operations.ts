/** The operations that follow the graph over many steps. */
import * as z from 'zod';
import { impactFrontier } from '../analysis/focus';
import { impact, type Reach } from '../analysis/impact';
import { onlySymbol, withSymbol } from '../analysis/lookup';
import { pathBetween, whyLive } from '../analysis/paths';
import type { Snapshot } from '../model/snapshot';
import { commonFields, listFields, pageFields, symbolField } from './inputs';
import { defineOperation } from './operation';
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
    'tests: Page<SymbolRef & {depth, certain, confidence, via, site, why, observed}>, ' +
    'observed: Page<SymbolRef & {testId}> with coverage, uncertain: {affected, tests}, leftOut}',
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
