/** Which runner runs a test file, and from where. */
import { posix } from 'node:path';
import type { ReadText, TestRunner } from '../../model/runners';
import type { Root } from '../../model/settings';
import type { Snapshot, SourceFile } from '../../model/snapshot';
import { readSaved } from '../saved-text';

export interface Claim {
  runner: TestRunner;
  root: Root;
  /** From the root. */
  folder: string;
}

/** It reads each file once, so make one for each question. */
export class Claims {
  private readonly readers = new Map<Root, ReadText>();
  private readonly known = new Map<string, Claim | undefined>();

  constructor(private readonly snapshot: Snapshot) {}

  readerOf(root: Root): ReadText {
    const texts = new Map<string, string | undefined>();
    const reader =
      this.readers.get(root) ??
      ((path: string) => {
        if (!texts.has(path)) texts.set(path, readSaved(posix.join(root.path, path))?.text);
        return texts.get(path);
      });
    this.readers.set(root, reader);
    return reader;
  }

  runnersOf({ languageId }: SourceFile): readonly TestRunner[] {
    return this.snapshot.languages.find(({ id }) => id === languageId)?.runners ?? [];
  }

  /** `assumed` is the id of a runner that is known to run it. */
  of(file: SourceFile, assumed?: string): Claim | undefined {
    const key = `${assumed ?? ''}\0${file.path}`;
    if (!this.known.has(key)) this.known.set(key, this.find(file, assumed));
    return this.known.get(key);
  }

  private find(file: SourceFile, assumed?: string): Claim | undefined {
    const all = this.runnersOf(file);
    const named = all.find(({ id }) => id === assumed);
    for (const runner of named ? [named] : all) {
      const folder = runner.folderOf(file.relativePath, this.readerOf(file.root), runner === named);
      if (folder !== undefined) return { runner, root: file.root, folder };
    }
    return undefined;
  }
}
