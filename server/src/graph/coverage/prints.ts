/** Fingerprints that tell whether a symbol was edited. They are stored, so a change here makes users' coverage stale. */
import { createHash } from 'node:crypto';
import { linesOf } from '../../common/text';
import type { GraphSymbol } from '../../model/snapshot';

const PRINT_LENGTH = 11;

const isModule = ({ id, path }: GraphSymbol): boolean => id === path;

/**
 * Of each symbol's own lines. Where it stands, its indentation as a whole, blank lines and line ends do not count,
 * and neither do the bodies of the functions inside it.
 */
export function printsOf(text: string, symbols: readonly GraphSymbol[]): (symbol: GraphSymbol) => string {
  const lines = linesOf(text);
  /** By line: the widest function whose name is on it. */
  const named = new Map<number, GraphSymbol>();
  const starting = new Map<number, GraphSymbol>();
  for (const symbol of symbols.filter(({ callable }) => callable).sort((a, b) => a.endLine - b.endLine)) {
    named.set(symbol.line, symbol);
    starting.set(symbol.startLine, symbol);
  }
  return (symbol) => {
    const hash = createHash('sha1');
    const indent = isModule(symbol) ? 0 : (lines[symbol.startLine - 1] ?? '').search(/\S|$/);
    for (let at = symbol.startLine; at <= symbol.endLine; at++) {
      const line = (lines[at - 1] ?? '').trimEnd();
      const whole = isModule(symbol) ? starting.get(at) : undefined;
      if (line && !whole) hash.update(`${line.slice(Math.min(indent, line.search(/\S/)))}\n`);
      const inner = whole ?? (at > symbol.line ? named.get(at) : undefined);
      if (inner) at = Math.max(at, inner.endLine);
    }
    return hash.digest('base64url').slice(0, PRINT_LENGTH);
  };
}
