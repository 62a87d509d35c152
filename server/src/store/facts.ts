import path from 'node:path';
import type { PackedFacts } from '../extract/packing';
import { readDatabase, writeDatabase } from './database';
import { engineVersion } from './version';

const FILE_NAME = 'facts.sqlite';
/** Facts of text that no file has now are kept too, up to this many bytes, for an undo or a switch of branch. */
const SPARE_BYTES = 4 * 1024 * 1024;

/** Packed facts by grammar and content hash. Read from disk only once something has to be linked. */
export class FactsStore {
  /** Oldest first. */
  private readonly facts = new Map<string, PackedFacts>();
  private loading: Promise<void> | undefined;
  private dirty = false;
  private trimmed = false;

  private addedBytes = 0;

  /** `others` gives the cache folders of other copies of the project, tried when this one has no facts yet. */
  constructor(
    private readonly folder: string,
    private readonly others: () => readonly string[] = () => [],
  ) {}

  load(): Promise<void> {
    const readAll = async (): Promise<void> => {
      if (await this.readFrom(this.folder)) return;
      for (const folder of this.others()) if (await this.readFrom(folder)) this.dirty = true;
    };
    return (this.loading ??= readAll());
  }

  get(key: string): PackedFacts | undefined {
    return this.facts.get(key);
  }

  set(key: string, facts: PackedFacts): void {
    this.facts.set(key, facts);
    this.addedBytes += facts.length;
    this.dirty = true;
  }

  clear(): void {
    this.facts.clear();
    this.loading = Promise.resolve();
  }

  /** Drops the oldest facts that are not in use, beyond the spare allowance. */
  trim(keysInUse: () => ReadonlySet<string | undefined>): void {
    // The first call of a process always looks, so that a run of short processes cannot grow the file.
    if (this.trimmed && this.addedBytes < SPARE_BYTES / 4) return;
    [this.trimmed, this.addedBytes] = [true, 0];
    const inUse = keysInUse();
    let spare = 0;
    for (const [key, facts] of [...this.facts].reverse()) {
      if (!inUse.has(key) && (spare += facts.length) > SPARE_BYTES) this.facts.delete(key);
    }
  }

  async write(): Promise<void> {
    if (!this.dirty) return;
    this.dirty = false;
    try {
      await writeDatabase(path.join(this.folder, FILE_NAME), engineVersion(), (database) => {
        database.run('CREATE TABLE facts (key TEXT, packed BLOB)');
        const insert = database.prepare('INSERT INTO facts VALUES (?, ?)');
        for (const row of this.facts) insert.run(row);
      });
    } catch (error) {
      this.dirty = true;
      throw error;
    }
  }

  private async readFrom(folder: string): Promise<boolean> {
    const read = await readDatabase(path.join(folder, FILE_NAME), engineVersion(), (database) => {
      const rows = database.prepare('SELECT key, packed FROM facts ORDER BY rowid');
      while (rows.step()) this.facts.set(...(rows.get() as [string, PackedFacts]));
      return true;
    });
    return read ?? false;
  }
}
