/** Calls and overrides that do not fit a signature. Linking finds them, and a review reports those that are new. */

/** Where a language differs from the plain rule that a call fills each required parameter, and passes no more. */
export interface CallRules {
  /** The paths of the files whose calls nothing checks. */
  unchecked?: RegExp;
  /** Keywords count as one argument, which a function without keyword parameters takes by position. */
  gathersKeywords?: boolean;
  /** An override must take every call that its base takes (`all`), or may leave out parameters (`prefix`). */
  overrides?: 'all' | 'prefix';
  /** In a signature: a type that lets a call leave out its parameter. It may also come as a type argument. */
  omittable?: RegExp;
  /** In the function around a call: it expects that the arguments may be refused. */
  expectsRefusal?: RegExp;
}

export interface Problem {
  /** `twice`: by position and by name. `nameless`: by name, though only its position may be used. */
  is: 'missing' | 'extra' | 'unknown' | 'twice' | 'nameless';
  /** The parameter or keyword. For `extra`, the parameter that can now be passed only by name, if there is one. */
  name: string;
  /** How many arguments are passed by position. */
  given: number;
}

export interface MisfitOf<Callee> extends Problem {
  /** The call's name, or the override's. */
  line: number;
  column: number;
  /** What is called, or overridden. */
  callee: Callee;
  isOverride?: true;
  /** The language may allow it, or something may stand between the call and the signature. */
  isTolerated?: true;
  /** The link is uncertain only because the arguments suit no overload. */
  isRefused?: true;
}
