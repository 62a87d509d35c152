/** Lexical scopes. Items are declared before their block is read, so a name is resolved where it stands. */
import type { FactsBuilder } from '../../server/src/extract/builder';
import {
  declared,
  either,
  first,
  member,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import { plainName, typeKey } from '../../server/src/model/facts';
import { Tier } from '../../server/src/model/semantics';
import { isCapitalised, macroKey } from './nodes';

export const Visibility = { Private: 0, Crate: 1, Public: 2 } as const;
export type Visibility = (typeof Visibility)[keyof typeof Visibility];

/** The member of a module that holds the macros in textual scope there. */
export const MACROS = '#macros';

const PRELUDE = new Set(
  `Option Some None Result Ok Err Box Vec String ToString ToOwned Clone Copy Send Sync Sized Unpin Drop drop Fn FnMut
  FnOnce AsyncFn AsyncFnMut AsyncFnOnce AsRef AsMut Into From TryFrom TryInto Default Iterator IntoIterator Extend
  FromIterator DoubleEndedIterator ExactSizeIterator PartialEq PartialOrd Eq Ord Future IntoFuture size_of size_of_val
  align_of align_of_val str bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize`.split(
    /\s+/,
  ),
);
const STANDARD_CRATES = new Set(['std', 'core', 'alloc']);

const MAX_GLOBS = 16;

interface Item {
  meaning: Draft;
  visibility: Visibility;
  /** It is left out of some builds, in which an import may have its name. */
  conditional: boolean;
}

export interface Import {
  path: readonly string[];
  visibility: Visibility;
  resolving?: boolean;
}

interface Module {
  declaration: DraftDeclaration;
  names: Names;
  /** The module around it in the same file. */
  outer: Module | undefined;
  /** The folders, below the file's own, that hold its modules' files. */
  folders: readonly string[];
  macros: DraftDeclaration;
}

const bareName = (name: string): string => plainName(name).replace(/!$/, '');

export class Names {
  readonly locals = new Map<string, Draft>();
  readonly imports = new Map<string, Import[]>();
  readonly globs: Import[] = [];
  readonly module: Module;
  private readonly items = new Map<string, Item[]>();
  private globHolder: Draft | undefined;

  private constructor(
    private readonly facts: FactsBuilder,
    private readonly parent: Names | undefined,
    module: Module | Omit<Module, 'names'>,
  ) {
    this.module = 'names' in module ? module : { ...module, names: this };
  }

  static ofModule(
    facts: FactsBuilder,
    declaration: DraftDeclaration,
    outer: Module | undefined,
    folders: readonly string[],
  ): Names {
    const macros = facts.declare(MACROS, 'object', 0, declaration);
    return new Names(facts, undefined, { declaration, outer, folders, macros });
  }

  inner(): Names {
    return new Names(this.facts, this, this.module);
  }

  declare(
    key: string,
    meaning: Draft,
    visibility: Visibility = Visibility.Private,
    conditional = false,
  ): void {
    this.items.set(key, [...(this.items.get(key) ?? []), { meaning, visibility, conditional }]);
  }

  local(name: string): Draft | undefined {
    return this.locals.get(name) ?? (this.items.has(name) ? undefined : this.parent?.local(name));
  }

  /** Whether the file itself gives the name a meaning here. */
  binds(key: string): boolean {
    return this.items.has(key) || this.imports.has(bareName(key)) || (this.parent?.binds(key) ?? false);
  }

  /** Whether the name is an item of this file, or is imported from this crate. */
  declares(key: string): boolean {
    const isNear = this.imports.get(bareName(key))?.some(({ path }) => this.keyword(path[0] ?? ''));
    return this.items.has(key) || (isNear ?? this.parent?.declares(key) ?? false);
  }

  /** The name that an import had before it was renamed. */
  originalOf(name: string): string {
    return this.imports.get(name)?.[0]?.path.at(-1) ?? this.parent?.originalOf(name) ?? name;
  }

  /** `starts`: `use` begins a path with it, and `glob` the path of a glob import. */
  lookUp(key: string, starts?: 'use' | 'glob'): Draft {
    const lookups = this.lookupsOf(key, starts);
    return lookups.length > 1 ? first(lookups) : either(lookups);
  }

  /** What a path means in the name space of `key`, which is its last name's key. */
  follow(path: readonly string[], key: string, starts: 'use' | 'glob'): Draft {
    const [head = '', ...rest] = path;
    if (rest.length === 0) return this.keyword(head) ?? this.lookUp(key, starts);
    const owner = path.slice(0, -1);
    if (owner.length === 1 && head === '') return this.external(bareName(key));
    return member(this.follow(owner, typeKey(owner.at(-1) ?? ''), starts), key);
  }

  keyword(name: string): Draft | undefined {
    if (name === 'crate' || name === '$crate') return this.facts.import('crate');
    if (name === 'self') return declared(this.module.declaration);
    if (name !== 'super') return undefined;
    return this.module.outer ? declared(this.module.outer.declaration) : this.facts.import('super');
  }

  /** Another crate; in the 2015 edition, also what the crate's root has. */
  external(name: string): Draft {
    if (STANDARD_CRATES.has(name)) return this.facts.import('std');
    return first([member(this.facts.import('::'), typeKey(name)), this.facts.import(name)]);
  }

  /** Gives the module its members, in tiers, once all of it has been read. */
  finishModule(): void {
    const { facts } = this;
    const { declaration, macros } = this.module;
    const crate = facts.declare(Tier.Package, 'object', 0, declaration);
    const everyone = facts.declare(Tier.Public, 'object', 0, crate);
    const tiers = [declaration, crate, everyone] as const;
    [declaration.bases, crate.bases] = [[declared(crate)], [declared(everyone)]];
    for (const glob of this.globs) (tiers[glob.visibility].bases ??= []).push(this.sourceOf(glob));
    const imported = [...this.imports.keys()].flatMap((it) => [
      typeKey(it),
      it,
      ...(isCapitalised(it) ? [] : [macroKey(it)]),
    ]);
    for (const key of new Set([...this.items.keys(), ...imported])) {
      const entries = this.items.get(key) ?? [];
      const imports =
        entries.every((it) => it.conditional) || key.endsWith('!') ? this.imports.get(bareName(key)) : [];
      const visibility = Math.max(
        ...[...entries, ...(imports ?? [])].map((it) => it.visibility),
      ) as Visibility;
      facts.addMember(tiers[visibility], key, either(this.own(key)));
    }
    const around = this.keyword('super') ?? declared(declaration);
    (macros.bases ??= []).push(member(around, MACROS));
    for (const key of [typeKey('super'), Tier.Outer]) facts.addMember(declaration, key, around);
    facts.addMember(declaration, MACROS, declared(macros));
    facts.addMember(declaration, Tier.Package, declared(crate));
    facts.addMember(declaration, Tier.Public, declared(everyone));
  }

  private resolve(entry: Import, key: string, starts: 'use' | 'glob'): Draft {
    return this.follow(
      entry.path,
      key.replace(bareName(key), () => entry.path.at(-1) ?? ''),
      starts,
    );
  }

  /** A module's descendants see its private names too. */
  private sourceOf(glob: Import): Draft {
    glob.resolving = true;
    const source = this.resolve(glob, typeKey('_'), 'glob');
    glob.resolving = false;
    return glob.path.every((it) => it === 'super' || it === 'crate') ? source : member(source, Tier.Package);
  }

  private own(key: string): Draft[] {
    const items = this.items.get(key) ?? [];
    const meanings = items.map(({ meaning }) => meaning);
    if (items.some(({ conditional }) => !conditional)) return meanings;
    const imports = this.imports.get(bareName(key))?.filter(({ resolving }) => !resolving) ?? [];
    // Beside an item, an import of the same name is more often in another name space than in another build.
    const rivals =
      items.length > 0
        ? imports.filter(({ path }) => path[0] !== bareName(key) && path.at(-2) !== bareName(key))
        : imports;
    // No import of a name starts with itself, or with another of that name.
    for (const entry of imports) entry.resolving = true;
    const imported = rivals.map((it) => this.resolve(it, key, 'use'));
    for (const entry of imports) entry.resolving = false;
    return [...meanings, ...imported];
  }

  private globLookups(key: string, starts: 'use' | 'glob' | undefined): Draft[] {
    if (this.globs.length === 0 || STANDARD_CRATES.has(bareName(key))) return [];
    if (starts === 'glob' || this.globs.some(({ resolving }) => resolving)) {
      // Asking every glob for the start of one of them would go round in a circle.
      const usable = this.globs.filter(
        ({ path, resolving }) =>
          !resolving &&
          (this.keyword(path[0] ?? '') ?? (isCapitalised(bareName(key)) && !isCapitalised(path[0] ?? ''))),
      );
      return usable.slice(0, MAX_GLOBS).map((it) => member(this.sourceOf(it), key));
    }
    if (!this.parent) return [member(declared(this.module.declaration), key)];
    if (!this.globHolder) {
      const holder = this.facts.declare('', 'object');
      this.globHolder = declared(holder);
      holder.bases = this.globs.map((it) => this.sourceOf(it));
    }
    return [member(this.globHolder, key)];
  }

  private lookupsOf(key: string, starts: 'use' | 'glob' | undefined): Draft[] {
    const name = bareName(key);
    const own = this.own(key);
    const found = own.length > 0 ? [either(own)] : [];
    // A lower-case import may be a function where a module is wanted, or the reverse.
    if (own.length > 0 && (this.items.has(key) || isCapitalised(name))) return found;
    if (this.parent)
      return [...found, ...this.globLookups(key, starts), ...this.parent.lookupsOf(key, starts)];
    const isOutside = PRELUDE.has(name) || (key === typeKey(name) && !isCapitalised(name));
    // Last of all, what the module turns out not to have is guessed at by its name.
    if (!isOutside) return [...found, member(declared(this.module.declaration), key)];
    const beyond = PRELUDE.has(name)
      ? member(this.facts.import('std'), key)
      : starts || STANDARD_CRATES.has(name)
        ? this.external(name)
        : this.facts.import(name);
    return [...found, ...this.globLookups(key, starts), beyond];
  }
}
