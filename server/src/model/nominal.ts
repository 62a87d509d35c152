/** Languages in which every expression has a declared type, and types are related only by what they declare. */

/** Whether a value of one type can stand for another. `Maybe` is for what cannot be told. */
export const Conversion = { No: 0, Maybe: 1, Yes: 2, Exact: 3 } as const;
export type Conversion = (typeof Conversion)[keyof typeof Conversion];

export interface Nominal {
  /**
   * Types from outside the workspace, one a string, each as far as calls need it:
   *
   *     final string: IEnumerable<char> { int Length; string Trim(); static string Join(string, object...) }
   *     List<T>: IList<T> { <R> List<R> ConvertAll((T)->R); Self Reverse(int?); T [](int) }
   *     Func<in A, out R> = (A)->R
   *
   * `_` is an unknown type and `Self` the receiver's; `?` marks an optional parameter, and `*` names any other
   * member. A type that is described must be listed among the bases of every described type that converts to it.
   * Nothing else converts to a `final` one.
   */
  library: readonly string[];
  /** The type that everything converts to, and whose members everything has. */
  top: string;
  /** The type of a call that gives no value. */
  void: string;
  /** Conversions between outside types that `library` does not show, as between numbers. */
  converts?(from: string, to: string): Conversion | undefined;
  /**
   * Whether a conversion wraps or unwraps a primitive. With this, overloads are tried in rounds: without such
   * conversions, with them, and last with the items of a rest parameter.
   */
  boxes?(from: string, to: string): boolean;
  /** The type that stands for a primitive as a type argument. */
  boxOf?(primitive: string): string | undefined;
  /** Whether an outside base may call methods that are not marked as overrides. Without this, any may. */
  callsBack?(name: string): boolean;
  /** Whether the lambdas that an outside function of this name takes are known to have no receiver. */
  takesPlainFunctions?(name: string): boolean;
  /** Whether a type's bases are searched in the order listed, classes or not, and any of them can implement another. */
  linearises?: boolean;
  /** Whether an overload that accepts the arguments wins over all that its type's bases declare. */
  nearestWins?: boolean;
  /** Whether a type argument can be inferred from where the result goes, so that no argument need tell it. */
  infersFromResult?: boolean;
  /** Whether a function can stand for an interface that has one method without a body. */
  singleMethodInterfaces?: boolean;
  /** Types that derive from `base` cannot be null, and `OPTIONAL` wraps them in the type `wrapper`. */
  valueTypes?: {
    base: string;
    wrapper?: string;
    /** The bound that all other types meet. */
    opposite?: string;
    /** The base of those that can be neither a type argument nor turned into the top type. */
    unboxed?: string;
  };
}

// After the name of a built-in type may stand other names for its first members, each after a space, as in a tuple.

/** The built-in type that stands for its argument or null. */
export const OPTIONAL = '?';
/** Built-in types of functions: the result, then the parameters. The second takes its first as a receiver. */
export const [FUNCTION, FUNCTION_WITH_RECEIVER] = ['()', '.()'];

/** Keys of members that have no name. */
export const Key = {
  /** What `of[…]` runs. */
  Index: '[]',
  /** Functions that convert their one parameter to their result wherever that is needed. */
  Conversion: '<conversion>',
  /** Likewise, where a cast asks for it. */
  Cast: '<cast>',
  /** Had by no type. Looked up in one part of a type, it gives the other parts. */
  OtherParts: '<parts>',
  /** As a global: a namespace that is not known, so that its members are guessed by their names. */
  Anywhere: '<anywhere>',
  /** A module's namespaces and types whose members every file of its project sees. */
  Opened: '<opened>',
} as const;

/** The key of a member that implements a base's and cannot be named itself. Its `conforms` is that base. */
export const hiddenKey = (key: string): string => `!${key}`;

/** The `signature` of a type whose parts may be in several files. */
export const PARTIAL = 'partial';
/** Starts the `signature` of a member that says that it overrides. */
export const OVERRIDE = 'override';

/**
 * The `name` of a `chosen` term labels its arguments, with commas between them. A label is empty, a parameter's
 * name, or one of these. Before a space may stand a mode, as in `out x`, which must be that parameter's `signature`.
 */
export const Label = {
  /** It goes to the last parameter. */
  Trailing: '>',
  /** It is the whole of a rest parameter. */
  Spread: '*',
  /** Alone: the function is not called but passed, and the one argument is the type that it is passed as. */
  Reference: '&',
  /** Alone: the callee is a value, which is converted, or cast, to the type that is the one argument. */
  Converted: '=',
  Cast: '==',
} as const;

/** What one file's build has in it. Paths are absolute. */
export interface Sight {
  /** Whether the other file is built together with this one. */
  holds(other: string): boolean;
  /** Whether it is that, or in something that this one's build depends on. */
  sees(other: string): boolean;
  /** The namespaces and types that the build opens in all its files. */
  opens: readonly string[];
}
