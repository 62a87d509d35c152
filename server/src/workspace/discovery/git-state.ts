import { readSmallFile } from '../paths';
import type { GitReader } from './git-ignores';
import { TrackedFiles } from './tracked-files';

/** What one root's listing read of git's own files, to tell when it no longer holds. */
export class GitState implements GitReader {
  private readonly texts = new Map<string, string>();
  private readonly repositories = new Map<string, TrackedFiles>();
  private readonly indexFolders = new Set<string>();

  constructor(private readonly beforeReading: (folder: string) => void) {}

  readonly read = (file: string): string => {
    const text = readSmallFile(file);
    this.texts.set(file, text);
    return text;
  };

  readonly trackedIn = (repository: string): TrackedFiles => {
    const tracked = new TrackedFiles(repository, (folder) => {
      this.indexFolders.add(folder);
      this.beforeReading(folder);
    });
    this.repositories.set(repository, tracked);
    return tracked;
  };

  hasReadIndexIn(folder: string): boolean {
    return this.indexFolders.has(folder);
  }

  get outdated(): boolean {
    for (const [file, text] of this.texts) if (readSmallFile(file) !== text) return true;
    return [...this.repositories.values()].some((tracked) => tracked.outdated);
  }
}
