import assert from 'node:assert/strict';
import v8 from 'node:v8';
import vm from 'node:vm';
import { folderWith, writeFiles } from '../support/folders';
import { dumpOf } from '../support/graph-dump';
import { freshDump, SAMPLE, withWorkspace } from './support';

const MEGABYTE = 2 ** 20;

async function bytesInUse() {
  v8.setFlagsFromString('--expose-gc');
  const collect = vm.runInNewContext('gc');
  // Buffers are freed a turn after the objects that hold them.
  collect();
  await new Promise(setImmediate);
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Large enough that keeping one snapshot, record or set of unpacked facts for each save would show. */
function textAt(save) {
  const steps = Array.from({ length: 60 }, (_, at) => `function step${at}() { new Cart().total(${save}); }`);
  return `import { Cart } from './cart';\n${steps.join('\n')}\nexport function renamed${save}() { step0(); }`;
}

describe('memory', () => {
  it('stays flat over a thousand saves', async function () {
    this.timeout(240_000);
    const root = folderWith(SAMPLE);
    await withWorkspace(root, { watch: true }, async (workspace) => {
      let saves = 0;
      const bytesAfter = async (more) => {
        for (const end = saves + more; saves < end; saves++) {
          writeFiles(root, { 'steps.ts': textAt(saves) });
          workspace.notifyChanged([`${root}/steps.ts`]);
          assert.ok(dumpOf(await workspace.refresh()).some((line) => line.includes(`#renamed${saves} `)));
        }
        return bytesInUse();
      };
      const warm = await bytesAfter(100);
      const growth = (await bytesAfter(1000)) - warm;
      // Up to 4 MB of packed facts are kept on purpose, for an undo.
      assert.ok(growth < 8 * MEGABYTE, `grew by ${(growth / MEGABYTE).toFixed(1)} MB`);
      assert.deepEqual(dumpOf(workspace.latest), await freshDump(root));
    });
  });
});
