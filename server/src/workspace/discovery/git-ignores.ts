import os from 'node:os';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { childPath, pathBelow } from '../paths';
import { enclosingRepository } from '../roots';
import { gitFolderOf } from '../worktrees';
import type { TrackedFiles } from './tracked-files';

export const IGNORE_FILE = '.gitignore';

interface Layer {
  /** The real path of the folder that the rules are relative to, with a closing `/`. */
  base: string;
  rules: Ignore;
}

/** What git keeps outside the folders that are listed. */
export interface GitReader {
  /** Gives a small file's text, or nothing. */
  read: (file: string) => string;
  trackedIn: (repository: string) => TrackedFiles;
}

interface Repository {
  ignoreCase: boolean;
  tracked?: TrackedFiles;
}

/** The last value of a `[core]` key, given in lower case. */
function coreValue(configurations: readonly string[], key: string): string | undefined {
  let value: string | undefined;
  for (const text of configurations) {
    let inCore = false;
    for (const line of text.split('\n')) {
      const section = /^\s*\[([^\]]*)\]/.exec(line)?.[1];
      if (section !== undefined) inCore = section.trim().toLowerCase() === 'core';
      const entry = /^\s*(?:\[[^\]]*\]\s*)?([\w-]+)\s*=\s*(?:"([^"]*)"|([^#;]*))/.exec(line);
      if (inCore && entry?.[1]?.toLowerCase() === key) {
        value = (entry[2] ?? entry[3]?.trim())?.replaceAll('\\\\', '\\');
      }
    }
  }
  return value;
}

/** The ignore rules in force in one folder. All paths are real paths. */
export class GitIgnores {
  static readonly none = new GitIgnores([], { ignoreCase: false }, false);

  private constructor(
    /** The strongest first. */
    private readonly layers: readonly Layer[],
    private readonly repository: Repository,
    /** Whether the project has a `.gitignore` here or above, and so says what it generates. */
    readonly declared: boolean,
    /** Inside an ignored folder, where no rule lets anything back in. */
    private readonly onlyTracked = false,
  ) {}

  /** The rules that a repository starts with: `info/exclude`, and the user's own excludes file. */
  static ofRepository(folder: string, { read, trackedIn }: GitReader): GitIgnores {
    const { common } = gitFolderOf(folder);
    const { XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL } = process.env;
    const home = os.homedir();
    const userFolder = XDG_CONFIG_HOME ? path.join(XDG_CONFIG_HOME, 'git') : path.join(home, '.config/git');
    const userFiles = GIT_CONFIG_GLOBAL
      ? [GIT_CONFIG_GLOBAL]
      : [path.join(userFolder, 'config'), path.join(home, '.gitconfig')];
    const configurations = [...userFiles, path.join(common, 'config')].map(read);
    const excludes = coreValue(configurations, 'excludesfile')?.replace(/^~(?=\/)/, () => home);
    const ignoreCase = /^(true|yes|on|1)$/i.test(coreValue(configurations, 'ignorecase') ?? '');
    return new GitIgnores([], { ignoreCase, tracked: trackedIn(folder) }, false)
      .with(folder, read(path.resolve(folder, excludes ?? path.join(userFolder, 'ignore'))), false)
      .with(folder, read(path.join(common, 'info/exclude')), false);
  }

  /** The rules that reach a root from the repository around it. */
  static above(root: string, git: GitReader): GitIgnores {
    const repository = enclosingRepository(root);
    if (repository === undefined || repository === root) return GitIgnores.none;
    let rules = GitIgnores.ofRepository(repository, git);
    let folder = repository;
    for (const name of pathBelow(repository, root)?.split('/') ?? []) {
      rules = rules.with(folder, git.read(childPath(folder, IGNORE_FILE)));
      folder = childPath(folder, name);
      // The repository does not hold this root, so it has no say in it.
      if (rules.ignores(`${folder}/`)) return GitIgnores.none;
      rules = rules.entering(folder);
    }
    return rules.admitting(root);
  }

  with(folder: string, text: string, declares = true): GitIgnores {
    if (text === '') return this;
    const layer = { base: childPath(folder, ''), rules: this.noRules().add(text) };
    return new GitIgnores(
      [layer, ...this.layers],
      this.repository,
      this.declared || declares,
      this.onlyTracked,
    );
  }

  /** A folder's path ends with `/`. No rule hides a tracked file, or a folder that holds one. */
  ignores(file: string): boolean {
    return this.matches(file) && !this.repository.tracked?.has(file);
  }

  /** Inside a folder that is not ignored. A weaker file may ignore it still, which must not pass to its content. */
  entering(folder: string): GitIgnores {
    if (this.matches(`${folder}/`)) return new GitIgnores(this.layers, this.repository, this.declared, true);
    if (this.layers.length < 2) return this;
    const layers = this.layers.map((layer) => {
      const relative = `${folder.slice(layer.base.length)}/`;
      if (!layer.rules.test(relative).ignored) return layer;
      const exception = `!/${relative.replaceAll(/[\\*?[\]]/g, '\\$&')}`;
      return { ...layer, rules: this.noRules().add(layer.rules).add(exception) };
    });
    return new GitIgnores(layers, this.repository, this.declared);
  }

  /** Inside a folder that the user asked for: without the files whose rules would hide all of it. */
  admitting(folder: string): GitIgnores {
    const anything = childPath(folder, '\u0001');
    const layers = this.layers.filter(({ base, rules }) => !rules.test(anything.slice(base.length)).ignored);
    return new GitIgnores(layers, this.repository, this.declared);
  }

  private matches(file: string): boolean {
    if (this.onlyTracked) return true;
    for (const { base, rules } of this.layers) {
      const { ignored, unignored } = rules.test(file.slice(base.length));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  private noRules(): Ignore {
    return ignore({ ignoreCase: this.repository.ignoreCase });
  }
}
