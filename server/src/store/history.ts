/** The cache of what each commit changed. A commit's id settles that, so a rewritten history leaves nothing wrong here. */
import { createHash } from 'node:crypto';
import path from 'node:path';
import { readDatabase, writeDatabase } from './database';
import { engineVersion } from './version';

export interface StoredLog {
  /** The commit whose history was listed last, unless the clone was shallow, and that list. */
  tip?: string;
  listed: string[];
  /** By a commit's line in the list: its paths from the repository's top. A move is the old path, a NUL, and the new. */
  diffs: Map<string, string[]>;
}

const fileFor = (folder: string, top: string): string =>
  path.join(folder, `history-${createHash('sha256').update(top).digest('hex').slice(0, 16)}.db`);

/** Undefined when there is none, or it is damaged or outdated. */
export function readLog(folder: string, top: string): Promise<StoredLog | undefined> {
  return readDatabase(fileFor(folder, top), engineVersion(), (database) => {
    const bytes = database.exec('SELECT json FROM log')[0]?.values[0]?.[0] as Uint8Array;
    const log = JSON.parse(new TextDecoder().decode(bytes)) as Omit<StoredLog, 'diffs'> & {
      diffs: [string, string[]][];
    };
    return { ...log, diffs: new Map(log.diffs) };
  });
}

export function writeLog(folder: string, top: string, log: StoredLog): Promise<void> {
  const bytes = Buffer.from(JSON.stringify({ ...log, diffs: [...log.diffs] }));
  return writeDatabase(fileFor(folder, top), engineVersion(), (database) => {
    database.run('CREATE TABLE log (json BLOB)').run('INSERT INTO log VALUES (?)', [bytes]);
  });
}
