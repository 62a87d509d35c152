import assert from 'node:assert/strict';
import fc from 'fast-check';
import { indexerOf } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';
import { dumpOf } from '../support/graph-dump';
import { applyEdit, histories } from '../support/random-edits';

const seed = Number(process.env.CALLSCOPE_SEED ?? 20240917);
const numRuns = Number(process.env.CALLSCOPE_RUNS ?? 25);

describe('an incremental index', () => {
  for (const language of ['typescript', 'python', 'python callbacks']) {
    it(`equals a fresh one after any edits to ${language}, across restarts too`, async function () {
      this.timeout(numRuns * 10_000);
      const property = fc.asyncProperty(histories(language, 12), async ({ files, edits }) => {
        const [root, cache] = [folderWith(files), folderWith()];
        let kept = indexerOf(root, cache);
        dumpOf(await kept.update());
        for (const [step, edit] of edits.entries()) {
          if (step % 5 === 3) {
            await kept.indexer.persist();
            kept = indexerOf(root, cache);
            assert.ok(await kept.restore());
          }
          applyEdit(root, edit);
          assert.deepEqual(dumpOf(await kept.update()), dumpOf(await indexerOf(root).update()));
        }
      });
      await fc.assert(property, { seed, numRuns, includeErrorInReport: true });
    });
  }

  it('links only the files that read what changed', async () => {
    const root = folderWith({
      'lib.ts': 'export function f(): void { g(); }\nexport function g(): void {}',
      'uses-f.ts': "import { f } from './lib';\nf();",
      'wants-h.ts': "import { h } from './lib';\nh();",
      'apart.ts': 'export function h() {}',
    });
    const { indexer, update } = indexerOf(root);
    const workFor = async (text) => {
      writeFiles(root, { 'lib.ts': text });
      await update();
      return indexer.work;
    };
    const first = await update();
    assert.deepEqual(indexer.work, { parsed: 4, linked: 4 });
    assert.equal(await update(), first);
    assert.deepEqual(indexer.work, { parsed: 0, linked: 0 });

    const moved = '\n\nexport function f(): void { f(); }\nexport function g(): void {}';
    assert.deepEqual(await workFor(moved), { parsed: 1, linked: 1 });
    assert.deepEqual(await workFor(`${moved}\nexport function h() {}`), { parsed: 1, linked: 2 });
  });

  it('neither parses nor links when it is reopened', async () => {
    const [root, cache] = [folderWith({ 'a.py': 'def f(): pass\nf()' }), folderWith()];
    const first = indexerOf(root, cache);
    const expected = dumpOf(await first.update());
    await first.indexer.persist();

    const second = indexerOf(root, cache);
    assert.deepEqual(dumpOf(await second.restore()), expected);
    assert.deepEqual(dumpOf(await second.update()), expected);
    assert.deepEqual(second.indexer.work, { parsed: 0, linked: 0 });
  });
});
