import fs from 'node:fs';
import path from 'node:path';
import { Git } from '../workspace/git/git';

/** Git locks `HEAD` whenever it moves the current branch. `tables.list` is for a repository with a reftable. */
const SIGNS = new Set(['HEAD', 'HEAD.lock', 'index', 'FETCH_HEAD', 'tables.list']);

/** Tells of commits, staging and switches of branch, which may change no file in the workspace. */
export class RepositoryWatch {
  private readonly watches = new Map<string, fs.FSWatcher[]>();

  constructor(private readonly onChange: () => void) {}

  /** One call at a time. A root that is in no repository is tried again at the next. */
  async follow(roots: readonly string[]): Promise<void> {
    for (const root of this.watches.keys()) if (!roots.includes(root)) this.drop(root);
    for (const root of roots.filter((it) => !this.watches.has(it))) {
      const git = await Git.open(root, roots);
      const said = git instanceof Git ? await git.textIfAny(['rev-parse', '--absolute-git-dir']) : undefined;
      if (said === undefined) continue;
      const folder = said.replace(/\n$/, '');
      const watches = [folder, path.join(folder, 'reftable')].flatMap((it) => this.watch(root, it) ?? []);
      if (watches.length > 0) this.watches.set(root, watches);
    }
  }

  private watch(root: string, folder: string): fs.FSWatcher | undefined {
    try {
      const watch = fs.watch(folder, { persistent: false }, (_, name) => {
        // A folder's own removal is reported under its own name.
        const isGone = name === path.basename(folder);
        if (isGone) this.drop(root);
        if (isGone || name === null || SIGNS.has(name)) this.onChange();
      });
      return watch.on('error', () => this.drop(root));
    } catch {
      // The next save still brings the review up to date.
      return undefined;
    }
  }

  private drop(root: string): void {
    for (const watch of this.watches.get(root) ?? []) watch.close();
    this.watches.delete(root);
  }
}
