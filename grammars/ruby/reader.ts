import {
  builtin,
  declared,
  member,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { entryKey, MAIN, TOP_LEVEL } from '../../server/src/model/open-types';
import { LocalValues } from '../common/local-values';
import { type HandlersOf, PlacedWalker } from '../common/walker';

export type Handlers = HandlersOf<Reader>;

/** Where `def` puts a method. */
export interface Definee {
  /** Undefined at the top level, and for a type that is opened without `class` or `module`. */
  part?: DraftDeclaration;
  /** The paths that the type may have. None when it has no name, or cannot be told. */
  paths: readonly string[];
  isStatic: boolean;
  /** `self` in its instance methods, and in its singleton methods. */
  instanceSelf: Draft;
  staticSelf: Draft;
  /** What a bare `private` or `module_function` has made of the methods that follow. */
  mode?: 'private' | 'module_function';
}

/** An RSpec example group. */
export interface Group {
  outer: Group | undefined;
  /** What `let` names, and the definitions that each `def` name may mean. */
  values: Map<string, DraftDeclaration>;
  helpers: Map<string, Draft[]>;
  described: Draft | undefined;
}

/** What the routing blocks around a route add to it. */
export interface Routing {
  isDrawn: boolean;
  path: string;
  /** The folder of the controllers, and the start of the routes' names. */
  module: string;
  name: string;
  controller?: string;
  isShallow?: boolean;
  /** The path and the name without those of the resources around. */
  shallow: { path: string; name: string };
  resource?: Record<'member' | 'collection' | 'new', { path: string; name: string }>;
  /** Within `member` or `collection`, an action's name comes first. */
  isAction?: boolean;
}

export interface Place {
  /** The innermost `class` or `module`, from which constants are looked up. */
  part?: DraftDeclaration;
  self: Draft;
  definee: Definee;
  /** Whether this is the body of a class or module, where a call declares something. */
  inBody: boolean;
  /** Whether this is a block that may run for another object, so that what it defines may go anywhere. */
  isInBlock?: boolean;
  /** Whether this runs as the body of each class that takes the module. */
  isForIncluder?: boolean;
  method?: { declaration: DraftDeclaration; isStatic: boolean };
  group?: Group;
  routing?: Routing;
}

export interface Call {
  node: SyntaxNode;
  name: string;
  at: Span;
  receiverNode: SyntaxNode | undefined;
  receiver: Draft;
  args: readonly SyntaxNode[];
  block: SyntaxNode | undefined;
}

/** Reads a call that means more than it says. Undefined leaves it to be read as an ordinary call too. */
export type Special = (reader: Reader, call: Call) => Draft | undefined;
/** By the names of the methods, with white space between them. */
export type Specials = Record<string, Special>;

const MAIN_OBJECT = (): Draft => builtin(MAIN);
export const ANY_OBJECT = (): Draft => builtin('Object');
/** The types of `self` in a template and in an example. Helpers are added to them. */
export const VIEW = '<view>';
export const EXAMPLE = '<example>';

export const looseDefinee = (): Definee => ({
  paths: [],
  isStatic: false,
  instanceSelf: UNKNOWN,
  staticSelf: UNKNOWN,
});

export const isOnSelf = ({ receiverNode }: Call): boolean => !receiverNode || receiverNode.type === 'self';

export class Reader extends PlacedWalker<Reader, Place> {
  place: Place = {
    self: MAIN_OBJECT(),
    definee: { ...looseDefinee(), paths: [TOP_LEVEL], instanceSelf: MAIN_OBJECT() },
    inBody: false,
  };
  readonly locals = new LocalValues(this.facts);
  /** The first part of each type that the file opens, by path. */
  readonly parts = new Map<string, DraftDeclaration>();
  /** Symbols and strings whose meaning has been recorded, by their offsets. */
  readonly understood = new Set<number>();
  /** Whether the next heredoc is code that the program evaluates. */
  expectsCode = false;
  /** The blocks of routes that `concern` names, and how often one has been applied. */
  readonly routeConcerns = new Map<string, SyntaxNode>();
  concernsApplied = 0;
  private readonly variables = new Map<string, DraftDeclaration>();
  private readonly deferred: (() => void)[] = [];

  /** Runs `finish` as if here, once all that the file defines is known. */
  defer(finish: () => void): void {
    const { facts, place } = this;
    const { owner, scope } = facts;
    this.deferred.push(() => facts.within(owner, scope, () => this.at(place, finish)));
  }

  finish(): void {
    for (const finish of this.deferred) finish();
  }

  local(name: string): DraftDeclaration | undefined {
    return this.facts.declarationOf(this.facts.scope.lookUp(name)?.[0]);
  }

  /** An instance, class or global variable, as far as this file gives it values. */
  variable(name: string, isStatic = this.place.method?.isStatic ?? this.place.inBody): DraftDeclaration {
    const path = name.startsWith('$') ? TOP_LEVEL : (this.place.definee.paths[0] ?? TOP_LEVEL);
    const key = entryKey({ path, isStatic: isStatic && /^@[^@]/.test(name) }, name);
    let variable = this.variables.get(key);
    if (!variable) {
      variable = this.facts.declare(name, 'variable', 0, this.facts.module);
      // Other files may give it others.
      variable.values = [UNKNOWN];
      this.variables.set(key, variable);
    }
    return variable;
  }

  /** Adds to the tables of the definee. */
  share({ paths, isStatic }: Pick<Definee, 'paths' | 'isStatic'>, entry: string, meaning: Draft): void {
    for (const path of paths)
      this.facts.addAlternative(this.facts.module, entryKey({ path, isStatic }, entry), meaning);
  }

  shareDeclaration(key: string, declaration: DraftDeclaration): void {
    if (!this.facts.module.members?.has(key))
      this.facts.addMember(this.facts.module, key, declared(declaration));
  }

  /** Records that a method of any object may be called by this name. */
  mention(name: string, at: Span): void {
    this.facts.use(UseKind.Mention, member(ANY_OBJECT(), name), at, name);
  }
}
