import { Trait } from '../model/facts';
import { SiteKind, type IndexedFile, type LinkedSymbol, type NodeTable } from '../model/linked';

export const has = (symbol: LinkedSymbol, traits: number): boolean => (symbol.traits & traits) !== 0;

export function symbolWithId(files: ReadonlyMap<string, IndexedFile>, id: string): LinkedSymbol | undefined {
  // A path may hold `#` too.
  for (let end = id.indexOf('#'); end >= 0; end = id.indexOf('#', end + 1)) {
    const symbol = files.get(id.slice(0, end))?.linked.symbols.find((it) => it.id === id);
    if (symbol) return symbol;
  }
  return files.get(id)?.linked.symbols[0];
}

/** The symbols of one snapshot, by node. */
export class SymbolTable {
  /** Every node of this snapshot is below it. */
  readonly size: number;
  readonly parents: Int32Array;
  private readonly symbols: (LinkedSymbol | undefined)[];
  private readonly fileNumbers: Int32Array;

  /** `files` are in path order. What is the same as in `earlier` is copied from it. */
  constructor(
    readonly files: readonly IndexedFile[],
    readonly nodes: NodeTable,
    earlier?: SymbolTable,
  ) {
    this.size = nodes.keys.length;
    const base = earlier?.nodes === nodes && earlier.files.length === files.length ? earlier : undefined;
    this.symbols = (base?.symbols ?? []).concat(
      new Array<undefined>(this.size - (base?.size ?? 0)).fill(undefined),
    );
    this.fileNumbers = new Int32Array(this.size);
    this.parents = new Int32Array(this.size);
    this.fileNumbers.set(base?.fileNumbers ?? []);
    this.parents.set(base?.parents ?? []);
    const differs = (number: number): boolean =>
      base?.files[number]?.linked.symbols !== files[number]?.linked.symbols;
    base?.files.forEach(({ linked }, number) => {
      if (differs(number)) for (const { node } of linked.symbols) this.symbols[node] = undefined;
    });
    files.forEach(({ linked }, number) => {
      if (!differs(number)) return;
      for (const symbol of linked.symbols) {
        this.symbols[symbol.node] = symbol;
        this.fileNumbers[symbol.node] = number;
        this.parents[symbol.node] = symbol.parent;
      }
    });
  }

  at(node: number): LinkedSymbol | undefined {
    return node < 0 ? undefined : this.symbols[node];
  }

  /** For a node that is known to be a symbol. */
  get(node: number): LinkedSymbol {
    const symbol = this.at(node);
    if (!symbol) throw new RangeError(`The graph has no symbol ${this.nodes.keys[node] ?? node}.`);
    return symbol;
  }

  fileNumberOf(node: number): number {
    return this.fileNumbers[node] ?? 0;
  }

  fileOf({ node, id }: LinkedSymbol): IndexedFile {
    const file = this.files[this.fileNumberOf(node)];
    if (!file) throw new RangeError(`The graph has no file for ${id}.`);
    return file;
  }

  inTest(symbol: LinkedSymbol): boolean {
    return symbol.kind === 'test' || this.fileOf(symbol).role.test;
  }

  /** The function or module that makes a call which stands inside `owner`. */
  callerOf(owner: LinkedSymbol, siteKind: number): LinkedSymbol {
    const parent = this.at(owner.parent);
    if (!parent) return owner;
    if (siteKind === SiteKind.Decorate) return this.callerOf(parent, SiteKind.Call);
    if (owner.callable || owner.kind === 'module') return owner;
    if (parent.kind !== 'class' || has(owner, Trait.Static)) return this.callerOf(parent, siteKind);
    // A field's initialiser runs when the class is instantiated.
    const constructor = this.at(parent.constructors?.at(-1) ?? -1);
    return constructor?.parent === parent.node ? constructor : parent;
  }

  /** Path order, then source order. */
  readonly compare = (a: LinkedSymbol, b: LinkedSymbol): number =>
    this.fileNumberOf(a.node) - this.fileNumberOf(b.node) ||
    a.line - b.line ||
    a.column - b.column ||
    (a.id < b.id ? -1 : 1);
}
