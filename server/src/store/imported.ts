import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { ImportedIndex } from '../model/session';
import { readSettled, writeSettled } from './answers';
import { readDatabase, writeDatabase } from './database';

/** Users keep these files. A change to the table of `answers.ts` needs a migration, and a new sample in the fixtures. */
const FORMAT = 'imported-1';
const SUFFIX = '.sqlite';

/** What imported indexes said. Each has a file of its own, so that two imports at once lose nothing. */
export class ImportStore {
  private readonly folder: string;

  constructor(dataFolder: string) {
    this.folder = path.join(dataFolder, 'indexes');
  }

  /** Changes with every import. */
  get stamp(): string {
    return JSON.stringify(this.listed());
  }

  /** The oldest first. Undefined stands for one that is damaged, or in another format. */
  read(): Promise<(ImportedIndex | undefined)[]> {
    return Promise.all(
      this.listed().map(({ file }) =>
        readDatabase(file, FORMAT, (database) => {
          const about = database.exec('SELECT about FROM about')[0]?.values[0]?.[0] as string;
          return { ...(JSON.parse(about) as ImportedIndex), files: readSettled(database) };
        }),
      ),
    );
  }

  /** Replaces the index that the same tool made of the same folder. */
  write({ files, ...about }: ImportedIndex): Promise<void> {
    const name = createHash('sha256').update(`${about.tool}\0${about.folder}`).digest('hex').slice(0, 16);
    return writeDatabase(path.join(this.folder, name + SUFFIX), FORMAT, (database) => {
      database.run('CREATE TABLE about (about TEXT)');
      database.run('INSERT INTO about VALUES (?)', [JSON.stringify(about)]);
      writeSettled(database, files);
    });
  }

  clear(): void {
    for (const { file } of this.listed()) fs.rmSync(file, { force: true });
  }

  private listed(): { file: string; written: number }[] {
    const isThere = fs.existsSync(this.folder) && fs.statSync(this.folder).isDirectory();
    return (isThere ? fs.readdirSync(this.folder) : [])
      .filter((name) => name.endsWith(SUFFIX))
      .map((name) => path.join(this.folder, name))
      .map((file) => ({ file, written: fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => a.written - b.written);
  }
}
