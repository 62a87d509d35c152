import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Database, SqlJsStatic } from 'sql.js';
import { assetPath } from '../assets';

/** SQLite does not notice a changed byte inside a blob, so the header's `user_version` holds a checksum. */
const CHECKSUM_OFFSET = 60;
const HEADER_SIZE = 100;
const TEMPORARY_SUFFIX = '.tmp';
const ABANDONED_AFTER_MS = 10 * 60_000;

let engine: Promise<SqlJsStatic> | undefined;

function sqlite(): Promise<SqlJsStatic> {
  engine ??= import('sql.js').then((module) =>
    module.default({ locateFile: (name) => assetPath('wasm', name) }),
  );
  return engine;
}

function checksumOf(bytes: Uint8Array, version: string): number {
  return createHash('sha1').update(version).update(bytes.subarray(HEADER_SIZE)).digest().readUInt32BE();
}

/** A copy in memory, for the caller to close. Undefined when the file is absent, damaged, foreign or outdated. */
export async function openDatabase(file: string, version: string): Promise<Database | undefined> {
  const [bytes, { Database }] = await Promise.all([fs.readFile(file).catch(() => undefined), sqlite()]);
  if (!bytes || bytes.length < HEADER_SIZE) return undefined;
  return bytes.readUInt32BE(CHECKSUM_OFFSET) === checksumOf(bytes, version) ? new Database(bytes) : undefined;
}

/** Undefined also when `read` throws. */
export async function readDatabase<T>(
  file: string,
  version: string,
  read: (database: Database) => T,
): Promise<T | undefined> {
  const database = await openDatabase(file, version);
  if (!database) return undefined;
  try {
    return read(database);
  } catch {
    return undefined;
  } finally {
    database.close();
  }
}

async function removeAbandonedFiles(folder: string): Promise<void> {
  for (const name of await fs.readdir(folder)) {
    if (!name.endsWith(TEMPORARY_SUFFIX)) continue;
    const file = path.join(folder, name);
    const stats = await fs.stat(file).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) await fs.rm(file, { force: true });
  }
}

/** Replaces the file in one step, so a reader or a crash never meets half of it. */
export async function writeDatabase(
  file: string,
  version: string,
  fill: (database: Database) => void,
): Promise<void> {
  const database = new (await sqlite()).Database();
  let bytes: Uint8Array;
  try {
    database.run('PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; BEGIN');
    fill(database);
    database.run('COMMIT');
    bytes = database.export();
  } finally {
    database.close();
  }
  new DataView(bytes.buffer, bytes.byteOffset).setUint32(CHECKSUM_OFFSET, checksumOf(bytes, version));

  await fs.mkdir(path.dirname(file), { recursive: true });
  await removeAbandonedFiles(path.dirname(file));
  const temporary = `${file}.${randomBytes(6).toString('hex')}${TEMPORARY_SUFFIX}`;
  try {
    await fs.writeFile(temporary, bytes);
    await fs.rename(temporary, file);
  } catch (error) {
    await fs.rm(temporary, { force: true });
    throw error;
  }
}
