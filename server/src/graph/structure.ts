import { Brief, digestOf, Shaped } from '../model/digest';
import { Trait } from '../model/facts';
import { Override, type IndexedFile, type LinkedSymbol } from '../model/linked';
import { sameStructure } from './differences';
import { columnOf, concatenate, Groups } from './groups';
import { has, type SymbolTable } from './symbol-table';

/** Symbols listed under nodes, in the order of the source. A symbol whose key is negative is under none. */
class Listed {
  private groups: Groups | undefined;

  constructor(
    private readonly table: SymbolTable,
    private readonly rows: Int32Array,
    private readonly columns: { key: number; symbol: number; width: number },
  ) {}

  count(key: number): number {
    return this.index.end(key) - this.index.start(key);
  }

  nodesUnder(key: number): number[] {
    const { index, rows, columns } = this;
    const found: number[] = [];
    for (let at = index.start(key), end = index.end(key); at < end; at++)
      found.push(rows[index.at(at) * columns.width + columns.symbol] ?? 0);
    return found;
  }

  under(key: number): LinkedSymbol[] {
    return this.nodesUnder(key).map((node) => this.table.get(node));
  }

  private get index(): Groups {
    return (this.groups ??= new Groups(
      columnOf(this.rows, this.columns.width, this.columns.key),
      this.table.size,
    ));
  }
}

/** 1 for each member of a type that values fit by their shape. */
function structuralMembers(briefs: Int32Array, size: number): Uint8Array {
  const [types, members] = [new Uint8Array(size), new Uint8Array(size)];
  for (let at = 0; at < briefs.length; at += Brief.Width)
    if ((briefs[at + Brief.Flags] ?? 0) & Shaped.Structural) types[briefs[at + Brief.Node] ?? 0] = 1;
  for (let at = 0; at < briefs.length; at += Brief.Width) {
    const node = briefs[at + Brief.Node] ?? 0;
    const parent = briefs[at + Brief.Parent] ?? -1;
    if (parent >= 0 && types[(briefs[at + Brief.Flags] ?? 0) & Shaped.InLiteral ? node : parent])
      members[node] = 1;
  }
  return members;
}

/**
 * Which symbols exist, and how they nest, derive and override. An edit inside a body changes none of that, so
 * one Structure serves many snapshots; the positions of the symbols that it returns may be out of date.
 */
export class Structure {
  /** 1 for each member whose use may run something else. */
  readonly dispatching: Uint8Array;
  private readonly named: Listed;
  private readonly children: Listed;
  private readonly descendants: Listed;
  private readonly overrides: Int32Array;
  private readonly byBase: Groups;
  private readonly byMember: Groups;
  private readonly byClass: Groups;
  private readonly families = new Map<number, Set<number>>();

  constructor(readonly table: SymbolTable) {
    const { size, files } = table;
    const digests = files.map(digestOf);
    const briefs = concatenate(digests.map(({ symbols }) => symbols));
    const listedBy = (key: number): Listed =>
      new Listed(table, briefs, { key, symbol: Brief.Node, width: Brief.Width });
    this.named = listedBy(Brief.Name);
    this.children = listedBy(Brief.Parent);
    const ancestors = concatenate(digests.map((digest) => digest.ancestors));
    this.descendants = new Listed(table, ancestors, { key: 1, symbol: 0, width: 2 });
    this.dispatching = structuralMembers(briefs, size);
    this.overrides = concatenate(digests.map(({ overrides }) => overrides));
    const column = (which: number): Int32Array => columnOf(this.overrides, Override.Width, which);
    const bases = column(Override.Base);
    for (const base of bases) this.dispatching[base] = 1;
    this.byBase = new Groups(bases, size);
    this.byMember = new Groups(column(Override.Member), size);
    this.byClass = new Groups(column(Override.Within), size);
  }

  describes(files: readonly IndexedFile[]): boolean {
    const known = this.table.files;
    return files.length === known.length && files.every((file, at) => sameStructure(file, known[at]));
  }

  /** The symbols of one language that have the name. */
  symbolsNamed(nameNode: number): LinkedSymbol[] {
    return this.named.under(nameNode);
  }

  nodesNamed(nameNode: number): number[] {
    return this.named.nodesUnder(nameNode);
  }

  childrenOf(node: number): LinkedSymbol[] {
    return this.children.under(node);
  }

  descendantsOf(node: number): LinkedSymbol[] {
    return this.descendants.under(node);
  }

  /** Its own members and those of its ancestors. */
  membersOf({ node, ancestors = [] }: LinkedSymbol): LinkedSymbol[] {
    return this.childrenOf(node).concat(...ancestors.map((type) => this.childrenOf(type)));
  }

  /** Every type that a value of this one can also be. */
  familyOf(type: LinkedSymbol): ReadonlySet<number> {
    const known = this.families.get(type.node);
    if (known) return known;
    const family = new Set<number>();
    this.families.set(type.node, family);
    for (const { node, ancestors = [] } of [type, ...this.descendantsOf(type.node)]) {
      family.add(node);
      for (const ancestor of ancestors) family.add(ancestor);
    }
    return family;
  }

  /** Whether it is reached through an object, as opposed to by a bare name. */
  isMember(symbol: LinkedSymbol): boolean {
    if (symbol.kind === 'method' || symbol.kind === 'property' || symbol.kind === 'constructor') return true;
    const parent = this.table.at(symbol.parent);
    if (parent?.kind === 'class') return true;
    return parent?.kind === 'module' && parent.parent >= 0 && has(symbol, Trait.Exported | Trait.Bodyless);
  }

  /** Whether it is a member of a type that values fit by their shape. */
  isStructural(member: LinkedSymbol): boolean {
    const owner = member.shape >= 0 ? member : this.table.at(member.parent);
    return owner !== undefined && has(owner, Trait.Structural);
  }

  /** What replaces `member` in classes derived from `type`, or in any class. */
  overridesOf(member: number, type?: number): number[] {
    const { byBase, byClass } = this;
    const all = byBase.end(member) - byBase.start(member);
    if (all === 0) return [];
    const found = new Set<number>();
    // A much overridden member is mostly used on classes with few descendants.
    if (type !== undefined && this.descendants.count(type) * 8 < all) {
      for (const within of [type, ...this.descendantsOf(type).map(({ node }) => node)]) {
        for (let at = byClass.start(within), end = byClass.end(within); at < end; at++) {
          const row = byClass.at(at);
          if (this.cell(row, Override.Base) === member) found.add(this.cell(row, Override.Member));
        }
      }
    } else {
      for (let at = byBase.start(member), end = byBase.end(member); at < end; at++) {
        const row = byBase.at(at);
        const within = this.cell(row, Override.Within);
        const applies =
          type === undefined || within === type || this.table.at(within)?.ancestors?.includes(type);
        if (applies) found.add(this.cell(row, Override.Member));
      }
    }
    return [...found];
  }

  overriddenBy(member: number): number[] {
    const { byMember } = this;
    const found: number[] = [];
    for (let at = byMember.start(member), end = byMember.end(member); at < end; at++) {
      found.push(this.cell(byMember.at(at), Override.Base));
    }
    return found;
  }

  /** What can be reached through a module, a namespace or a variable's literal, when that is handed on. */
  offeredBy(owner: LinkedSymbol, seen = new Set<number>(), found: LinkedSymbol[] = []): LinkedSymbol[] {
    if (seen.size === seen.add(owner.node).size) return found;
    const offers =
      owner.parent < 0
        ? this.table.fileOf(owner).linked.offers.map((node) => this.table.at(node))
        : this.childrenOf(owner.node).filter((child) => !has(child, Trait.Private));
    for (const offer of offers) {
      if (!offer) continue;
      found.push(offer);
      if (offer.kind === 'module' || has(offer, Trait.HoldsLiteral)) this.offeredBy(offer, seen, found);
    }
    return found;
  }

  private cell(row: number, column: number): number {
    return this.overrides[row * Override.Width + column] ?? -1;
  }
}
