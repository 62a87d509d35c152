import { Brief, digestOf } from '../model/digest';
import { Trait } from '../model/facts';
import { SiteKind, type IndexedFile, type LinkedSymbol } from '../model/linked';
import type { NodeTable } from '../model/nodes';

export const has = (symbol: LinkedSymbol, traits: number): boolean => (symbol.traits & traits) !== 0;

export function symbolWithId(files: ReadonlyMap<string, IndexedFile>, id: string): LinkedSymbol | undefined {
  // A path may hold `#` too.
  for (let end = id.indexOf('#'); end >= 0; end = id.indexOf('#', end + 1)) {
    const symbol = files.get(id.slice(0, end))?.linked.symbols.find((it) => it.id === id);
    if (symbol) return symbol;
  }
  return files.get(id)?.linked.symbols[0];
}

const NO_FILE = -1;

/** The symbols of one snapshot, by node. A file's are fetched when the first of them is asked for. */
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
    this.size = nodes.size;
    const base = earlier?.nodes === nodes && earlier.files.length === files.length ? earlier : undefined;
    const added = new Array<undefined>(this.size - (base?.size ?? 0)).fill(undefined);
    this.symbols = base ? base.symbols.concat(added) : added;
    const fileNumbers = (this.fileNumbers = new Int32Array(this.size).fill(NO_FILE));
    const parents = (this.parents = new Int32Array(this.size));
    fileNumbers.set(base?.fileNumbers ?? []);
    parents.set(base?.parents ?? []);
    base?.files.forEach((file, number) => {
      if (file === files[number]) return;
      const { symbols } = digestOf(file);
      for (let at = 0; at < symbols.length; at += Brief.Width) {
        const node = symbols[at + Brief.Node] ?? 0;
        this.symbols[node] = undefined;
        fileNumbers[node] = NO_FILE;
      }
    });
    files.forEach((file, number) => {
      if (file === base?.files[number]) return;
      const { symbols } = digestOf(file);
      for (let at = 0; at < symbols.length; at += Brief.Width) {
        const node = symbols[at + Brief.Node] ?? 0;
        fileNumbers[node] = number;
        parents[node] = symbols[at + Brief.Parent] ?? 0;
      }
    });
  }

  /** Unlike `at`, it unpacks no file. */
  has(node: number): boolean {
    return (this.fileNumbers[node] ?? NO_FILE) !== NO_FILE;
  }

  at(node: number): LinkedSymbol | undefined {
    return node < 0 ? undefined : (this.symbols[node] ?? this.load(node));
  }

  /** For a node that is known to be a symbol. */
  get(node: number): LinkedSymbol {
    const symbol = this.at(node);
    if (!symbol) throw new RangeError(`The graph has no symbol ${this.nodes.keyAt(node) ?? node}.`);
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
    return symbol.kind === 'test' || has(symbol, Trait.TestOnly) || this.fileOf(symbol).role.test;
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

  private load(node: number): LinkedSymbol | undefined {
    if (!this.has(node)) return undefined;
    for (const symbol of this.files[this.fileNumberOf(node)]?.linked.symbols ?? [])
      this.symbols[symbol.node] = symbol;
    return this.symbols[node];
  }

  /** Path order, then source order. */
  readonly compare = (a: LinkedSymbol, b: LinkedSymbol): number =>
    this.fileNumberOf(a.node) - this.fileNumberOf(b.node) ||
    a.line - b.line ||
    a.column - b.column ||
    (a.id < b.id ? -1 : 1);
}
