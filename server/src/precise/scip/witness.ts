/** What tells whether a file is as it was when an index was made. */
import fs from 'node:fs';
import { isBlob } from '../../extract/text';
import type { SourceFile } from '../../model/snapshot';

export interface Witness {
  /** Whether a yes is proof. */
  exact: boolean;
  isUnchanged(file: SourceFile): boolean;
}

/** A copied or downloaded index is newer than any edit, so this can only rule files out. */
export function byTime(indexFile: string): Witness {
  const made = fs.statSync(indexFile).mtimeMs;
  return {
    exact: false,
    isUnchanged: (file) =>
      (fs.statSync(file.absolutePath, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) <= made,
  };
}

/** Git's object ids of the files in a revision, by absolute path. Rejects with a UsageError when there is none such. */
export type RevisionReader = (revision: string) => Promise<ReadonlyMap<string, string>>;

export function byBlobs(blobs: ReadonlyMap<string, string>): Witness {
  return {
    exact: true,
    isUnchanged({ absolutePath }) {
      const blob = blobs.get(absolutePath);
      if (!blob || !fs.existsSync(absolutePath)) return false;
      // Other line ends move no name.
      return isBlob(fs.readFileSync(absolutePath), blob);
    },
  };
}
