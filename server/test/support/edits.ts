import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { indexerOf } from './engine';
import { folderWith, writeFiles } from './folders';
import { dumpOf } from './graph-dump';

/**
 * Applies named edits in turn, restarting now and then. Each must change the graph, and leave it equal to a fresh
 * one. Null deletes a file.
 */
export async function checkEdits(start, edits) {
  const [root, cache] = [folderWith(start), folderWith()];
  let kept = indexerOf(root, cache);
  let before = dumpOf(await kept.update());
  for (const [step, [name, files]] of Object.entries(edits).entries()) {
    if (step % 3 === 2) {
      await kept.indexer.persist();
      kept = indexerOf(root, cache);
      assert.ok(await kept.restore());
    }
    for (const [file, text] of Object.entries(files)) {
      if (text === null) fs.rmSync(path.join(root, file));
      else writeFiles(root, { [file]: text });
    }
    const after = dumpOf(await kept.update());
    assert.deepEqual(after, dumpOf(await indexerOf(root).update()), name);
    assert.notDeepEqual(after, before, name);
    before = after;
  }
}
