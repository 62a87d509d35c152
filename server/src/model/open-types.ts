/**
 * Types that any file may open again, and mix other types into. Each opening is a **part**: a class or namespace
 * symbol whose `signature` is the type's full path. Parts share what they add under the keys below, as members of
 * their module, so that a lookup reads only the files that have the answer.
 */

export interface OpenTypes {
  /** Of the files that open the type at `path`, the one whose part stands for it. */
  homeAmong(files: readonly string[], path: string): string | undefined;
  /** Whether the file's part only alters a type from outside the workspace. `imports` are the file's own. */
  isPatch(file: string, path: string, imports: readonly string[]): boolean;
  /** The types that every object derives from. */
  roots: readonly string[];
  /** The member of a class that instantiates it, unless the class has its own. */
  creator: string;
  /** The method that answers for those which an object lacks. */
  fallback: string;
  /** Well-known outside types. They stay outside when a file reopens them, and hide none but common methods. */
  familiar: ReadonlySet<string>;
  /** Outside classes whose descendants answer a call on the class with the method of an instance. */
  forwarding: ReadonlySet<string>;
}

export const PATH_SEPARATOR = '::';
/** The path of what lies outside any type. As a built-in type, `MAIN` is the receiver there. */
export const TOP_LEVEL = '';
export const MAIN = '<main>';

export const pathBelow = (path: string, name: string): string => (path ? path + PATH_SEPARATOR + name : name);

export const pathAround = (path: string): string =>
  path.slice(0, Math.max(0, path.lastIndexOf(PATH_SEPARATOR)));

/** A constant, or any part of a type. */
export const constantKey = (path: string): string => `:${path}`;
/** A part that gives its type a base or a method, as opposed to one that only holds other types. */
export const substanceKey = (path: string): string => `{${path}`;
/** Says that the path leads on to something, although no file may open it. */
export const passageKey = (path: string): string => `>${path}`;

/** As a member of a part: the constant that the name means in the part's text. */
export const lexicalKey = (name: string): string => `^${name}`;
/** As a member of a part: its type. */
export const WHOLE_TYPE = ':';

/** The methods of a type's instances, or those of the type itself. */
export interface Table {
  path: string;
  isStatic: boolean;
}

export const entryKey = ({ path, isStatic }: Table, name: string): string =>
  `${path}${isStatic ? '.' : '#'}${name}`;

/** The entries of a table that are no methods. Mixins are listed in the order in which they are added. */
export const Entry = {
  Base: ' base',
  /** Mixins that are searched before the table, and those that are searched after it. */
  Before: ' before',
  After: ' after',
  /** What a mixin adds to the static table of each type that takes it. */
  PassedOn: ' passed on',
  /** The program keeps track of the type's descendants, and so may use one that nothing names. */
  Tracked: ' tracked',
  /** The program picks among the types inside it by computed names. */
  Searched: ' searched',
} as const;
