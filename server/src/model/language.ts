import type { ImportStyle } from './facts';
import type { Sight } from './nominal';
import type { HoleRules } from './holes';
import type { CallRules } from './misfits';
import type { Framework } from './rules';
import type { TestRunner } from './runners';
import type { Semantics } from './semantics';
import type { LanguageServers } from './servers';

/** Everything but syntax that Callscope knows of a language. All paths here are absolute, with `/`. */
export interface Language {
  id: string;
  label: string;
  /**
   * Languages of one family use each other's definitions. They share their names, and one project that holds all
   * their files, which the first of them opens.
   */
  family?: string;
  /** File extension, with its dot, to the grammar that reads it and the id that editors give it. */
  extensions: Readonly<Record<string, { grammar: string; editorId: string }>>;
  /** What a shebang may run, without `env` or a folder, as in `node --flag`; and the extension that it stands for. */
  interpreters: readonly { command: RegExp; extension: string }[];
  /** Source files that are known by a whole name without a dot, each with the extension that it stands for. */
  fileNames?: ReadonlyMap<string, string>;
  /** Whether a file of this base name can change how modules resolve, or what an entry point is. */
  isManifest(fileName: string): boolean;
  /** Folder names that never hold the project's own source, such as installed dependencies. */
  dependencyFolders: readonly string[];
  /** A folder that holds one of these names is an installed environment, whatever it is called. `a/b` counts only in a folder named `a`. */
  environmentMarkers?: readonly string[];
  /** A folder that holds one of these files is source, even when it is named like build output. */
  packageMarkers?: readonly string[];
  /** The base names of files that are loaded, without an import, before the files in their folder and below it. */
  loadedFirst?: RegExp;
  /** The base names of files that are neither source nor manifests, and that change how tests run. */
  configuresTests?: RegExp;
  /** Called again whenever a manifest changes or a file comes or goes, so a project may cache freely. */
  openProject(host: ProjectHost): Project;
  semantics: Semantics;
  servers?: LanguageServers;
  frameworks?: readonly Framework[];
  /**
   * For a weak grammar or mostly dynamic calls: why uses may be missed, as a clause such as `most Ruby calls are
   * chosen at run time`. Its dead code is then never `certain`, and answers about it carry a doubt.
   */
  caveat?: string;
  holes?: HoleRules;
  calls?: CallRules;
  /** Where several could run a file, the first that claims it does. */
  runners?: readonly TestRunner[];
}

export const familyOf = ({ id, family }: Language): string => family ?? id;

export interface ProjectHost {
  roots: readonly string[];
  /** The source files of this language's family. */
  sources: ReadonlySet<string>;
  /** This language's manifests. */
  manifests: ReadonlySet<string>;
  /** Any file's text, or undefined. The project is reopened when a file that it asked for changes. */
  readText(path: string): string | undefined;
  /** Reports a manifest that could not be understood. It shows as a doubt in answers. */
  reportProblem(path: string, message: string): void;
}

export type ModuleTarget =
  /** `sure` is false when the choice was a guess among several; calls through it are then uncertain. */
  | { is: 'file'; path: string; sure: boolean }
  /** A package that is only a folder. `sure` is false for a guess. */
  | { is: 'folder'; path: string; sure?: boolean }
  /** A built-in module, an installed package, or a file that is not source. */
  | { is: 'outside' }
  /** It should be in the workspace, and is not. */
  | { is: 'missing' };

export type { ImportStyle };

export interface FileRole {
  test: boolean;
  /** Generated, vendored or declaration-only: never reported as dead. */
  generated: boolean;
  /** `application`: nothing outside the workspace imports this file. */
  kind: 'library' | 'application';
  /** In a library, a module that is private by convention, whatever its names. */
  privateModule: boolean;
  /** A kind of file in its project that can use it and is not read, as in `.vue files`. */
  unreadUsers?: string;
  /** The folder of its package, from the root, unless that is the root. The indexer sets it from `Project.packageOf`. */
  packageFolder?: string;
  /** The frameworks that its package's manifests switch on, with commas between them. The indexer sets it. */
  frameworks?: string;
  /** Differs whenever `Project.sightOf` may answer differently for it, or for a file that it sees. */
  sight?: number;
  /** The build imports its exports into the files that use their names. */
  autoImported?: boolean;
  /** Its code stands inside markup, which the language's servers cannot read. */
  embedded?: boolean;
}

export interface EntryPoint {
  file: string;
  /** A dotted path from the module to one symbol. Without it: all that the module declares public. */
  name?: string;
  /**
   * Completes "It is …", as in `the console script "serve" of pyproject.toml`. The overview tells programs from API by
   * its wording: see `analysis/structure/entry-points.ts`.
   */
  reason: string;
  /** It is one only for those who import the code, and so is none where the settings say `application`. */
  isApi?: boolean;
}

export interface Package {
  folder: string;
  /** Its own name and all that it depends on, for development too, or through the packages around it. */
  dependencies: Iterable<string>;
}

export interface Project {
  resolve(fromFile: string, specifier: string, style: ImportStyle): ModuleTarget;
  /** The module that `name` means as an attribute of a package, given as its file or its folder. */
  submodule?(packagePath: string, name: string): ModuleTarget | undefined;
  roleOf(file: string): FileRole;
  entryPoints(): EntryPoint[];
  /** Without it, a file sees the names that any other shares. */
  sightOf?(file: string): Sight | undefined;
  /** The nearest package around a file, which decides its frameworks. It is asked once for each folder. */
  packageOf?(file: string): Package | undefined;
}
