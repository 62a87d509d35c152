import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/** A disposable file. Failing to read it gives nothing, and failing to write it is only remembered. */
export class CacheFile {
  trouble: string | undefined;

  constructor(private readonly file: string) {}

  read(): Buffer {
    try {
      return fs.readFileSync(this.file);
    } catch {
      return Buffer.alloc(0);
    }
  }

  append(bytes: Uint8Array): void {
    this.writing(() => fs.appendFileSync(this.file, bytes));
  }

  replace(bytes: Uint8Array): void {
    const draft = `${this.file}.${randomUUID()}.tmp`;
    this.writing(() => {
      try {
        fs.writeFileSync(draft, bytes);
        fs.renameSync(draft, this.file);
      } finally {
        fs.rmSync(draft, { force: true });
      }
    });
  }

  private writing(write: () => void): void {
    try {
      fs.mkdirSync(path.dirname(this.file), { recursive: true });
      write();
      this.trouble = undefined;
    } catch (error) {
      this.trouble = (error as Error).message;
    }
  }
}
