/** Imports and calls whose target does not exist. Linking finds suspects, and a question clears those that have an excuse. */

export type HoleKind = 'module' | 'export' | 'member';

/** What can be told in one language. Without these rules, nothing can. */
export interface HoleRules {
  /** The specifiers that surely are holes when they lead to no file. */
  modules?: RegExp;
  /** Whether a name that a module or a package lacks is one. `bare`: so is a call of a name that nothing binds. */
  exports?: 'qualified' | 'bare';
  /** With this, a call of a member that a class lacks is one, unless every object has that member. */
  members?: { universal: RegExp };
  /** Text by which a module, or a class, can come to have names that it does not declare. */
  openModule?: RegExp;
  openClass?: RegExp;
  /** A module's text without what plainly cannot give it this name, though `openModule` matches it. */
  withoutHookFor?: (text: string, name: string) => string;
}

export interface Suspect {
  kind: HoleKind;
  /** The specifier, or the name that is lacking. */
  name: string;
  /** What lacks it: the node of a module or of a class, or the absolute path of a package's folder. */
  in?: number | string;
  /** An import has no place in the facts, so it is known by its specifier. */
  at: [line: number, column: number] | string;
}
