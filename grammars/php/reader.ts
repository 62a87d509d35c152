import type { Draft, DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Walker, type HandlerOf, type HandlersOf } from '../common/walker';
import { Docblocks } from './docblocks';
import { Names } from './names';

export type Handler = HandlerOf<Reader>;
export type Handlers = HandlersOf<Reader>;

/** The class, interface, trait or enum whose body is being read. */
export interface Host {
  declaration: DraftDeclaration;
  isTrait: boolean;
  /** What `parent` means. */
  parent: Draft;
  /** The same as a receiver, for `parent::f()`. */
  inherited: Draft;
  /** A trait's abstract methods. They are kept apart, so that they hide no method that a class inherits. */
  required?: DraftDeclaration;
}

/** What the groups around a route add to it. */
export interface RouteGroup {
  prefix: string;
  name: string;
  namespace: string;
  controller?: Draft;
}

export class Reader extends Walker<Reader> {
  readonly names = new Names(this.facts);
  readonly docs = new Docblocks(this.facts.tree);
  host: Host | undefined;
  /** What `$this` means. */
  self: Draft | undefined;
  /** The function whose `return` statements are being read. */
  frame: DraftDeclaration | undefined;
  /** The names that `@template` tags have declared so far. */
  readonly templates = new Set<string>();
  /** The expression that each variable was given, or undefined once it has had two. */
  readonly expressions = new Map<DraftDeclaration, SyntaxNode | undefined>();
  /** The parameters that are declared as strings, and those whose docblocks say that they come from `::class`. */
  readonly stringParameters = new Map<DraftDeclaration, 'text' | 'class'>();

  /** The `Cart::class` literals whose whole use is known, so that they hand their class to nothing. */
  readonly understood = new Set<SyntaxNode>();
  /** The calls of the chains that have been searched for routes. */
  readonly chained = new Set<SyntaxNode>();
  /** Undefined in a file that cannot declare a route. */
  routeGroup: RouteGroup | undefined = /Route::|\$router->/.test(this.facts.tree.text)
    ? { prefix: '', name: '', namespace: '' }
    : undefined;

  /** Reads with another meaning of `$this`. */
  withSelf<T>(self: Draft | undefined, read: () => T): T {
    const outer = this.self;
    this.self = self;
    const result = read();
    this.self = outer;
    return result;
  }
}
