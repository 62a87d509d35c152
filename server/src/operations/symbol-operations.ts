/** The operations that find symbols, and list what is one step from one. */
import * as z from 'zod';
import { calledAs } from '../analysis/focus';
import { links, type Relation } from '../analysis/links';
import { onlySymbol, outline, withSymbol } from '../analysis/lookup';
import { symbolsContaining, symbolsOutcome } from '../analysis/name-matches';
import type { Focus } from '../model/session';
import type { GraphSymbol, Snapshot } from '../model/snapshot';
import { listFields, symbolField, unfilteredListFields } from './inputs';
import { defineOperation, type Operation } from './operation';
import { linksText } from './text/links';
import { foundText, outlineText } from './text/symbols';

export const find = defineOperation({
  name: 'find',
  description: 'Find the symbols whose name contains a text',
  returns: '{symbols: Page<SymbolRef>}',
  arguments: ['text'],
  input: z.strictObject({
    text: z.string().min(1).describe('Part of a name or of a qualified name, in any case'),
    ...unfilteredListFields,
  }),
  run: (snapshot, input) => symbolsOutcome(snapshot, symbolsContaining(snapshot, input.text), input),
  text: foundText,
});

export const outlineOperation = defineOperation({
  name: 'outline',
  description: 'List the symbols of a file, in source order',
  returns: '{symbols: Page<SymbolRef>}',
  arguments: ['file'],
  input: z.strictObject({
    file: z.string().min(1).describe('A path from the root, or an absolute one'),
    ...unfilteredListFields,
  }),
  run: (snapshot, input) => outline(snapshot, input.file, input),
  text: outlineText,
});

function linksOperation(
  relation: Relation,
  description: string,
  focusOn?: (snapshot: Snapshot, symbol: GraphSymbol) => Focus,
): Operation {
  return defineOperation({
    name: relation,
    description,
    returns: `{symbol, certain, uncertain, leftOut, ${relation}: Page<Link>}`,
    arguments: ['symbol'],
    input: z.strictObject({ symbol: symbolField, ...listFields }),
    focus(snapshot, input) {
      const symbol = onlySymbol(snapshot, input.symbol, input.scope);
      return symbol && focusOn?.(snapshot, symbol);
    },
    run: (snapshot, input) =>
      withSymbol(snapshot, input.symbol, input, (symbol) => links(snapshot, symbol, relation, input)),
    text: (result, view) => linksText(relation, result, view),
  });
}

const byName = (snapshot: Snapshot, symbol: GraphSymbol) => ({ names: calledAs(snapshot, symbol) });

export const callers = linksOperation('callers', 'List the functions that call a symbol', byName);
export const callees = linksOperation('callees', 'List what a function calls', (_, { path }) => ({
  paths: [path],
}));
export const references = linksOperation(
  'references',
  'List the uses of a symbol that are not calls',
  byName,
);
export const implementations = linksOperation(
  'implementations',
  'List what extends, implements or overrides a type or a member',
);
