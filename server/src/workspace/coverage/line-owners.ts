/** Which functions of one file the executed lines show to have run. */
import type { Body, Trace } from '../../model/readings';
import type { GraphSymbol } from '../../model/snapshot';

type Lines = Extract<Trace, { is: 'lines' }>;

/** A function with a line that also runs when it is defined. */
interface Sharer {
  symbol: GraphSymbol;
  shared: number;
  /** Undefined for top-level code. */
  around: GraphSymbol | undefined;
}

export class LineOwners {
  /** Those whose line ran at a time when it may have been their definition or their call. */
  readonly unclear = new Set<GraphSymbol>();
  /** By line: the innermost function whose body has it. */
  private readonly owners: (GraphSymbol | undefined)[] = [];
  private readonly sharers = new Map<number, Sharer[]>();
  /** By each line from its decorators to its name. */
  private readonly headers = new Map<number, GraphSymbol>();
  /** By line: a variable outside any function. Once the file is loaded, only a function in its value runs there. */
  private readonly holders = new Map<number, GraphSymbol>();
  /** A line that runs whenever the file is loaded. */
  private readonly firstTopLine: number | undefined;

  constructor(
    symbols: readonly GraphSymbol[],
    bodies: readonly Body[],
    executed: ReadonlySet<number>,
    private readonly filesStart: boolean,
  ) {
    const byName = new Map(bodies.map((body) => [`${body.line} ${body.column}`, body]));
    const outerFirst = symbols
      .filter(({ callable }) => callable)
      .sort((a, b) => a.startLine - b.startLine || b.endLine - a.endLine);
    const inFunction = new Set<number>();
    for (const symbol of outerFirst) {
      const { line, column, startLine, endLine } = symbol;
      const guess = {
        first: line + 1,
        last: symbol.kind === 'route' ? endLine - 1 : endLine,
        shared: line === endLine ? line : undefined,
      };
      const { first, last, shared } = byName.get(`${line} ${column}`) ?? guess;
      if (shared !== undefined)
        this.sharers.set(shared, [
          ...(this.sharers.get(shared) ?? []),
          { symbol, shared, around: this.owners[shared] },
        ]);
      for (let at = first; at <= last; at++) this.owners[at] = symbol;
      for (let at = startLine; at <= line; at++) if (!this.headers.has(at)) this.headers.set(at, symbol);
      for (let at = startLine; at <= endLine; at++) inFunction.add(at);
    }
    for (const symbol of symbols.filter(({ kind, callable }) => kind === 'variable' && !callable))
      for (let at = symbol.startLine; at <= symbol.endLine; at++)
        if (!inFunction.has(at)) this.holders.set(at, symbol);
    const ascending = [...executed].filter((line) => line > 0).sort((a, b) => a - b);
    const isTop = (line: number): boolean => !this.owners[line] && !this.sharers.has(line);
    this.firstTopLine =
      ascending.find((line) => isTop(line) && !inFunction.has(line)) ?? ascending.find(isTop);
  }

  ranIn({ lines, starts }: Lines, isOutside: boolean): Set<GraphSymbol> {
    const ran = new Set<GraphSymbol>();
    const shared: Sharer[][] = [];
    for (const line of lines) {
      const [owner, sharers] = [this.owners[line], this.sharers.get(line)];
      if (sharers) shared.push(sharers);
      else if (owner) ran.add(owner);
    }
    // With lines to go by, a start on a header may be that of a function in a decorator or a default value.
    if (lines.length === 0) for (const line of starts ?? []) this.addStarted(line, ran);
    const isLoading = isOutside || (this.firstTopLine !== undefined && lines.includes(this.firstTopLine));
    for (const line of isLoading || this.holders.size === 0 ? [] : lines) {
      const holder = this.holders.get(line);
      if (holder) ran.add(holder);
    }
    for (const sharers of shared) {
      for (const { symbol, shared: last, around } of sharers) {
        const isRecorded = starts !== undefined && !(this.filesStart && symbol.startLine === 1);
        if (isRecorded) {
          const isStarted = starts.some((line) => symbol.startLine <= line && line <= last);
          if (isStarted) ran.add(symbol);
          if (isStarted && sharers.length > 1) this.unclear.add(symbol);
        } else if (!(around ? ran.has(around) : isLoading)) {
          ran.add(symbol);
        } else if (!isOutside) {
          this.unclear.add(symbol);
        }
      }
    }
    return ran;
  }

  private addStarted(line: number, ran: Set<GraphSymbol>): void {
    const symbol = this.headers.get(line) ?? this.owners[line];
    if (symbol) ran.add(symbol);
  }
}
