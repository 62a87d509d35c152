import fs from 'node:fs';
import type { Doubt } from '../model/answer';

/** Long enough that a run of saves writes once. */
const WRITE_AFTER_MS = 5000;

/** Writes the caches off the save path. Failing to is a doubt, and costs only time at the next start. */
export class CacheWriter {
  private failure: string | undefined;
  private timer: NodeJS.Timeout | undefined;
  private writing = Promise.resolve();

  /** Each of `writers` does nothing when its cache is clean. */
  constructor(
    private readonly folder: string,
    private readonly writers: readonly (() => Promise<void>)[],
    private readonly log?: (line: string) => void,
  ) {
    // A single query has answered before anything is written, so it must learn of this now.
    try {
      fs.mkdirSync(folder, { recursive: true });
      fs.accessSync(folder, fs.constants.W_OK);
    } catch (error) {
      this.fail(error);
    }
  }

  schedule(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(), WRITE_AFTER_MS).unref();
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.writing = this.writing.then(async () => {
      try {
        for (const write of this.writers) await write();
        this.failure = undefined;
      } catch (error) {
        this.fail(error);
      }
    });
    return this.writing;
  }

  doubts(): Doubt[] {
    return this.failure === undefined ? [] : [{ code: 'cache-unwritable', message: this.failure }];
  }

  private fail(error: unknown): void {
    const { code, message } = error as NodeJS.ErrnoException;
    const failure = `The cache in ${this.folder} cannot be written (${code ?? message}), so the next start indexes again. Choose another folder with --cache-dir or CALLSCOPE_CACHE_DIR.`;
    if (failure !== this.failure) this.log?.(failure);
    this.failure = failure;
  }
}
