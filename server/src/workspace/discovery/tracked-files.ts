import fs from 'node:fs';
import path from 'node:path';
import { rankIn } from '../../common/collections';
import { canonicalPath, childPath, readSmallFile } from '../paths';
import { gitFolderOf } from '../worktrees';
import { indexedPaths } from './git-index';

export const INDEX_FILE = 'index';

function firstFrom(sorted: readonly string[], key: string): string | undefined {
  return sorted[rankIn(sorted, key)];
}

function holds(paths: readonly string[], relative: string): boolean {
  const key = Buffer.from(relative).toString('latin1');
  // A submodule is a folder on disk, and a single entry in the index.
  const entry = key.replace(/\/$/, '');
  if (firstFrom(paths, entry) === entry) return true;
  return key !== entry && (firstFrom(paths, key)?.startsWith(key) ?? false);
}

/** What one repository tracks. Its index is read only once an ignored file or folder is asked about. */
export class TrackedFiles {
  private readonly gitFolder: string;
  private readonly hashBytes: number;
  private readonly answers = new Map<string, boolean>();
  private read: { stamp: string; paths: string[] } | undefined;

  constructor(
    private readonly repository: string,
    private readonly beforeReading?: (gitFolder: string) => void,
  ) {
    const { own, common } = gitFolderOf(repository);
    this.gitFolder = canonicalPath(own);
    const configuration = readSmallFile(path.join(common, 'config'));
    this.hashBytes = /^[ \t]*objectformat[ \t]*=[ \t]*sha256/im.test(configuration) ? 32 : 20;
  }

  /** Takes a real path. A folder's ends with `/`, and counts when anything in it is tracked. */
  has(file: string): boolean {
    const relative = file.slice(childPath(this.repository, '').length);
    const answer = holds((this.read ?? this.readIndex()).paths, relative);
    this.answers.set(relative, answer);
    return answer;
  }

  /** Whether any answer given so far would now differ. Git rewrites its index far more often than that. */
  get outdated(): boolean {
    if (!this.read) return false;
    const { paths } = this.read.stamp === this.stampOnDisk() ? this.read : this.readIndex();
    for (const [relative, answer] of this.answers) if (holds(paths, relative) !== answer) return true;
    return false;
  }

  private readIndex(): { stamp: string; paths: string[] } {
    this.beforeReading?.(this.gitFolder);
    return (this.read = { stamp: this.stampOnDisk(), paths: indexedPaths(this.gitFolder, this.hashBytes) });
  }

  private stampOnDisk(): string {
    try {
      const { ino, size, ctimeMs } = fs.statSync(path.join(this.gitFolder, INDEX_FILE));
      return `${ino}:${size}:${ctimeMs}`;
    } catch {
      return '';
    }
  }
}
