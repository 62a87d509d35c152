import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { readDatabase, writeDatabase } from '../../src/store/database';
import { engineVersion } from '../../src/store/version';
import { indexerOf } from '../support/engine';
import { copyOfFixture, fixtures, folderWith } from '../support/folders';
import { dumpOf } from '../support/graph-dump';
import { SEED } from './support';

const numRuns = Number(process.env.CALLSCOPE_FUZZ_RUNS ?? 300);
const settings = { seed: SEED, numRuns, endOnFailure: true, includeErrorInReport: true };

const PIECES = String.raw`( ) [ ] { } < > , . ?. ... : ; = => * ** @ # ' " ${'`'} \ /* // é 😀
  class def function import export from as default this self super new async await lambda extends type in for`.split(
  /\s+/,
);
const insertion = fc.oneof(
  fc.constantFrom(...PIECES, '\n', '\r', '\t', '\0').map((piece) => Buffer.from(`${piece} `)),
  fc.uint8Array({ maxLength: 4 }),
);
const position = fc.noBias(fc.nat());
const mutation = fc.record({
  at: position,
  removed: fc.nat(12),
  inserted: fc.oneof(insertion, fc.record({ from: position, length: fc.nat(60) })),
});
const mutations = fc.array(mutation, { minLength: 1, maxLength: 6 });

/** Each step replaces a few bytes with a piece of syntax, noise, or a copy of another part. */
function mutated(original, steps) {
  return steps.reduce((bytes, { at, removed, inserted }) => {
    const [start, from] = [at % (bytes.length + 1), inserted.from % (bytes.length + 1)];
    const piece = inserted instanceof Uint8Array ? inserted : bytes.subarray(from, from + inserted.length);
    return Buffer.concat([bytes.subarray(0, start), piece, bytes.subarray(start + removed)]);
  }, Buffer.from(original));
}

describe('fuzzing', function () {
  this.timeout(60_000 + numRuns * 500);

  it('indexes mutated sources without a crash, and puts every symbol inside its file', async () => {
    const cases = fs.readdirSync(path.join(fixtures, 'cases')).map((name) => {
      const root = copyOfFixture(`cases/${name}`);
      const names = fs.readdirSync(root, { recursive: true }).filter((file) => /\.([jt]sx?|py)$/.test(file));
      const sources = names
        .sort()
        .map((file) => [path.join(root, file), fs.readFileSync(path.join(root, file))]);
      return { sources, update: indexerOf(root).update };
    });
    let damaged = 0;
    const property = fc.asyncProperty(position, fc.infiniteStream(mutations), async (choice, stream) => {
      const { sources, update } = cases[choice % cases.length];
      for (const [file, bytes] of sources) fs.writeFileSync(file, mutated(bytes, stream.next().value));
      const snapshot = await update();
      dumpOf(snapshot);
      for (const { path: file, absolutePath, skipped, errorLines } of snapshot.files.values()) {
        assert.ok([undefined, 'it is a binary file'].includes(skipped), skipped);
        if (errorLines.length > 0) damaged++;
        const lines = fs.readFileSync(absolutePath, 'latin1').split(/\r\n?|\n/).length;
        for (const { id, line } of snapshot.graph.symbolsIn(file)) assert.ok(line >= 1 && line <= lines, id);
      }
    });
    await fc.assert(property, settings);
    assert.ok(damaged > numRuns / 2);
  });

  describe('the cache', () => {
    let root, cache, expected;
    before(async () => {
      [root, cache] = [copyOfFixture('cases/ts-handler-map'), folderWith()];
      const { indexer, update } = indexerOf(root, cache);
      expected = dumpOf(await update());
      await indexer.persist();
    });

    it('gives the right graph or none, whichever bytes change', async () => {
      const file = path.join(cache, 'graph.sqlite');
      const original = fs.readFileSync(file);
      // The header is a small part of the file, and is read differently.
      const change = fc.tuple(fc.noBias(fc.oneof(fc.nat(99), fc.nat(original.length - 1))), fc.nat(255));
      const property = fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 3 }), async (changes) => {
        const bytes = Buffer.from(original);
        for (const [at, value] of changes) bytes[at] = value;
        fs.writeFileSync(file, bytes);
        const restored = await indexerOf(root, cache).restore();
        if (restored) assert.deepEqual(dumpOf(restored), expected);
      });
      await fc.assert(property, settings).finally(() => fs.writeFileSync(file, original));
    });

    it('decodes or rejects mutated rows that pass the checksum', async () => {
      const file = path.join(cache, 'graph.sqlite');
      const version = JSON.stringify([engineVersion(), [root, path.basename(root)]]);
      const tables = await readDatabase(file, version, (database) =>
        database
          .exec("SELECT name, sql FROM sqlite_master WHERE type = 'table'")[0]
          .values.map(([name, sql]) => ({
            name,
            sql,
            rows: database.exec(`SELECT * FROM ${name}`)[0].values,
          })),
      );
      const cells = tables.flatMap(({ rows }) => rows.flat()).filter((cell) => cell instanceof Uint8Array);
      let rejected = 0;
      const property = fc.asyncProperty(position, mutations, async (choice, steps) => {
        const changed = (cell) => (cell === cells[choice % cells.length] ? mutated(cell, steps) : cell);
        await writeDatabase(file, version, (database) => {
          for (const { name, sql, rows } of tables) {
            database.run(sql);
            for (const row of rows)
              database.run(`INSERT INTO ${name} VALUES (${row.map(() => '?')})`, row.map(changed));
          }
        });
        const restored = await indexerOf(root, cache).restore();
        if (restored) assert.equal(restored.files.size, 2);
        else rejected++;
      });
      await fc.assert(property, settings);
      assert.ok(rejected > numRuns / 2);
    });
  });
});
