import {
  ANY_TYPE,
  FILE_NAME,
  Trait,
  type Declaration,
  type FileFacts,
  type Term,
  type TermId,
} from '../model/facts';
import { hashText, mix } from '../model/hash';
import type { Language } from '../model/language';

export const stemOf = (path: string): string =>
  path.slice(path.lastIndexOf('/') + 1).replace(/(?<=.)\.[^.]*$/, '');

/** A declaration in its file. */
export class Entity {
  /** Cached by the linker once it is asked for. */
  node: number | undefined;
  private table: Map<string, TermId> | undefined;

  constructor(
    readonly unit: Unit,
    readonly declaration: Declaration,
    readonly parent: Entity | undefined,
    /** Identifies it within its file, across edits elsewhere in the file. */
    readonly key: number,
    /** Its qualified name; that of the nearest symbol around it when it is none itself. */
    readonly qualifiedName: string,
    /** Which of the symbols with that qualified name it is, from 1; 0 when it is no symbol. */
    readonly ordinal: number,
  ) {}

  get id(): string {
    if (!this.parent) return this.unit.path;
    return `${this.unit.path}#${this.qualifiedName}${this.suffix}`;
  }

  /** What tells it from the file's other symbols of that qualified name. */
  get suffix(): string {
    if (this.has(Trait.Forward) && this.unit.defines(this.qualifiedName)) return `~0${this.ordinal}`;
    return this.ordinal > 1 ? `~${this.ordinal}` : '';
  }

  get isSymbol(): boolean {
    return this.has(Trait.Symbol);
  }

  /** Whether every file may add members to it. */
  get isOpenNamespace(): boolean {
    return this.declaration.kind === 'namespace' && !this.isSymbol;
  }

  /** The open namespaces around its members, as in `a.b.`. */
  get namespacePrefix(): string {
    const outer = this.parent?.namespacePrefix ?? '';
    return this.isOpenNamespace ? `${outer}${this.declaration.name}.` : outer;
  }

  /** Whether it has code or a signature: a function, method, constructor, accessor or function type. */
  get isFunction(): boolean {
    return this.declaration.parameters !== undefined;
  }

  /** Whether its name stands for a value that it holds. */
  get isHolder(): boolean {
    const { kind } = this.declaration;
    return kind === 'variable' || kind === 'parameter' || kind === 'property';
  }

  has(traits: number): boolean {
    return (this.declaration.traits & traits) !== 0;
  }

  member(key: string): TermId | undefined {
    const { members } = this.declaration;
    return members && (this.table ??= new Map(members)).get(key);
  }
}

/** One file's facts at one path. */
export class Unit {
  /** The key of every file's module. */
  static readonly MODULE_KEY = hashText('');

  readonly key: number;
  readonly entities: Entity[] = [];
  private defined: Set<string> | undefined;

  constructor(
    /** The workspace path. */
    readonly path: string,
    readonly absolutePath: string,
    readonly language: Language,
    readonly facts: FileFacts,
  ) {
    this.key = Unit.keyOf(path);
    const keys = new Set<number>();
    const ordinals = new Map<string, number>();
    const repeats = new Map<number, number>();
    for (const written of facts.declarations) {
      const declaration = written.name === FILE_NAME ? { ...written, name: stemOf(path) } : written;
      const parent = this.entities[declaration.parent];
      const first = hashText(declaration.name, parent?.key);
      let key = first;
      for (let repeat = repeats.get(first) ?? 0; keys.has(key); repeats.set(first, repeat))
        key = mix(first, ++repeat);
      keys.add(key);
      let qualifiedName = parent?.qualifiedName ?? '';
      let ordinal = 0;
      const isSymbol = parent && declaration.traits & Trait.Symbol;
      if (isSymbol || (declaration.kind === 'extension' && declaration.name !== ANY_TYPE))
        qualifiedName = qualifiedName ? `${qualifiedName}.${declaration.name}` : declaration.name;
      if (isSymbol) {
        // Prototypes are numbered apart, so that adding one changes no definition's id.
        const series = declaration.traits & Trait.Forward ? ` ${qualifiedName}` : qualifiedName;
        ordinals.set(series, (ordinal = (ordinals.get(series) ?? 0) + 1));
      }
      this.entities.push(new Entity(this, declaration, parent, key, qualifiedName, ordinal));
    }
  }

  static keyOf(path: string): number {
    return hashText(path, 7);
  }

  /** Whether a symbol that is no prototype has the qualified name. */
  defines(qualifiedName: string): boolean {
    this.defined ??= new Set(
      this.entities.flatMap((it) => (it.isSymbol && !it.has(Trait.Forward) ? it.qualifiedName : [])),
    );
    return this.defined.has(qualifiedName);
  }

  entity(index: number): Entity {
    const entity = this.entities[index];
    if (!entity) throw new RangeError(`${this.path} has no declaration ${index}`);
    return entity;
  }

  term(id: TermId): Term {
    return this.facts.terms[id] ?? { op: 'unknown' };
  }
}
