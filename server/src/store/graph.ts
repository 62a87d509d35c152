import path from 'node:path';
import { NodeTable } from '../model/linked';
import type { FileRecord, IndexState, Input } from '../model/records';
import type { Root } from '../model/settings';
import { readDatabase, writeDatabase } from './database';
import { encodeRecord, recordDecoder, type EncodedRecord } from './record-codec';
import { decodeStrings, encodeStrings } from './tables';
import { engineVersion } from './version';

type Header = Omit<IndexState, 'records' | 'nodes' | 'inputs'> & {
  keyRests: string;
  inputs: [string, Input][];
};

/** The linked graph on disk, so that reopening neither parses nor links. */
export class GraphStore {
  private readonly file: string;
  private readonly encoded = new WeakMap<FileRecord, EncodedRecord>();

  constructor(folder: string) {
    this.file = path.join(folder, 'graph.sqlite');
  }

  read(roots: readonly Root[]): Promise<IndexState | undefined> {
    return readDatabase(this.file, versionFor(roots), (database) => {
      const text = new TextDecoder();
      const [head, keyLengths] = database.exec('SELECT json, tables FROM header')[0]?.values[0] as [
        Uint8Array,
        Uint8Array,
      ];
      const { keyRests, ...header } = JSON.parse(text.decode(head)) as Header;
      if (!Array.isArray(header.projectProblems)) throw new TypeError('The header of the cache is damaged.');
      const nodes = new NodeTable(decodeStrings(keyLengths, keyRests));
      const records = new Map<string, FileRecord>();
      const decode = recordDecoder({ nodes, roots });
      const rows = database.prepare('SELECT json, tables FROM files ORDER BY rowid');
      while (rows.step()) {
        const [json, tables] = rows.get() as [Uint8Array, Uint8Array];
        const record = decode({ json: text.decode(json), tables });
        records.set(record.file.absolutePath, record);
      }
      return {
        ...header,
        nodes,
        records,
        inputs: new Map(header.inputs.map(([file, input]) => [file, { ...input }])),
      };
    });
  }

  async write(
    roots: readonly Root[],
    { records, nodes, inputs, ...rest }: IndexState,
    pause: () => Promise<void>,
  ): Promise<void> {
    const rows: EncodedRecord[] = [];
    for (const record of records.values()) {
      const row =
        this.encoded.get(record) ??
        encodeRecord(record, { nodes, roots }, (file) => records.get(file)?.file.path);
      this.encoded.set(record, row);
      rows.push(row);
      await pause();
    }
    const keys = encodeStrings(nodes.keys);
    const header: Header = { ...rest, keyRests: keys.rests, inputs: [...inputs] };
    await writeDatabase(this.file, versionFor(roots), (database) => {
      database.run(
        'CREATE TABLE header (json BLOB, tables BLOB); CREATE TABLE files (json BLOB, tables BLOB)',
      );
      database.run('INSERT INTO header VALUES (?, ?)', [Buffer.from(JSON.stringify(header)), keys.lengths]);
      const insert = database.prepare('INSERT INTO files VALUES (?, ?)');
      for (const { json, tables } of rows) insert.run([Buffer.from(json), tables]);
    });
  }
}

function versionFor(roots: readonly Root[]): string {
  return JSON.stringify([engineVersion(), ...roots.map((root) => [root.path, root.label])]);
}
