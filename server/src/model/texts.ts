/** Templates and configuration files. They are not source, but may name code. */

/** The key of a name that ends a path, as in `jobs.nightly` or `app:main`. */
export const qualifiedKey = (name: string): string => `.${name}`;
/** The key of a name that a string calls, as generated code does. */
export const callKey = (name: string): string => `${name}(`;
/** The key of a member that a template in a string reads. */
export const fieldKey = (name: string): string => `{${name}`;
/** Starts a dotted path whose module is computed. */
export const ANY_MODULE = '$';

export interface TextWords {
  /** The first mention of a word or of a `qualifiedKey`, as `path:line`, in a file that the language does not read itself. */
  placeOf(word: string, languageId: string): string | undefined;
  /** The workspace paths of the files that were too large or too many to read. */
  readonly unread: readonly string[];
}

/** The files of one root, which are listed only when they are asked for. It is replaced whenever one may have changed. */
export class TextListing {
  readonly #list: () => string[];

  constructor(list: () => string[]) {
    this.#list = list;
  }

  /** Absolute. */
  paths(): string[] {
    return this.#list();
  }
}
