import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { keyOf, VectorStore } from '../../src/jobs/search/vector-store';
import { folderWith } from '../support/folders';

const east = Float32Array.of(1, 0);
const newFile = () => path.join(folderWith(), 'search/vectors');

function write(file, ...texts) {
  const store = new VectorStore(file, 2);
  for (const text of texts) store.add(keyOf(text), Float32Array.of(0.6, -0.8));
  store.flush();
  return store;
}

const kept = (file, ...texts) => texts.filter((text) => new VectorStore(file, 2).has(keyOf(text)));

describe('the cache of vectors', () => {
  it('gives the same cosine before and after reopening', () => {
    const file = newFile();
    const fresh = write(file, 'a').similarity(keyOf('a'), east);
    assert.ok(Math.abs(fresh - 0.6) < 0.002);
    assert.equal(new VectorStore(file, 2).similarity(keyOf('a'), east), fresh);
    assert.equal(new VectorStore(file, 2).similarity(keyOf('b'), east), NaN);
  });

  it('loses only the records that are torn or damaged', () => {
    const file = newFile();
    write(file, 'a', 'b', 'c');
    const bytes = fs.readFileSync(file);
    bytes[13] ^= 1;
    fs.writeFileSync(file, bytes.subarray(0, -3));
    write(file, 'd');
    assert.deepEqual(kept(file, 'a', 'b', 'c', 'd'), ['b', 'd']);
  });

  it('keeps what two writers add', () => {
    const file = newFile();
    const first = write(file, 'a');
    write(file, 'b');
    first.add(keyOf('c'), east);
    first.flush();
    assert.deepEqual(kept(file, 'a', 'b', 'c'), ['a', 'b', 'c']);
  });

  it('drops unused vectors only once they are many', () => {
    const file = newFile();
    write(file, 'a', 'b').prune(new Set([keyOf('a')]));
    assert.deepEqual(kept(file, 'a', 'b'), ['a', 'b']);
    write(file, ...Array.from({ length: 1100 }, (_, at) => `${at}`)).prune(new Set([keyOf('a')]));
    assert.deepEqual(kept(file, 'a', 'b', '7'), ['a']);
  });

  it('works from memory when it cannot be written, and says why', () => {
    const store = write(path.join(folderWith({ file: '' }), 'file/vectors'), 'a');
    assert.ok(store.has(keyOf('a')));
    assert.match(store.cache.trouble, /EEXIST|ENOTDIR/);
  });
});
