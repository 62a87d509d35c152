/** The lines that are a symbol's own. Unlike a review, it keeps brackets and indentation: they can change what runs. */
import type { GraphSymbol, Snapshot } from '../../model/snapshot';

export interface Owned {
  symbol: GraphSymbol;
  /** The decorators and attributes above its name. */
  head: string;
  text: string;
  /** Whether it stands inside a function, which then has its lines too. */
  isLocal: boolean;
}

/** Not `///` or `//go:`, which programs read, nor the directives of a preprocessor. */
const LINE_COMMENT = /^\s*(?:\/\/|#(?!\s*(?:define|undef|include|if|el|endif|pragma)))(?:\s|$)/;

function withoutComments(lines: readonly string[]): string[] {
  let inBlock = false;
  return lines.filter((line) => {
    if (!inBlock && !/^\s*\/\*/.test(line)) return line !== '' && !LINE_COMMENT.test(line);
    inBlock = !line.includes('*/');
    return /\*\/\s*\S/.test(line);
  });
}

const lengthOf = ({ startLine, endLine }: GraphSymbol): number => endLine - startLine;

export function ownLinesOf({ graph }: Snapshot, path: string, lines: readonly string[]): Map<string, Owned> {
  const symbols = graph.symbolsIn(path);
  const around = lines.map((): GraphSymbol[] => []);
  for (const symbol of symbols.toSorted(
    (a, b) => Number(b === symbols[0]) - Number(a === symbols[0]) || lengthOf(b) - lengthOf(a),
  )) {
    const [first, last] = symbol === symbols[0] ? [1, lines.length] : [symbol.startLine, symbol.endLine];
    for (let line = first; line <= last; line++) around[line - 1]?.push(symbol);
  }
  const isCode = (it: GraphSymbol): boolean => it.callable || it.kind === 'test';
  const hides = (inner: GraphSymbol, outer: GraphSymbol, line: number): boolean => {
    if (outer !== symbols[0] && line === outer.line) return false;
    if (!isCode(outer) || inner.kind === 'test') return true;
    // What a test defines is part of the test, whether or not it is called.
    return inner.callable && !graph.inTest(inner) && inner.line < line && line < inner.endLine;
  };

  const own = new Map(symbols.map((it) => [it, [] as string[]]));
  const holders = new Set<GraphSymbol>();
  around.forEach((chain, at) => {
    chain.forEach((symbol, depth) => {
      if (chain.slice(depth + 1).some((inner) => hides(inner, symbol, at + 1))) holders.add(symbol);
      else own.get(symbol)?.push(lines[at]?.trimEnd() ?? '');
    });
  });
  return new Map(
    [...own].map(([symbol, texts]) => {
      const chain = around[symbol.line - 1] ?? [];
      // Between definitions, blank lines and comments come and go with them. Elsewhere they may be in a string.
      const isFrame =
        symbol.kind === 'module' || (holders.has(symbol) && (!symbol.callable || symbol.kind === 'test'));
      return [
        symbol.id,
        {
          symbol,
          head: withoutComments(lines.slice(symbol.startLine - 1, symbol.line - 1)).join('\n'),
          text: (isFrame ? withoutComments(texts) : texts).join('\n'),
          isLocal: chain.slice(0, chain.indexOf(symbol)).some(isCode),
        },
      ];
    }),
  );
}
