/**
 * Names whose receiver, extension or call is not written out. Such a name is a `member` term that has `at`, a set of
 * `Sought` flags. Its first argument is a `first` term that lists the scopes around it, nearest first; any others are
 * type arguments. A scope is one of:
 *
 * - a value, which is an implicit receiver;
 * - a type, for what needs no instance of it;
 * - `all` of some packages, types or values, whose members are imported;
 * - `written` around what this very name is bound to there, by a local or by an import.
 */
export const Sought = {
  /** It has no receiver, and `of` is unknown. */
  Bare: 1 << 0,
  /** The term is the value that the name gives: a getter's result, or a singleton's one instance. */
  Value: 1 << 1,
  /** Syntax stands for the name, so nothing is guessed when the receiver's type is unknown. */
  Operator: 1 << 2,
  /** The receiver is not null here. */
  Present: 1 << 3,
  /** Functions are named without being called, and a type stands for its instances. */
  Reference: 1 << 4,
  /** Values and functions are one name space, in which the nearest scope wins whatever the arguments. */
  Uniform: 1 << 5,
} as const;

/** Names of such terms that ask about `of`, and look nothing up. */
export const Asked = {
  /** `of` itself, as the thing that is called. */
  Itself: '',
  /** The variables and singletons that the call `of` reads to find what it runs. */
  Through: '<through>',
  /** The receiver of a lambda that is passed as `of`, an `expected` term. If it has none, `args[0]` or nothing. */
  Receiver: '<receiver>',
  /** Parameter `at` of such a lambda. If it takes none, the name still means `args[0]`. */
  Parameter: '<parameter>',
  /** `of`, which is known to be of the type `args[0]` too. */
  Narrowed: '<narrowed>',
} as const;

/** The member of a type that is the singleton whose members can be named through the type. */
export const COMPANION = ':<companion>';
/** The member of a package or a type that lists the values whose members it offers as its own. */
export const EXPORTED = ':<exported>';
/** The name of the type that holds a file's top-level members, when the file's own name decides it. */
export const FACADE = '<file>';
/** The key under which a scope lists the classes that give `name` to the values which their constructors take. */
export const wrapperKey = (name: string): string => `~${name}`;
/** The `signature` of a class whose name stands for its one instance. */
export const SINGLETON = 'singleton';
/** The `signature` of an extension's receiver that may be null. */
export const NULLABLE = '?';

/** Described types whose members are the functions and extensions that need no import. */
export const Prelude = {
  Functions: '#functions',
  Extensions: '#extensions',
  Properties: '#properties',
} as const;
