/** What a language says of its servers. All paths here are absolute, unless they are called workspace paths. */
import type { SymbolKind } from './answer';

/** Where programs may be looked for. In a pattern, `*` stands for any part of one name. */
export interface Places {
  readonly path: readonly string[];
  /** The workspace's roots, or none without trust. */
  readonly projects: readonly string[];
  /** The folders that hold editors' extensions, and those that hold what extensions have downloaded. */
  readonly extensions: readonly string[];
  readonly extensionStorage: readonly string[];
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Folder by folder, the highest version first. Without trust, none that leads into the workspace. */
  files(folders: readonly string[], pattern: string): string[];
  /** Likewise, those that can be run. The pattern leaves out `.exe`. */
  programs(folders: readonly string[], pattern: string): string[];
  /** The program in this file, with a version that changes when the file does. */
  programAt(file: string | undefined): Program | undefined;
}

export interface Program {
  command: string;
  args: string[];
  env?: Record<string, string>;
  /** For people, where it can be told without starting the program. */
  version?: string;
  /** Cached answers expire when this or the version changes. */
  identity?: string;
}

export interface ServerSetUp {
  args?: string[];
  env?: Record<string, string>;
  initializationOptions?: unknown;
  /** What to answer to `workspace/configuration`, by section. */
  configuration?: Record<string, unknown>;
  /** What the client declares, besides the basics. */
  capabilities?: Record<string, unknown>;
}

export interface RunContext {
  places: Places;
  roots: readonly string[];
  /** The language's source files. */
  sources: readonly string[];
  /** An empty folder that is removed after the run. */
  scratch: string;
}

interface ServerNews {
  /** While it is loading, a server is not asked, and its replies are dropped. */
  loading?: boolean;
  /** Why it could not load all of the project; empty once it could. */
  complaint?: string;
  /** Lines, from 0, of the file that it is asked about which it does not compile, and can only guess at. */
  inactive?: { uri: string; lines: [first: number, last: number][] };
}

export interface ServerSpec {
  name: string;
  /** What to tell a user who lacks it. */
  install: string;
  /** The base names by which a user's own command is known to be this server. */
  program?: RegExp;
  /** Set when a project's files can make it run any program, and nothing turns that off. */
  needsTrust?: true;
  /** Undefined when it is not there. Starts nothing. */
  locate(places: Places): Program | undefined;
  /** How to keep one run offline, and away from the project's code. */
  setUp?(context: RunContext): ServerSetUp;
  /** The part of what it calls its version that holds the number. */
  versionIn?(stated: string): string;
  /** Set when it answers before it has loaded, and `hear` tells when it has. */
  startsLoading?: true;
  /** How long it gets, once the first file is open, to say that it is loading. */
  graceMs?: number;
  hear?(method: string, params: unknown): ServerNews | undefined;
  /** Set when it answers with an error where others answer with nothing, so that errors are no sign of a fault. */
  errsWhenUnsure?: true;
  /** False when, started with `args`, it has to guess how the file is built. Its choice of a variant is then not certain. */
  knowsBuild?(file: string, args: readonly string[]): boolean;
  /** A request to use in place of `textDocument/definition`, and its reply's locations; undefined to use that after all. */
  definitions?: { method: string; locations(reply: unknown): unknown };
  /** For a server that names only the class at a class's name: where in the line it names the constructor. From 0. */
  constructorColumn?(line: string, nameColumn: number): number | undefined;
  /**
   * Set when it may name only the first member of a union, and names what a variable holds besides the variable.
   * Other servers are believed when they name a function by another name, as through an alias.
   */
  followsValues?: true;
  /**
   * How it learns of a changed file in time: by being sent it as `opened`, or from `disk` when the file that it is
   * asked about is opened. Without this, it is started anew.
   */
  seesChanges?: 'opened' | 'disk';
}

/** Files that are compiled together see each other without imports. */
export interface CompilationUnits {
  of(file: string): string;
  /** The units that it can use, whether or not a file imports them. */
  usedBy?(unit: string): readonly string[];
}

export interface Definition {
  kind: SymbolKind;
  /** A workspace path. */
  path: string;
  line: number;
}

export interface LanguageServers {
  /** The best first. */
  candidates: readonly ServerSpec[];
  /** Whether one of them comes with Callscope. */
  bundled?: boolean;
  /** Files that servers read and that are not manifests, relative to a root. Answers expire with them. */
  settingsFiles?(root: string): readonly string[];
  units?(sources: readonly string[]): CompilationUnits;
  /**
   * Whether another build could have `other` in place of `named`, its namesake in the same folder. If not, it is
   * an overload, or unrelated. `textOf` takes a workspace path.
   */
  isVariant?(named: Definition, other: Definition, textOf: (path: string) => string): boolean;
}
