import fs from 'node:fs';
import path from 'node:path';
import { replaceFile } from '../../common/replace-file';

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
    this.writing(() => replaceFile(this.file, bytes));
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
