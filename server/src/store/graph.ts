import path from 'node:path';
import type { Database } from 'sql.js';
import type { FileRecord, IndexState, Input } from '../model/records';
import type { Root } from '../model/settings';
import { Bodies } from './bodies';
import { openDatabase, writeDatabase } from './database';
import { decodeNodes, encodeNodes } from './node-codec';
import { encodeRecord, recordDecoder, type EncodedRecord, type Head } from './record-codec';
import { joinBytes, splitBytes } from './tables';
import { engineVersion } from './version';

type Header = Omit<IndexState, 'records' | 'nodes' | 'inputs'> & { inputs: [string, Input][] };

/** Fetching a row costs more than parsing a file's head, so files share rows. */
const FILES_A_ROW = 128;

/** The linked graph on disk, so that reopening neither parses nor links. */
export class GraphStore {
  private readonly file: string;
  private readonly encoded = new WeakMap<FileRecord, EncodedRecord>();

  constructor(folder: string) {
    this.file = path.join(folder, 'graph.sqlite');
  }

  async read(roots: readonly Root[]): Promise<IndexState | undefined> {
    const database = await openDatabase(this.file, versionFor(roots));
    try {
      return database && this.decode(database, roots);
    } catch {
      database?.close();
      return undefined;
    }
  }

  async write(
    roots: readonly Root[],
    { records, nodes, inputs, ...rest }: IndexState,
    pause: () => Promise<void>,
  ): Promise<void> {
    const files: EncodedRecord[] = [];
    for (const record of records.values()) {
      const encoded =
        this.encoded.get(record) ??
        encodeRecord(record, { nodes, roots }, (file) => records.get(file)?.file.path);
      this.encoded.set(record, encoded);
      files.push(encoded);
      await pause();
    }
    const header: Header = { ...rest, inputs: [...inputs] };
    await writeDatabase(this.file, versionFor(roots), (database) => {
      database.run(
        'CREATE TABLE header (json BLOB, nodes BLOB); CREATE TABLE files (heads BLOB, digests BLOB); CREATE TABLE bodies (packed BLOB)',
      );
      database.run('INSERT INTO header VALUES (?, ?)', [
        Buffer.from(JSON.stringify(header)),
        encodeNodes(nodes),
      ]);
      const insert = database.prepare('INSERT INTO files VALUES (?, ?)');
      for (let start = 0; start < files.length; start += FILES_A_ROW) {
        const row = files.slice(start, start + FILES_A_ROW);
        insert.run([
          Buffer.from(JSON.stringify(row.map(({ head }) => head))),
          joinBytes(row.map(({ digest }) => digest)),
        ]);
      }
      const insertBody = database.prepare('INSERT INTO bodies VALUES (?)');
      for (const file of files) insertBody.run([file.body()]);
    });
  }

  private decode(database: Database, roots: readonly Root[]): IndexState {
    const text = new TextDecoder();
    const [json, keys] = database.exec('SELECT json, nodes FROM header')[0]?.values[0] as [
      Uint8Array,
      Uint8Array,
    ];
    const header = JSON.parse(text.decode(json)) as Header;
    if (!Array.isArray(header.projectProblems)) throw new TypeError('The header of the cache is damaged.');
    const nodes = decodeNodes(keys);
    const records = new Map<string, FileRecord>();
    const decode = recordDecoder({ nodes, roots });
    const bodies = new Bodies(database);
    const rows = database.prepare('SELECT heads, digests FROM files ORDER BY rowid');
    while (rows.step()) {
      const [heads, joined] = rows.get() as [Uint8Array, Uint8Array];
      const digests = splitBytes(joined);
      (JSON.parse(text.decode(heads)) as Head[]).forEach((head, at) => {
        const encoded = { head, digest: digests[at] ?? new Uint8Array(), body: bodies.next() };
        const record = decode(encoded);
        this.encoded.set(record, encoded);
        records.set(record.file.absolutePath, record);
      });
    }
    return {
      ...header,
      nodes,
      records,
      inputs: new Map(header.inputs.map(([file, input]) => [file, { ...input }])),
    };
  }
}

function versionFor(roots: readonly Root[]): string {
  return JSON.stringify([engineVersion(), ...roots.map((root) => [root.path, root.label])]);
}
