/** Imports as they are written. Unlike `FileFacts.imports`, they hold none of the modules that a reader only tries. */

/** When an import takes effect: as its file loads, once some function runs, or only for the type checker. */
export const Timing = { Start: 0, Later: 1, Never: 2 } as const;
export type Timing = (typeof Timing)[keyof typeof Timing];

/**
 * `at` indexes `FileFacts.imports`. `names` are taken from the module, and may be submodules of it.
 * They are type keys where the compiler drops the import if all of them turn out to be types alone.
 */
export type WrittenLoad = [at: number, line: number, timing: Timing, ...names: string[]];

/** Why an import has no one target: it leads to no file, or its file is a guess. */
export const Lost = { Missing: -1, Guessed: -2 } as const;

/** `to` is a module's node, a `Lost`, or the absolute path of a package that is only a folder. */
export type LinkedLoad = [to: number | string, line: number, timing: Timing];

/** What one file's imports lead to in the workspace. */
export interface FileLoads {
  /** By workspace path. */
  files: { path: string; line: number; timing: Timing }[];
  /** By absolute path. */
  folders: { path: string; line: number }[];
  missing: number;
  guessed: number;
  /** The known starts of names that are worked out at run time, and may be imported. */
  computed: string[];
}
