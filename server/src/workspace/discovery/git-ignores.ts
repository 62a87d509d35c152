import os from 'node:os';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { childPath, pathBelow } from '../paths';
import { enclosingRepository } from '../roots';
import { gitFolderOf } from '../worktrees';

export const IGNORE_FILE = '.gitignore';

interface Layer {
  /** The real path of the folder that the rules are relative to, with a closing `/`. */
  base: string;
  rules: Ignore;
}

/** Gives a small file's text, or nothing. */
export type ReadText = (file: string) => string;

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
  static readonly none = new GitIgnores([], false, false);

  private constructor(
    /** The strongest first. */
    private readonly layers: readonly Layer[],
    private readonly ignoreCase: boolean,
    /** Whether the project has a `.gitignore` here or above, and so says what it generates. */
    readonly declared: boolean,
  ) {}

  /** The rules that a repository starts with: `info/exclude`, and the user's own excludes file. */
  static ofRepository(folder: string, read: ReadText): GitIgnores {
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
    return new GitIgnores([], ignoreCase, false)
      .with(folder, read(path.resolve(folder, excludes ?? path.join(userFolder, 'ignore'))), false)
      .with(folder, read(path.join(common, 'info/exclude')), false);
  }

  /** The rules that reach a root from the repository around it. */
  static above(root: string, read: ReadText): GitIgnores {
    const repository = enclosingRepository(root);
    if (repository === undefined || repository === root) return GitIgnores.none;
    let rules = GitIgnores.ofRepository(repository, read);
    let folder = repository;
    for (const name of pathBelow(repository, root)?.split('/') ?? []) {
      rules = rules.with(folder, read(childPath(folder, IGNORE_FILE)));
      folder = childPath(folder, name);
      // The repository does not hold this root, so it has no say in it.
      if (rules.ignores(`${folder}/`)) return GitIgnores.none;
      rules = rules.entering(folder);
    }
    return rules.admitting(root);
  }

  with(folder: string, text: string, declares = true): GitIgnores {
    if (text === '') return this;
    const layer = { base: childPath(folder, ''), rules: ignore({ ignoreCase: this.ignoreCase }).add(text) };
    return new GitIgnores([layer, ...this.layers], this.ignoreCase, this.declared || declares);
  }

  /** A folder's path ends with `/`. */
  ignores(file: string): boolean {
    for (const { base, rules } of this.layers) {
      const { ignored, unignored } = rules.test(file.slice(base.length));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** Inside a folder that is not ignored. A weaker file may ignore it still, which must not pass to its content. */
  entering(folder: string): GitIgnores {
    if (this.layers.length < 2) return this;
    const layers = this.layers.map((layer) => {
      const relative = `${folder.slice(layer.base.length)}/`;
      if (!layer.rules.test(relative).ignored) return layer;
      const exception = `!/${relative.replaceAll(/[\\*?[\]]/g, '\\$&')}`;
      return { ...layer, rules: ignore({ ignoreCase: this.ignoreCase }).add(layer.rules).add(exception) };
    });
    return new GitIgnores(layers, this.ignoreCase, this.declared);
  }

  /** Inside a folder that the user asked for: without the files whose rules would hide all of it. */
  admitting(folder: string): GitIgnores {
    const anything = childPath(folder, '\u0001');
    const layers = this.layers.filter(({ base, rules }) => !rules.test(anything.slice(base.length)).ignored);
    return new GitIgnores(layers, this.ignoreCase, this.declared);
  }
}
