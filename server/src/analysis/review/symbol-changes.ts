/** Pairs the symbols of the changed files before a change with those after it. */
import type { Change } from '../../model/change';
import type { SymbolFate } from '../../model/review';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import type { Lines, Texts } from './texts';

export interface SymbolChange {
  fate: SymbolFate;
  before?: GraphSymbol;
  after?: GraphSymbol;
}

interface Described {
  symbol: GraphSymbol;
  /** Its own text, without the symbols inside it and without what formatters change. */
  text: string;
  whole: string;
}

/** A body shorter than this says too little to tell a renamed symbol from a new one. */
const LEAST_TELLING_LENGTH = 24;

const unformatted = (text: string): string => text.replace(/["`]/g, "'").replace(/[\s,;()\\]+/g, '');

function describe(snapshot: Snapshot, lines: Lines, path: string | undefined): Described[] {
  const symbols = path === undefined ? [] : snapshot.graph.symbolsIn(path);
  const texts = path === undefined ? [] : lines.of(path);
  const owners = new Array<GraphSymbol | undefined>(texts.length);
  // The innermost symbol is written last.
  const length = (it: GraphSymbol): number => it.endLine - it.startLine;
  for (const symbol of symbols.toSorted((a, b) => length(b) - length(a)))
    owners.fill(symbol, symbol.startLine - 1, symbol.endLine);
  return symbols.map((symbol) => {
    const all = texts.slice(symbol.startLine - 1, symbol.endLine);
    const own = all.filter((_, at) => {
      const owner = owners[symbol.startLine - 1 + at];
      return (
        owner === symbol ||
        (symbol.kind !== 'module' &&
          owner?.startLine === symbol.startLine &&
          owner.endLine === symbol.endLine)
      );
    });
    return { symbol, text: unformatted(own.join('')), whole: unformatted(all.join('')) };
  });
}

export class SymbolChanges {
  /** Without the symbols that stayed as they were. */
  readonly all: SymbolChange[] = [];
  private readonly successors = new Map<string, GraphSymbol | undefined>();
  private readonly predecessors = new Map<string, GraphSymbol | undefined>();
  private fates: Map<string, SymbolFate> | undefined;

  constructor(
    private readonly change: Change,
    texts: Texts,
  ) {
    const old = new Set(
      change.files.flatMap((it) => describe(change.before.snapshot, texts.before, it.before)),
    );
    const current = new Set(
      change.files.flatMap((it) => describe(change.after.snapshot, texts.after, it.after)),
    );
    /** Pairs those that are left and have the same key, in order. An empty key pairs nothing. */
    const pairBy = (keyOf: (it: Described, path: string | undefined, isOld: boolean) => string): void => {
      const waiting = new Map<string, Described[]>();
      for (const it of current) {
        const key = keyOf(it, it.symbol.path, false);
        if (key) waiting.set(key, [...(waiting.get(key) ?? []), it]);
      }
      for (const it of old) {
        const match = waiting.get(keyOf(it, texts.pathAfter(it.symbol.path), true))?.shift();
        if (match && old.delete(it) && current.delete(match)) this.pair(it, match);
      }
    };
    const nameOf = ({ kind, qualifiedName }: GraphSymbol): string => (kind === 'module' ? '' : qualifiedName);
    const head = ({ text }: Described): string => text.split(/[{:=]/, 1)[0] ?? '';
    // Overloads share a name, so equal texts pair first, and then equal heads.
    pairBy((it, path) => `${path}#${nameOf(it.symbol)} ${it.text}`);
    pairBy((it, path) => `${path}#${nameOf(it.symbol)} ${head(it)}`);
    pairBy(({ symbol }, path) => `${path}#${nameOf(symbol)}`);
    pairBy((it) => nameOf(it.symbol) && `${nameOf(it.symbol)} ${it.whole}`);
    pairBy(({ symbol }) => nameOf(symbol) && `${symbol.kind} ${nameOf(symbol)}`);
    pairBy(({ symbol, whole }) => {
      const body = whole.replaceAll(symbol.name, '');
      return symbol.kind !== 'module' && body.length >= LEAST_TELLING_LENGTH ? `${symbol.kind} ${body}` : '';
    });
    // A short body tells enough where the symbol has stayed in its place.
    pairBy(({ symbol: { kind, line, name }, whole }, path) =>
      kind === 'module' ? '' : `${path}:${line} ${kind} ${whole.replaceAll(name, '')}`,
    );
    // The members of a class that was renamed.
    pairBy(({ symbol }, _, isOld) => {
      const parent = (isOld ? change.before : change.after).snapshot.graph.parentOf(symbol);
      const now = parent && isOld ? this.successors.get(parent.id) : parent;
      return now && now.kind !== 'module' ? `${now.id} ${symbol.name}` : '';
    });
    for (const { symbol } of old) this.note({ fate: 'removed', before: symbol });
    for (const { symbol } of current) this.note({ fate: 'added', after: symbol });
  }

  /** What a symbol from before the change is after it, in any file. Undefined when it was removed. */
  after({ id }: GraphSymbol): GraphSymbol | undefined {
    return this.successors.has(id)
      ? this.successors.get(id)
      : this.change.after.snapshot.graph.symbolById(id);
  }

  /** Undefined when the symbol was added. */
  before({ id }: GraphSymbol): GraphSymbol | undefined {
    return this.predecessors.has(id)
      ? this.predecessors.get(id)
      : this.change.before.snapshot.graph.symbolById(id);
  }

  /** What the change did to a symbol that exists after it. Undefined when it stayed as it was. */
  fateOf({ id }: GraphSymbol): SymbolFate | undefined {
    this.fates ??= new Map(this.all.flatMap(({ after, fate }) => (after ? [[after.id, fate]] : [])));
    return this.fates.get(id);
  }

  private pair({ symbol: before, text }: Described, { symbol: after, text: now }: Described): void {
    const isRenamed = before.kind !== 'module' && before.name !== after.name;
    const isMoved = before.path !== after.path || before.qualifiedName !== after.qualifiedName;
    const fate = isRenamed ? 'renamed' : isMoved ? 'moved' : text === now ? undefined : 'changed';
    this.successors.set(before.id, after);
    this.predecessors.set(after.id, before);
    if (fate) this.all.push({ fate, before, after });
  }

  private note(change: SymbolChange): void {
    if (change.before) this.successors.set(change.before.id, undefined);
    if (change.after) this.predecessors.set(change.after.id, undefined);
    this.all.push(change);
  }
}
