/** What frameworks run without naming it, as data. Built-in rules and those of `callscope.json` have one format. */

/**
 * Name patterns, as a list or with white space between them. `*` stands for any part of one name, and `**` for any
 * names. `::`, `\` and `/` count as dots. A pattern fits the end of a dotted name, so `Get`, `common.Get` and
 * `@acme/**.Get` all fit the `Get` that is imported from `@acme/common`.
 */
export type Names = string | readonly string[];

/** Globs that fit the end of a path: `commands/*.py` fits in any folder. A leading `/` ties one to the file's package. */
export type Globs = string | readonly string[];

export const RULE_KINDS = ['class', 'function', 'method', 'property'] as const;

/** All that is given must hold. */
export interface Match {
  /** It has such a decorator, annotation or attribute; or one that is itself so annotated, or derived from one. */
  annotated?: Names;
  /** It is a class that extends or implements such a type, directly or not, from the workspace or from outside. */
  extends?: Names;
  /** Its own name. */
  named?: Names;
  files?: Globs;
  /** `class` is any type. `method` is any callable member of one, `property` a getter, and `function` any other. */
  kind?: (typeof RULE_KINDS)[number];
  /** Its module exports it under such a name. `default` is the default export, and `*` any export. */
  exported?: Names;
  /** Whether it is not private. */
  public?: boolean;
  /** The symbol directly around it: for a method, its class, or a class that inherits the method. */
  within?: Match;
  /** One of the types of the workspace that it derives from. */
  base?: Match;
  /** Whether it is a class with a base from outside the workspace. */
  outsideBase?: boolean;
  /** It declares a member of such a name. */
  has?: Names;
  /** A string in such a source file spells its dotted path, as in `shop.middleware.Timing`. */
  spelledIn?: Globs;
}

export const RULE_EFFECTS = ['entry', 'hook', 'possible', 'inert'] as const;

export interface Rule extends Match {
  /**
   * `entry`: it is in use, and so is the class around it. Its own members are not, unless other rules say so.
   * `hook`: it is in use whenever the symbol around it is.
   * `possible`: it may be in use, so it is never `certain` dead code.
   * `inert`: the annotation runs nothing; or the outside base calls no method but those that other rules name.
   */
  is: (typeof RULE_EFFECTS)[number];
  /** Completes "It is …", as in `a route handler`. An `inert` rule needs none. */
  reason?: string;
}

/** With neither `packages` nor `imports`, its rules always apply. */
export interface Framework {
  name: string;
  /** On in a package that is, or depends on, one of these, as `Project.packageOf` spells them. `*` is any text. */
  packages?: Names;
  /** On in a package where some file imports one of these modules, or something below one. */
  imports?: Names;
  rules: readonly Rule[];
}
