/** Folders, files and symbols as one tree. */
import type { Place, SymbolKind } from '../../../server/src/model/answer';
import { SymbolCell, SymbolFlag, type GraphData } from '../../../server/src/model/pages/explorer';

export type Kind = SymbolKind | 'folder' | 'file';

export class Item {
  children: Item[] = [];
  /** Its number in the data. A file has its module's, unless its top-level code is an item of its own. */
  symbol?: number;
  place?: Place;
  /** For a folder: whether all that it holds is. */
  inTest = false;
  callable = false;
  /** It and all inside it are `Atlas.items` from `first` up to `end`. */
  first = 0;
  end = 0;
  private knownKey?: string;

  /** `path` is a workspace path: a folder's, with a closing `/`, or a file's. */
  constructor(
    public name: string,
    readonly kind: Kind,
    readonly path: string,
    public parent?: Item,
  ) {
    parent?.children.push(this);
  }

  get isSymbol(): boolean {
    return this.kind !== 'folder' && this.kind !== 'file';
  }

  get isTopLevel(): boolean {
    return this.kind === 'module' && this.name === TOP_LEVEL;
  }

  /** Outlives edits, and starts with its parent's. */
  get key(): string {
    if (!this.isSymbol || !this.parent) return this.path;
    const { key, children } = this.parent;
    this.knownKey ??= `${key}\0${this.name}\0${children.filter(({ name }) => name === this.name).indexOf(this)}`;
    return this.knownKey;
  }

  /** What to call it away from its parent. */
  get title(): string {
    const { parent, name, kind } = this;
    if (!parent || kind === 'test') return name;
    if (!this.isSymbol) return this.path.replace(/\/$/, '');
    if (this.isTopLevel) return `${parent.name} ${name}`;

    return parent.isSymbol && parent.kind !== 'test' ? `${parent.title}.${name}` : name;
  }

  holds(other: Item): boolean {
    return this.first <= other.first && other.first < this.end;
  }

  /** The nearest first. */
  *ancestors(): Generator<Item> {
    for (let item = this.parent; item; item = item.parent) yield item;
  }

  /** The child that is, or holds, `other`. */
  childToward(other: Item): Item | undefined {
    let item: Item | undefined = this.holds(other) ? other : undefined;
    while (item && item.parent !== this) item = item.parent;
    return item;
  }
}

const TOP_LEVEL = '(top level)';

export class Atlas {
  readonly root: Item;
  /** Each before what it holds. */
  readonly items: Item[] = [];
  /** By their numbers in the data. */
  readonly symbols: Item[] = [];

  constructor(readonly data: GraphData) {
    this.root = new Item(data.roots.map(({ label }) => label).join(', '), 'folder', '');
    const folders = new Map([['', this.root]]);
    for (const { root, path, symbols } of data.files) {
      const { label = '', path: rootPath } = data.roots[root] ?? {};
      const hasRoots = data.roots.length > 1;
      const segments = [...(hasRoots ? [label] : []), ...path.split('/')];
      const name = segments.pop() ?? '';
      let folder = this.root;
      for (const segment of segments) {
        const key = `${folder.path}${segment}/`;
        folder = folders.get(key) ?? new Item(segment, 'folder', key, folder);
        folders.set(key, folder);
      }
      const file = new Item(name, 'file', folder.path + name, folder);
      this.addSymbols(file, { ...(hasRoots && { root: rootPath }), file: path, line: 1, column: 1 }, symbols);
    }
    this.number(this.root);
  }

  find(key: string | undefined, within = this.root): Item | undefined {
    if (key === undefined) return undefined;
    if (within.key === key) return within;
    for (const child of within.children) {
      const found = key.startsWith(child.key) ? this.find(key, child) : undefined;
      if (found) return found;
    }
    return undefined;
  }

  inside(item: Item): Item[] {
    return this.items.slice(item.first, item.end);
  }

  private addSymbols(file: Item, start: Place, count: number): void {
    const { symbols, names, kinds, direct } = this.data;
    const first = this.symbols.length;
    file.place = start;
    // A method may be declared before its type.
    const itemAt = (number: number): Item => {
      const known = this.symbols[number];
      if (known) return known;
      const cell = (column: number) => symbols[number * SymbolCell.Width + column] ?? 0;
      const parent = cell(SymbolCell.Parent) ? itemAt(number - cell(SymbolCell.Parent)) : file;
      const name = number === first ? TOP_LEVEL : (names[number] ?? '');
      const isFile = number === first && !direct[number]?.length;
      const item = isFile
        ? file
        : new Item(name, kinds[cell(SymbolCell.Kind)] ?? 'module', file.path, parent);
      item.symbol = number;
      item.place = { ...start, line: cell(SymbolCell.Line), column: cell(SymbolCell.Column) };
      item.inTest = (cell(SymbolCell.Flags) & SymbolFlag.InTest) > 0;
      item.callable = (cell(SymbolCell.Flags) & SymbolFlag.Callable) > 0;
      if (number === first) file.inTest = item.inTest;
      return (this.symbols[number] = item);
    };
    for (let number = first; number < first + count; number++) itemAt(number);
  }

  /** Also joins a folder to its parent when that holds nothing else, as in `src/main/java`. */
  private number(item: Item): void {
    item.first = this.items.push(item) - 1;
    item.children = item.children.map((child) => {
      let only = child;
      while (only.children.length === 1 && only.children[0]?.kind === 'folder') {
        only.children[0].name = `${only.name}/${only.children[0].name}`;
        only = only.children[0];
      }
      only.parent = item;
      this.number(only);
      return only;
    });
    item.end = this.items.length;
    if (item.kind === 'folder') item.inTest = item.children.every(({ inTest }) => inTest);
  }
}
