import assert from 'node:assert/strict';
import { ImportStore } from '../../src/store/imported';
import { copyOfFixture } from '../support/folders';

describe('what a release stored in the data folder', () => {
  it('opens whole: an imported index, format 1', async () => {
    const answers = new Map([
      [2 * 2 ** 24 + 5, { is: 'symbols', ids: ['b.ts#B.run'] }],
      [3 * 2 ** 24 + 1, { is: 'outside' }],
    ]);
    assert.deepEqual(await new ImportStore(copyOfFixture('stored/imported-1')).read(), [
      {
        tool: 'scip-typescript',
        folder: '.',
        documents: 2,
        found: 2,
        changed: ['b.ts'],
        unproven: 1,
        files: new Map([['a.ts', { stamp: 'stamp', targets: { 'b.ts': 'surface' }, answers }]]),
      },
    ]);
  });
});
