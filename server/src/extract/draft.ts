/** Facts while a file is being read: terms are trees, and names wait for their scopes to be complete. */
import { append } from '../common/collections';
import { ANY_COUNT, type DeclarationOf, type TermOf, type UseKind } from '../model/facts';
import type { Span, SyntaxNode } from './syntax';

export interface DraftDeclaration extends Omit<DeclarationOf<Draft>, 'members'> {
  index: number;
  members?: Map<string, Draft>;
  /** The text of a symbol or a signature. */
  whole?: Span;
  /** The symbol that this signature is an overload of. */
  mergedInto?: DraftDeclaration;
}

export interface Narrowing {
  /** Types that it was tested for. Unknown stands for a test that names none. */
  types: Draft[];
  guards: Draft[];
}

export class Scope {
  /** A name has several meanings when it is bound more than once. */
  readonly bindings = new Map<string, Draft[]>();
  /** By the source text of the name or member path. Kept on function and module scopes. */
  narrowings: Map<string, Narrowing> | undefined;
  /** Values whose members are in scope here too, after its own bindings: a receiver, a namespace, a glob import. */
  sources: Draft[] | undefined;

  constructor(
    readonly kind: 'module' | 'function' | 'class' | 'block',
    readonly parent: Scope | undefined,
  ) {}

  /** The function or module scope around this one, or this one. */
  get frame(): Scope {
    return this.kind === 'function' || this.kind === 'module' || !this.parent ? this : this.parent.frame;
  }

  bind(name: string, meaning: Draft): void {
    append(this.bindings, name, meaning);
  }

  lookUp(name: string): Draft[] | undefined {
    return this.bindings.get(name) ?? this.parent?.lookUp(name);
  }

  /** What `name` means here, once every scope is complete. A local hides the sources of the scopes inside its own. */
  meaningOf(name: string, earlier?: Draft[]): Draft {
    const meanings = this.bindings.get(name);
    if (meanings) {
      const isLocal = this.kind === 'function' || this.kind === 'block';
      return earlier && !isLocal ? first([...earlier, either(meanings)]) : either(meanings);
    }
    const tried = this.sources
      ? [...(earlier ?? []), ...this.sources.map((it) => member(it, name))]
      : earlier;
    if (this.parent) return this.parent.meaningOf(name, tried);
    return tried ? first([...tried, { op: 'global', name }]) : { op: 'global', name };
  }
}

// An interface, because a type alias cannot refer to itself through a generic.
interface DraftRef {
  op: string;
}
type Recursive<T> = T extends unknown
  ? { [K in keyof T]: T[K] extends DraftRef ? Draft : NonNullable<T[K]> extends DraftRef[] ? Draft[] : T[K] }
  : never;

export type Draft = (Recursive<TermOf<DraftRef>> | { op: 'name'; scope: Scope; name: string }) & {
  /** Its index among the finished terms, once it has one. */
  id?: number;
};

export interface Argument {
  value: Draft;
  position: number;
  keyword?: string;
}

export interface DraftUse {
  kind: UseKind;
  term: Draft;
  owner: DraftDeclaration;
  offset: number;
  name: string;
  count: number;
  passed: Argument[] | undefined;
}

/** `self.name = value`, which declares the field when its class does not. */
export interface FieldAssignment {
  container: DraftDeclaration;
  key: string;
  name: SyntaxNode;
  value: Draft | undefined;
  type?: Draft;
  /** The traits of the field that it declares. Without them it declares none. */
  declares?: number;
}

export const UNKNOWN: Draft = Object.freeze({ op: 'unknown', id: 0 });
export const NOTHING: Draft = Object.freeze({ op: 'nothing', id: 1 });

export const declared = ({ index }: DraftDeclaration): Draft => ({ op: 'declared', at: index });
export const member = (of: Draft, name: string): Draft => ({ op: 'member', of, name });
export const instance = (of: Draft, args?: Draft[]): Draft => ({ op: 'instance', of, args });
export const builtin = (name: string, args?: Draft[]): Draft => ({ op: 'builtin', name, args });
export const resultOf = (of: Draft, count = ANY_COUNT): Draft => ({ op: 'call', of, at: count });

export const first = (lookups: Draft[]): Draft => ({ op: 'first', args: lookups });
export const chosen = (of: Draft, args: Draft[]): Draft => ({ op: 'chosen', of, args });

export function either(options: Draft[]): Draft {
  return options.length > 1 ? { op: 'either', args: options } : (options[0] ?? UNKNOWN);
}

/** Probably `term`, but not for certain. */
export const perhaps = (term: Draft): Draft => (term === UNKNOWN ? term : either([term, UNKNOWN]));

/** False for what plainly is no function and holds none, so that flow need not follow it. */
export function mayHoldFunction(term: Draft): boolean {
  if (term.op === 'builtin' || term.op === 'either') return term.args?.some(mayHoldFunction) ?? false;
  return term.op !== 'unknown' && term.op !== 'nothing' && term.op !== 'new' && term.op !== 'self';
}
