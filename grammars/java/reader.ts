import {
  builtin,
  declared,
  type Draft,
  type DraftDeclaration,
  type Scope,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Walker, type HandlerOf, type HandlersOf } from '../common/walker';
import type { Annotation } from '../jvm/annotations';
import { fieldKey } from '../jvm/packages';

export type Handler = HandlerOf<Reader>;
export type Handlers = HandlersOf<Reader>;

/** A class whose body is being read. */
export interface ClassFrame {
  declaration: DraftDeclaration;
  node: SyntaxNode;
  self: Draft;
  annotations: readonly Annotation[];
}

export interface Field {
  declaration: DraftDeclaration;
  /** What has its modifiers and its type. */
  node: SyntaxNode;
  /** What has its name and its value. */
  declarator: SyntaxNode;
}

interface FunctionFrame {
  declaration: DraftDeclaration;
  /** The type that it is expected to return. */
  returns: Draft | undefined;
}

/** A local is declared before its uses, and a class's members are bound first, so names are settled at once. */
export class Reader extends Walker<Reader> {
  /** Innermost last. */
  readonly classes: ClassFrame[] = [];
  /** The method or lambda whose `return` statements are being read. */
  function: FunctionFrame | undefined;
  /** By the unnamed function that stands for a method reference, the method. */
  readonly referenced = new Map<Draft, Draft>();
  /** The variables whose written type is one of the standard function types. */
  readonly functionHolders = new Set<number>();
  /** The dotted paths that the file imports. */
  readonly imports: string[] = [];
  /** Whether the language leaves types out and chooses overloads at run time, as Groovy does. */
  isDynamic = false;
  /** Adds the members that the language writes for a class. */
  completeClass: ((frame: ClassFrame, fields: readonly Field[]) => void) | undefined;
  private readonly meanings = new Map<Scope, Map<string, Draft>>();
  private readonly builtins = new Map<string, Draft>();

  get ownClass(): ClassFrame | undefined {
    return this.classes.at(-1);
  }

  builtin(name: string): Draft {
    let type = this.builtins.get(name);
    if (!type) this.builtins.set(name, (type = builtin(name)));
    return type;
  }

  importsFrom(prefix: string): boolean {
    return this.imports.some((it) => it.startsWith(prefix));
  }

  /** What `key` means here. */
  name(key: string): Draft {
    let { scope } = this.facts;
    for (; scope.kind !== 'class' && !scope.sources && scope.parent; scope = scope.parent) {
      const local = scope.bindings.get(key)?.[0];
      if (local) return local;
    }
    let known = this.meanings.get(scope);
    if (!known) this.meanings.set(scope, (known = new Map<string, Draft>()));
    let meaning = known.get(key);
    if (!meaning) known.set(key, (meaning = scope.meaningOf(key)));
    return meaning;
  }

  /** The local or the field of this file that a simple name is sure to be. */
  variable(name: string): Draft | undefined {
    const key = fieldKey(name);
    return this.facts.scope.lookUp(key)?.[0]?.op === 'declared' ? this.name(key) : undefined;
  }

  /** A later local of one name replaces the earlier, as the variables of two patterns do. */
  define(key: string, declaration: DraftDeclaration): Draft {
    const term = declared(declaration);
    this.facts.scope.bindings.set(key, [term]);
    return term;
  }

  inFunction<T>(frame: FunctionFrame | undefined, read: () => T): T {
    const outer = this.function;
    this.function = frame;
    const result = read();
    this.function = outer;
    return result;
  }
}
