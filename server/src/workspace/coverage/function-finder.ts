/** Finds the symbols of one file that a capture names, or gives a place in. */
import type { Trace } from '../../model/readings';
import type { GraphSymbol } from '../../model/snapshot';

type Place = Extract<Trace, { is: 'place' }>;

/** Runners spell nesting, receivers and namesakes in several ways. */
const plainName = (written: string): string =>
  written
    .replaceAll('.<locals>', '')
    .replaceAll('::', '.')
    .replace(/^\(\*?([^()]+)\)\./, '$1.');

export class FunctionFinder {
  private byName: Map<string, GraphSymbol[]> | undefined;
  private readonly innerFirst: GraphSymbol[];

  /** `symbols` are the file's, the module first. */
  constructor(private readonly symbols: readonly GraphSymbol[]) {
    this.innerFirst = symbols
      .slice(1)
      .sort((a, b) => b.startLine - a.startLine || a.endLine - b.endLine || b.column - a.column);
  }

  /** Several when they have one name, as a getter and its setter do. */
  named(qualifiedName: string): GraphSymbol[] {
    if (qualifiedName === '<module>') return this.symbols.slice(0, 1);
    if (!this.byName) {
      const byName = (this.byName = new Map<string, GraphSymbol[]>());
      for (const symbol of this.symbols.slice(1))
        if (!byName.get(symbol.qualifiedName)?.push(symbol)) byName.set(symbol.qualifiedName, [symbol]);
    }
    const found = this.byName.get(qualifiedName) ?? this.byName.get(plainName(qualifiedName)) ?? [];
    return found.some(({ callable }) => callable) ? found.filter(({ callable }) => callable) : found;
  }

  /** For a file whose lines may have moved: the nearest function of that name. */
  near({ name, line }: Place): GraphSymbol | undefined {
    const namesakes = this.innerFirst.filter((symbol) => symbol.callable && symbol.name === name);
    return namesakes.sort((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line))[0];
  }

  /** Undefined for a named function that the graph lacks, and that lies in nothing that the graph has. */
  at(place: Place): GraphSymbol | undefined {
    const { line, endLine = line, name, column = Infinity } = place;
    const around = this.innerFirst.filter((it) => it.startLine <= line && endLine <= it.endLine);
    const namesakes = around.filter((it) => it.callable && it.name === name && line <= it.line + 1);
    const begun = around.filter((it) => it.callable && it.line === line && it.column <= column);
    const found =
      namesakes.findLast((it) => it.line === line && it.column >= column) ??
      namesakes[0] ??
      begun[0] ??
      around.find((it) => it.callable && holds(it, place)) ??
      around.find((it) => !it.callable);
    return found ?? (name === undefined ? this.symbols[0] : undefined);
  }
}

/** Whether the function is the symbol or lies in it, rather than in its decorators or before it on its line. */
function holds(symbol: GraphSymbol, { line, endLine = line, inBody }: Place): boolean {
  if (line !== symbol.line) return line > symbol.line || (endLine >= symbol.line && endLine > line);
  if (inBody) return true;
  // It starts before the name, as at a keyword: then it is the symbol only if they end together.
  return endLine === line ? symbol.endLine === line : symbol.endLine - endLine <= 1;
}
