import { Trait } from '../model/facts';
import { Override, type IndexedFile, type LinkedSymbol, type Shape } from '../model/linked';
import { append, columnOf, concatenate, Groups } from './groups';
import { has, type SymbolTable } from './symbol-table';

const NONE: readonly LinkedSymbol[] = [];
const CONTAINERS = new Set(['class', 'interface', 'type']);

const sameStructure = (a: IndexedFile, b: IndexedFile | undefined): boolean =>
  a === b ||
  (a.path === b?.path &&
    a.linked.structure === b.linked.structure &&
    a.role.test === b.role.test &&
    a.ambient === b.ambient);

/**
 * Which symbols exist, and how they nest, derive and override. An edit inside a body changes none of that, so
 * one Structure serves many snapshots; the positions of the symbols that it returns may be out of date.
 */
export class Structure {
  private readonly named = new Map<string, LinkedSymbol[]>();
  private readonly children = new Map<number, LinkedSymbol[]>();
  private readonly descendants = new Map<number, LinkedSymbol[]>();
  private readonly overrides: Int32Array;
  private readonly byBase: Groups;
  private readonly byMember: Groups;
  private readonly provided = new Map<LinkedSymbol | Shape, Set<string>>();

  constructor(readonly table: SymbolTable) {
    for (const { linked } of table.files) {
      for (const symbol of linked.symbols) {
        if (symbol.parent < 0) continue;
        append(this.named, symbol.name, symbol);
        append(this.children, symbol.parent, symbol);
        if (symbol.ancestors)
          for (const ancestor of symbol.ancestors) append(this.descendants, ancestor, symbol);
      }
    }
    this.overrides = concatenate(table.files.map(({ linked }) => linked.overrides));
    this.byBase = new Groups(columnOf(this.overrides, Override.Width, Override.Base), table.size);
    this.byMember = new Groups(columnOf(this.overrides, Override.Width, Override.Member), table.size);
  }

  describes(files: readonly IndexedFile[]): boolean {
    return (
      files.length === this.table.files.length &&
      files.every((file, at) => sameStructure(file, this.table.files[at]))
    );
  }

  symbolsNamed(name: string): readonly LinkedSymbol[] {
    return this.named.get(name) ?? NONE;
  }

  symbolsWithPrefix(prefix: string): LinkedSymbol[] {
    return [...this.named].flatMap(([name, symbols]) => (name.startsWith(prefix) ? symbols : []));
  }

  childrenOf(node: number): readonly LinkedSymbol[] {
    return this.children.get(node) ?? NONE;
  }

  descendantsOf(node: number): readonly LinkedSymbol[] {
    return this.descendants.get(node) ?? NONE;
  }

  /** Whether it is reached through an object, as opposed to by a bare name. */
  isMember(symbol: LinkedSymbol): boolean {
    if (symbol.kind === 'method' || symbol.kind === 'property' || symbol.kind === 'constructor') return true;
    const parent = this.table.at(symbol.parent);
    return (
      parent?.kind === 'class' ||
      (parent?.kind === 'module' && parent.parent >= 0 && has(symbol, Trait.Exported | Trait.Bodyless))
    );
  }

  derivesFrom(node: number, ancestor: number): boolean {
    return node === ancestor || (this.table.at(node)?.ancestors?.includes(ancestor) ?? false);
  }

  /** Whether one value can be of both types. */
  related(a: number, b: number): boolean {
    return (
      this.derivesFrom(a, b) ||
      this.derivesFrom(b, a) ||
      this.descendantsOf(a).some(({ node }) => this.derivesFrom(node, b))
    );
  }

  /** Whether a use of the member may run something else. */
  dispatches(member: LinkedSymbol): boolean {
    return this.byBase.end(member.node) > this.byBase.start(member.node) || this.isStructural(member);
  }

  /** What replaces `member` in classes derived from `type`, or in any class. */
  overridesOf(member: number, type?: number): number[] {
    const found = new Set<number>();
    for (const row of this.byBase.of(member)) {
      const within = this.overrides[row * Override.Width + Override.Within] ?? -1;
      // An anonymous class is recorded under the symbol around it, whose ancestors say nothing.
      const applies =
        type === undefined ||
        this.derivesFrom(within, type) ||
        !CONTAINERS.has(this.table.at(within)?.kind ?? '');
      if (applies) found.add(this.overrides[row * Override.Width + Override.Member] ?? -1);
    }
    return [...found];
  }

  overriddenBy(member: number): number[] {
    return Array.from(
      this.byMember.of(member),
      (row) => this.overrides[row * Override.Width + Override.Base] ?? -1,
    );
  }

  isStructural(member: LinkedSymbol): boolean {
    const owner = member.shape >= 0 ? member : this.table.at(member.parent);
    return owner !== undefined && has(owner, Trait.Structural);
  }

  /** Members of this name on classes and literals that have every member which `type` requires. */
  structuralMatches(member: LinkedSymbol, type: number): LinkedSymbol[] {
    if (!this.isStructural(member)) return [];
    const receiver = this.table.at(type);
    const needs =
      receiver && receiver !== member ? this.requiredBy(receiver) : (this.shapeOf(member)?.needs ?? []);
    if (receiver?.kind === 'class' && !has(receiver, Trait.Structural)) return [];
    const { languageId } = this.table.fileOf(member);
    return this.symbolsNamed(member.name).filter((candidate) => {
      if (!candidate.callable || has(candidate, Trait.Bodyless) || !this.isMember(candidate)) return false;
      if (has(candidate, Trait.Setter) !== has(member, Trait.Setter) || candidate === member) return false;
      if (this.table.fileOf(candidate).languageId !== languageId) return false;
      const shape = this.shapeOf(candidate);
      const owner = this.table.at(candidate.parent);
      if (shape) return this.fits(shape, needs);
      return (
        owner !== undefined && [owner, ...this.descendantsOf(owner.node)].some((it) => this.fits(it, needs))
      );
    });
  }

  requiredBy(type: LinkedSymbol): string[] {
    return this.membersOf(type).flatMap((member) => (has(member, Trait.Optional) ? [] : [member.name]));
  }

  /** Its own members and those of its ancestors. */
  membersOf(type: LinkedSymbol): LinkedSymbol[] {
    return [type.node, ...(type.ancestors ?? [])].flatMap((node) => this.childrenOf(node));
  }

  fits(candidate: LinkedSymbol | Shape, needs: readonly string[]): boolean {
    let names = this.provided.get(candidate);
    if (!names) {
      const open = 'has' in candidate || !has(candidate, Trait.OutsideBase) ? [] : ['*'];
      names = new Set(
        'has' in candidate ? candidate.has : [...open, ...this.membersOf(candidate).map(({ name }) => name)],
      );
      this.provided.set(candidate, names);
    }
    return names.has('*') || needs.every((name) => names.has(name));
  }

  private shapeOf(member: LinkedSymbol): Shape | undefined {
    return member.shape < 0 ? undefined : this.table.fileOf(member).linked.shapes[member.shape];
  }

  /** What can be reached through a module, a namespace or a variable's literal, when that is handed on. */
  offeredBy(owner: LinkedSymbol, seen = new Set<number>()): LinkedSymbol[] {
    if (seen.has(owner.node)) return [];
    seen.add(owner.node);
    const offers =
      owner.parent < 0
        ? this.table.fileOf(owner).linked.offers.flatMap((node) => this.table.at(node) ?? [])
        : this.childrenOf(owner.node).filter((child) => !has(child, Trait.Private));
    return offers.flatMap((it) =>
      it.kind === 'module' || has(it, Trait.HoldsLiteral) ? [it, ...this.offeredBy(it, seen)] : [it],
    );
  }
}
