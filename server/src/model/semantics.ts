import type { Nominal } from './nominal';
import type { ClassOutline, ImpliedRoute } from './crossings';
import type { OpenTypes } from './open-types';

/** What a method's result takes from the call: an argument, what an argument returns, or a written type argument. */
export type CallYield = { from: 'argument' | 'result' | 'written'; at: number } | { elementOf: Yield };

/** What a built-in generic type gives: one of its type arguments, itself, or another built-in type. */
export type Yield = number | 'same' | { type: string; args: Yield[] } | CallYield;

export interface BuiltinMethod {
  returns?: Yield;
  /** The parameters of the function that it takes as argument `callbackAt`, or as its first. */
  callback?: Yield[];
  callbackAt?: number;
}

export interface Container {
  element?: Yield;
  index?: Yield;
  awaited?: Yield;
  entered?: Yield;
  /** Any member that is not in `methods`. */
  member?: Yield;
  /** What has the members that are not in `methods`, as a smart pointer's target does. */
  through?: Yield;
  /** It is an interface, so a value known by it may be of any type. */
  isBound?: boolean;
  /** It has many methods that are neither in `methods` nor among the common ones. */
  hasMore?: boolean;
  methods?: Readonly<Record<string, BuiltinMethod>>;
}

/** How a built-in type of types reads its arguments. */
export type TypeOperator =
  /** The same members as its first argument. */
  | 'first' /** Some of the members of its first argument. */
  | 'some'
  | 'union'
  | 'unknown'
  | 'nothing'
  | 'awaited'
  | 'returned'
  | 'constructed'
  | 'classOf'
  | 'function'
  /** Its first argument, through which the object cannot, or can, be changed. */
  | 'readonly'
  | 'writable';

/** How well an argument suits a parameter, best first. `Constructed` is by a conversion that a class declares. */
export const Fit = { Exact: 0, Promoted: 1, Converted: 2, Constructed: 3, Never: 4 } as const;
/** The best and the worst that a fit may turn out to be. */
export type FitRange = readonly [best: number, worst: number];

/** How arguments choose among overloads. */
export interface Overloading {
  /** Both are names of built-in types, or `class` or `enum` for one of the workspace's. */
  fit(argument: string, parameter: string): FitRange;
  /** The built-in type that points at its argument, and suits only a pointer to the same type or to a base. */
  pointer: string;
}

/** See `link/packages.ts`. */
export interface Packages {
  /** Whether code in any package sees what is declared outside all packages. */
  nested: boolean;
  /** Of several files that declare one type, those that the file `from` is built with. Paths are absolute. */
  nearest?(from: string, files: readonly string[]): readonly string[];
  /** Classes that are named after their files. Facts hold no path, so each file lists its own under `key`. */
  facades?: { key: string; mayBeNamed(key: string): boolean; keyOf(absolutePath: string): string };
}

/** `through`: the method whose result has the members that its receiver lacks. */
type Protocol = 'call' | 'enter' | 'index' | 'iterate' | 'await' | 'describe' | 'through';

/** The rules in which languages differ once their syntax is read. The linker knows nothing else of them. */
export interface Semantics {
  /** Names that mean something without an import. */
  builtins: ReadonlySet<string>;
  /** Built-in objects on which programs keep their own values. */
  openGlobals: ReadonlySet<string>;
  /** Built-in types whose members are never the workspace's own. */
  containers: ReadonlyMap<string, Container>;
  typeOperators: ReadonlyMap<string, TypeOperator>;
  /** Outside base classes that call no method of their subclasses by an ordinary name. */
  inertBases: ReadonlySet<string>;
  /** Method names so common on built-in values that a guess by such a name is rarely right. */
  commonMethods: ReadonlySet<string>;
  /** Methods of built-in containers that put their argument in, and that take something out. */
  storingMethods: ReadonlySet<string>;
  fetchingMethods: ReadonlySet<string>;
  /** Methods of functions: those that call it, and those that return it. */
  invokingMethods: ReadonlySet<string>;
  bindingMethods: ReadonlySet<string>;
  /** The members that run when a class is instantiated. */
  constructors: readonly string[];
  /** Whether calling a class instantiates it, and its static and instance members are one set. */
  classesAreValues: boolean;
  /** The methods behind syntax, where the language has them. */
  protocol: Partial<Record<Protocol, readonly string[]>>;
  /** The built-in types of what async functions return, and of fixed-length lists. */
  promise: string;
  tuple: string;
  /** Names of outside functions that probably narrow their argument's type. */
  guardName: RegExp;
  /** Whether a star import also binds names in the importing file. */
  starsBindLocally: boolean;
  passesThroughStar(name: string): boolean;
  /** Whether a module at this path declares its importable names public without listing them. */
  publishesByDefault(path: string): boolean;
  /**
   * Whose shared names and extensions a file sees without naming their file: those of its `folder`, those of the
   * whole `workspace`, or those of the files that it `includes`, directly or not. See `FileFacts.shares`.
   */
  sharing?: 'folder' | 'workspace' | 'includes';
  /** With `workspace` sharing: names are found by their packages' paths, and what is not found is from outside. */
  packages?: Packages;
  /** Whether the language calls the files of a folder a package, though a manifest covers many. */
  foldersArePackages?: boolean;
  /** False when two files are never built together, so that the first cannot mean what the second shares. */
  sees?(absolutePath: string, otherAbsolutePath: string): boolean;
  /** Whether a method is overridden only if it, or one that it overrides, has `Trait.Virtual`. */
  marksVirtual?: boolean;
  overloading?: Overloading;
  /** Every expression has a declared type, which chooses among members and overloads. See `link/nominal/`. */
  nominal?: Nominal;
  /**
   * Chooses among files that share one name: false when the conditions for building the two exclude each other.
   * A file's condition is its module's `signature`.
   */
  buildsWith?(
    file: { path: string; condition?: string },
    other: { path: string; condition?: string },
  ): boolean;
  /** Whether the files of a package are one unit, in which any may name any other, so that cycles are no fault. */
  packageIsUnit?: boolean;
  /** Whether only code in the same folder can use a member of this name, so that no guess leaves the folder. */
  isFolderName?(name: string): boolean;
  /** Whether names that differ only in case are one. Readers then write keys and members' names in lower case. */
  ignoresCase?: boolean;
  /** Whether an object from outside may call methods of its arguments that no interface declares. */
  callsUndeclared?: boolean;
  /** Whether the shallowest inherited member wins, whichever base it comes through. */
  inheritsByDepth?: boolean;
  /** Whether a call of a type converts its argument to that type, and runs nothing. */
  callingTypeConverts?: boolean;
  /**
   * Types have no subtypes. Their methods come from extensions, a type parameter has just those of its bounds, and
   * type arguments are inferred from a call's arguments. In `containers`, `ANY_TYPE` has the methods that any value
   * may have, and a type's `staticKey` its functions.
   */
  closedTypes?: boolean;
  /** Whether a generic function's type arguments are inferred from a call's arguments. `closedTypes` implies it. */
  infersTypeArguments?: boolean;
  /** Modules, namespaces and unnamed objects are scopes, whose bases are glob imports. See `link/scopes.ts`. */
  tieredScopes?: boolean;
  /** Any file may open a type again, and mix others into it. See `model/open-types.ts`. */
  openTypes?: OpenTypes;
  /** Files load each other into one space of names, and a file can be run by its path. See `model/loading.ts`. */
  loadsScripts?: boolean;
  /** What a framework puts before the routes that the file at this workspace path declares. */
  routePrefix?(path: string): string | undefined;
  /** The routes that a file may serve by its place alone. One without a handler is dropped. */
  routesOfFile?(path: string): readonly ImpliedRoute[];
  /** The path at which the file is served as a page, where its place says so. */
  pathOfPage?(path: string): string | undefined;
  /** The routes that a class serves, below the path of a route that has this `style`. */
  routesOfClass?(style: string, outline: ClassOutline): readonly ImpliedRoute[];
}

/** The members of a scope that hold what it shows to the rest of its package and to everyone, and the scope around it. */
export const Tier = { Package: '#package', Public: '#public', Outer: ':#outer' } as const;

/** With `closedTypes`, the name of an extension that only lists an interface's keys, so that other keys need no search. */
export const ANY_INTERFACE = '#interface';
/** Likewise, for the keys that conformances to the interface called `name` have. */
export const implementationsName = (name: string): string => `#impl ${name}`;
