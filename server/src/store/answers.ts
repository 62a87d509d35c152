import path from 'node:path';
import type { Database } from 'sql.js';
import type { SettledFile } from '../model/session';
import type { SiteAnswer } from '../model/snapshot';
import { readDatabase, writeDatabase } from './database';

/** Raise it when the table changes, or how sites are numbered, or how a reply becomes an answer. */
const FORMAT = 'answers-3';

export function readSettled(database: Database): Map<string, SettledFile> {
  const rows = database.exec('SELECT path, stamp, targets, answers FROM answers')[0]?.values ?? [];
  return new Map(
    (rows as [string, string, string, string][]).map(([file, stamp, targets, answers]) => [
      file,
      {
        stamp,
        targets: JSON.parse(targets) as SettledFile['targets'],
        answers: new Map(JSON.parse(answers) as [number, SiteAnswer][]),
      },
    ]),
  );
}

export function writeSettled(database: Database, files: ReadonlyMap<string, SettledFile>): void {
  database.run('CREATE TABLE answers (path TEXT, stamp TEXT, targets TEXT, answers TEXT)');
  const insert = database.prepare('INSERT INTO answers VALUES (?, ?, ?, ?)');
  for (const [file, { stamp, targets, answers }] of files) {
    insert.run([file, stamp, JSON.stringify(targets), JSON.stringify([...answers])]);
  }
  insert.free();
}

/** Language servers' answers on disk, by workspace path. */
export class AnswerStore {
  private readonly file: string;

  constructor(cacheFolder: string) {
    this.file = path.join(cacheFolder, 'answers.sqlite');
  }

  /** Empty when the file is absent, damaged or outdated. */
  async read(): Promise<Map<string, SettledFile>> {
    return (await readDatabase(this.file, FORMAT, readSettled)) ?? new Map();
  }

  write(files: ReadonlyMap<string, SettledFile>): Promise<void> {
    return writeDatabase(this.file, FORMAT, (database) => writeSettled(database, files));
  }
}
