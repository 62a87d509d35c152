import { declared, first, member, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import { Trait } from '../../server/src/model/facts';
import { Walker, type HandlerOf, type HandlersOf } from '../common/walker';
import { PREDECLARED_FUNCTIONS } from './standard';

export type Handler = HandlerOf<Reader>;
export type Handlers = HandlersOf<Reader>;

interface Frame {
  declaration: DraftDeclaration;
  /** The type of each result. Undefined where no function or interface can be returned. */
  results: (Draft | undefined)[];
}

/** The values of `Reader.keyPrefix`. */
export const EXTERNAL_TEST = 'test ';
export const IGNORED = 'ignored ';

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);

/** The rest of the package can use any member, so even a private one is `Exported`. */
export const traitsOfName = (name: string): number => Trait.Exported | (isExported(name) ? 0 : Trait.Private);

/** Go declares a local before its uses, and the package's own names are bound first, so names are settled at once. */
export class Reader extends Walker<Reader> {
  frame: Frame | undefined;
  packageName = '';
  /** Keeps the names of a second package in the folder apart: an external test, or a program that builds ignore. */
  keyPrefix = '';
  readonly dotImports: Draft[] = [];
  /** Imports whose package name cannot be told from this file. */
  readonly unnamedImports: { path: string; module: Draft }[] = [];
  /** Functions that a compiler directive offers to other code. */
  readonly offered = new Set<string>();
  /** By the receiver's text. */
  readonly extensions = new Map<string, DraftDeclaration>();
  /** Each struct of this file, with its fields in order. */
  readonly fields = new Map<DraftDeclaration, string[]>();

  get atTopLevel(): boolean {
    return this.facts.scope === this.facts.moduleScope;
  }

  /** What this file binds the name to, here. */
  bound(name: string): Draft | undefined {
    return this.facts.scope.lookUp(name)?.at(-1);
  }

  name(name: string): Draft {
    const bound = this.bound(name);
    if (bound) return bound;
    const own: Draft = { op: 'global', name: this.keyPrefix + name };
    if (this.keyPrefix && PREDECLARED_FUNCTIONS.has(name))
      return first([own, member(this.facts.import('builtin'), name)]);
    const others = isExported(name) ? this.dotImports.map((module) => member(module, name)) : [];
    // `go run` can be given ordinary files together with ignored ones.
    if (this.keyPrefix === IGNORED) others.push({ op: 'global', name });
    return others.length > 0 ? first([own, ...others]) : own;
  }

  define(declaration: DraftDeclaration): void {
    const { facts } = this;
    if (declaration.name === '_') return;
    facts.bind(declaration.name, declaration);
    if (this.atTopLevel)
      facts.addAlternative(facts.module, this.keyPrefix + declaration.name, declared(declaration));
  }

  /** No other package can import a program or an external test. */
  traitsOf(name: string): number {
    if (!this.atTopLevel) return Trait.Private;
    return traitsOfName(name) | (this.packageName === 'main' || this.keyPrefix ? Trait.Private : 0);
  }
}
