import type { IndexedFile } from '../../model/linked';
import type { GraphSymbol } from '../../model/snapshot';
import type { StoredFile, StoredSymbol } from '../../model/stored-capture';
import { printsOf } from './prints';

/** The text of a snapshot's file. Undefined when the disk no longer has it. */
export type TextOf = (file: IndexedFile) => string | undefined;

const withoutOrdinal = (id: string): string => id.replace(/~\d+$/, '');

/** What has become of the symbols of one captured file. */
export class FileJoin {
  private static readonly known = new WeakMap<StoredFile, WeakMap<IndexedFile, FileJoin>>();

  readonly now = new Map<StoredSymbol, GraphSymbol>();
  /** By the id of today's symbol. */
  readonly earlier = new Map<string, StoredSymbol>();
  readonly unchanged = new Set<StoredSymbol>();

  static of(stored: StoredFile, file: IndexedFile | undefined, textOf: TextOf): FileJoin {
    if (!file) return new FileJoin();
    const byFile = this.known.get(stored) ?? new WeakMap<IndexedFile, FileJoin>();
    this.known.set(stored, byFile);
    const known = byFile.get(file);
    if (known) return known;
    const join = new FileJoin();
    const { symbols } = file.linked;
    if (stored.hash === file.hash) {
      join.pairSame(stored, symbols);
    } else {
      const text = stored.hash ? textOf(file) : undefined;
      if (text !== undefined) join.pairUnedited(stored, symbols, text);
      join.pairBy(stored, symbols, ({ id }) => id);
      if (text === undefined && stored.hash) return join;
    }
    byFile.set(file, join);
    return join;
  }

  private pairSame(stored: StoredFile, symbols: readonly GraphSymbol[]): void {
    this.pairBy(stored, symbols, ({ id }) => id);
    const functions = symbols.filter(({ callable }) => callable);
    this.pairBy(stored, functions, ({ line }) => String(line));
    for (const symbol of this.now.keys()) this.unchanged.add(symbol);
  }

  /** A new namesake above a function changes its ordinal, and so its id. */
  private pairUnedited(stored: StoredFile, symbols: readonly GraphSymbol[], text: string): void {
    const names = new Set(stored.symbols.map(({ id }) => withoutOrdinal(id)));
    const printOf = printsOf(text, symbols);
    this.pairBy(
      stored,
      symbols.filter(({ id }) => names.has(withoutOrdinal(id))),
      (symbol) => `${'print' in symbol ? symbol.print : printOf(symbol)} ${withoutOrdinal(symbol.id)}`,
    );
    for (const symbol of this.now.keys()) this.unchanged.add(symbol);
  }

  /** Pairs what is still single on both sides, in source order. */
  private pairBy(
    stored: StoredFile,
    symbols: readonly GraphSymbol[],
    keyOf: (symbol: StoredSymbol | GraphSymbol) => string,
  ): void {
    if (this.now.size === stored.symbols.length) return;
    const single = new Map<string, GraphSymbol[]>();
    for (const symbol of symbols) {
      if (this.earlier.has(symbol.id)) continue;
      const key = keyOf(symbol);
      if (!single.get(key)?.push(symbol)) single.set(key, [symbol]);
    }
    for (const earlier of stored.symbols) {
      const symbol = this.now.has(earlier) ? undefined : single.get(keyOf(earlier))?.shift();
      if (!symbol) continue;
      this.now.set(earlier, symbol);
      this.earlier.set(symbol.id, earlier);
    }
  }
}
