/** The tools that a model may use. They read, and only what `Excerpts` allows. */
import { onlySymbol } from '../../analysis/lookup';
import { count } from '../../analysis/words';
import { DEFAULT_MIN_CONFIDENCE } from '../../model/confidence';
import type { Edge, GraphSymbol, Snapshot } from '../../model/snapshot';
import { type Excerpts, quoted } from './excerpts';
import type { Lookup } from './prompts';

const READ = { above: 25, below: 35 };
const MOST_DEFINITION_LINES = 80;
const MOST_LISTED = 15;

/** Production code first, and the surest. */
export function usesOf({ graph }: Snapshot, symbol: GraphSymbol): Edge[] {
  const inTest = (edge: Edge): number => Number(graph.inTest(edge.from));
  return graph
    .edgesTo(symbol)
    .filter((edge) => edge.confidence >= DEFAULT_MIN_CONFIDENCE && edge.from.id !== symbol.id)
    .sort((a, b) => inTest(a) - inTest(b) || b.confidence - a.confidence);
}

export function lookUp({ tool, name, line }: Lookup, excerpts: Excerpts): string {
  if (tool === 'read')
    return excerpts.lines(name, line - READ.above, Math.max(line, READ.above) + READ.below);
  const { after } = excerpts.context;
  const symbol = name === '' ? undefined : onlySymbol(after, name, 'all');
  if (!symbol) {
    const ids = after.graph
      .symbolsEndingIn(name)
      .slice(0, MOST_LISTED)
      .map(({ id }) => quoted(id));
    return ids.length > 0
      ? `${quoted(name)} may be any of ${ids.join(', ')}.`
      : `Nothing is named ${quoted(name)}.`;
  }
  if (tool === 'definition')
    return excerpts.around(symbol, symbol.startLine, { above: 0, below: MOST_DEFINITION_LINES });
  const uses = usesOf(after, symbol);
  const listed = uses.slice(0, MOST_LISTED).map(({ from, line: at }) => excerpts.lines(from.path, at, at));
  return [`${quoted(symbol.id)} has ${count(uses.length, 'use')}; ${listed.length} follow.`, ...listed].join(
    '\n',
  );
}
