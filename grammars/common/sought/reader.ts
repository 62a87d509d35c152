import type { Text } from '../../../server/src/extract/crossings';
import {
  builtin,
  declared,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../../server/src/extract/syntax';
import { Trait, typeKey, UseKind } from '../../../server/src/model/facts';
import { Asked, Sought } from '../../../server/src/model/implicit';
import { Walker } from '../walker';
import { Level, type Sources } from './scopes';

/** A name where it stands, with what it may mean. */
export interface Naming {
  term: Draft;
  at: Span;
  name: string;
}

/** Where the declarations that are being read belong. */
interface Home {
  /** A package, a class or a script. Undefined inside a function. */
  container?: DraftDeclaration;
  /** The class whose code this is. */
  type?: DraftDeclaration;
  /** What `return` leaves. */
  returning?: DraftDeclaration;
  /** The traits of members that say nothing of their own reach. */
  reach?: number;
  /** Calls here may declare tests by their titles. */
  holdsTests?: boolean;
}

export const nameOf = ({ text }: SyntaxNode): string => (text.startsWith('`') ? text.slice(1, -1) : text);

export const asked = (name: string, of: Draft, at = 0, args: Draft[] = []): Draft => ({
  op: 'member',
  of,
  name,
  at,
  args,
});

/** Reads a language whose receivers, extensions and calls may be left unwritten. Names are settled as they are met. */
export abstract class SoughtReader<Reader extends SoughtReader<Reader>> extends Walker<Reader> {
  level = new Level(undefined);
  home: Home = {};
  /** The dotted paths that the file imports. */
  readonly imports: string[] = [];
  /** The `Sought` flags of every name. */
  protected abstract readonly flags: number;
  private readonly texts = new WeakMap<Draft, Text>();

  /** Whatever `read` binds or narrows ends with it. */
  inScope<T>(read: () => T, sources?: Sources): T {
    const { level } = this;
    this.level = new Level(level, sources);
    const result = read();
    this.level = level;
    return result;
  }

  /** Reads the code of `owner`, in a scope of its own. */
  inside<T>(owner: DraftDeclaration, change: Home, read: () => T): T {
    const { home } = this;
    this.home = { ...home, container: undefined, ...change };
    const result = this.facts.within(owner, undefined, () => this.inScope(read));
    this.home = home;
    return result;
  }

  /** Puts sources in scope until the current one ends. */
  open(sources: Sources, holds?: Level['holds']): void {
    this.level = new Level(this.level, sources, holds);
  }

  bare(name: string, flags = 0, spelledAfter = UNKNOWN): Draft {
    const chain = this.level.chainFor(name, name.startsWith(typeKey('')) ? 'types' : 'values');
    return asked(name, spelledAfter, this.flags | flags | Sought.Bare, [chain]);
  }

  selected(of: Draft, name: string, flags = 0): Draft {
    const chains = name.startsWith(typeKey('')) ? [] : [this.level.chainFor(name, 'values')];
    return asked(name, of, this.flags | flags, chains);
  }

  /** The local that the name means, if it is one. */
  local(key: string): DraftDeclaration | undefined {
    const found = this.level.nearest(key);
    return found?.level.holds === 'locals' ? this.facts.declarationOf(found.meanings.at(-1)) : undefined;
  }

  /** A variable that is local is named at once. */
  named(name: string): Draft {
    const local = this.local(name);
    return local && !local.parameters ? declared(local) : this.bare(name);
  }

  typeNamed(name: string): Draft {
    const key = typeKey(name);
    const local = this.local(key);
    if (local) return declared(local);
    const [path] = this.level.nearest(key)?.meanings ?? [];
    // Rules know a type by its package, which the import spells.
    return this.bare(key, 0, path?.op === 'member' && path.name === name ? path.of : UNKNOWN);
  }

  /** Records the use of a name, and gives its value. */
  use({ term, at, name }: Naming, kind: UseKind = UseKind.Read, typeArguments: Draft[] = []): Draft {
    if (term.op === 'declared' && !this.facts.declarations[term.at]?.place) return term;
    this.facts.use(kind, term, at, name);
    return this.valueGiven(term, typeArguments);
  }

  valueGiven(term: Draft, typeArguments: Draft[] = []): Draft {
    return asked(term.op === 'member' ? term.name : '<value>', UNKNOWN, Sought.Value, [
      term,
      ...typeArguments,
    ]);
  }

  declareLocal(name: string, kind: 'variable' | 'parameter', traits = 0): DraftDeclaration {
    const local = this.facts.declare(name, kind, traits);
    if (name && name !== '_') this.level.bind(name, declared(local));
    return local;
  }

  /** Gives the declaration to its container under `key`, or binds it if it is local. */
  define(key: string, declaration: DraftDeclaration, container = this.home.container): void {
    if (container) this.facts.addAlternative(container, key, declared(declaration));
    else this.level.bind(key, declared(declaration), true);
  }

  /** A member that the compiler writes, and that takes any arguments. */
  generate(container: DraftDeclaration, name: string, returns: Draft, traits = 0): void {
    const method = this.facts.declare(name, 'method', traits, container);
    method.parameters = [this.facts.declare('', 'parameter', Trait.Rest, method).index];
    method.returns = returns;
    this.define(name, method, container);
  }

  /** From here to the end of the scope, what is written as `path` has the type. */
  narrow(path: string, type: Draft): void {
    (this.level.narrowings ??= new Map()).set(path, type);
  }

  narrowed(path: string, value: Draft): Draft {
    const dot = path.indexOf('.');
    const type = this.level.narrowingOf(path, dot < 0 ? path : path.slice(0, dot));
    return type ? asked(Asked.Narrowed, value, 0, [type]) : value;
  }

  /** The value of a string, which routes, queries and rules may read too. */
  string(parts: readonly (string | Draft)[], at: Span): Draft {
    const { facts } = this;
    const value = builtin('String');
    const [head = ''] = parts;
    const text = parts.every((it) => typeof it === 'string') ? parts.join('') : parts;
    if (typeof text === 'string') facts.noteString(text, at);
    facts.crossings.sql(text, at);
    if (typeof head === 'string' && head.startsWith('/')) facts.crossings.note(value, 'text', text);
    this.texts.set(value, text);
    return value;
  }

  /** A value that is no string literal is a hole, which a constant fills. */
  textOf(value: Draft): Text {
    const isRead = value.op === 'member' && (value.at ?? 0) & Sought.Value;
    return this.texts.get(value) ?? [(isRead ? value.args?.[0] : value) ?? UNKNOWN];
  }

  /** The sum of two values when the first is a string that is written out. */
  joined(left: Draft, right: Draft, at: Span): Draft | undefined {
    const partsOf = (text: Text): readonly (string | Draft)[] => (typeof text === 'string' ? [text] : text);
    if (!this.texts.has(left) && !this.texts.has(right)) return undefined;
    const value = builtin('String');
    const text = [...partsOf(this.textOf(left)), ...partsOf(this.textOf(right))];
    if (!this.texts.has(left)) return undefined;
    this.facts.crossings.sql(text, at);
    this.texts.set(value, text);
    return value;
  }
}
