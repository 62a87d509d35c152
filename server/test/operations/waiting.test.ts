import assert from 'node:assert/strict';
import { ask } from '../../src/operations/ask';
import { catalogue } from '../../src/operations/catalogue';
import { Workspace } from '../../src/workspace/workspace';
import { folderWith } from '../support/folders';
import { codesOf, shop } from './shop';

describe('what a question waits for', () => {
  let workspace;
  const snapshotOf = async (root) => {
    await workspace?.close();
    workspace = await Workspace.open({ roots: [root], cacheDir: folderWith(), servers: 'off' });
    return workspace.refresh();
  };
  let first, wider;
  before(async () => {
    first = await snapshotOf(shop());
    const extra = "import { checkout } from './pay';\nexport function reorder() { checkout(null!); }\n";
    wider = await snapshotOf(shop({ 'src/reorder.ts': extra }));
  });
  after(() => workspace.close());

  /** Its servers' answers bring one more caller of `checkout` to light. */
  async function asked(name, input, host = {}, session = {}) {
    const focuses = [];
    const settle = (focus) => {
      focuses.push(focus);
      return host.settleLater ? new Promise(() => undefined) : Promise.resolve(wider);
    };
    const operation = catalogue.find((known) => known.name === name);
    const scripted = {
      current: true,
      refresh: async () => first,
      settle,
      servers: () => [],
      doubts: () => [],
      ...session,
    };
    return { focuses, answer: await ask(operation, input, { session: scripted, ...host }) };
  }

  it('is only what it needs', async () => {
    const focusesOf = async (name, input) => (await asked(name, { ...input, precise: true })).focuses;
    assert.deepEqual(await focusesOf('callers', { symbol: 'Cart.total' }), [{ names: ['total'], paths: [] }]);
    assert.deepEqual(await focusesOf('callers', { symbol: 'src/cart.ts:2:3' }), [
      { names: ['constructor', 'Cart'], paths: [] },
    ]);
    assert.deepEqual(await focusesOf('callees', { symbol: 'audit' }), [{ names: [], paths: ['src/pay.ts'] }]);
    assert.deepEqual(await focusesOf('dead-code', {}), [{ all: true }]);
    assert.deepEqual(await focusesOf('callers', { symbol: 'total' }), []);
    assert.deepEqual((await asked('callers', { symbol: 'checkout' })).focuses, []);
  });

  it('grows with the frontier of an impact', async () => {
    const { focuses } = await asked('impact', { symbol: 'checkout', precise: true });
    assert.deepEqual(
      focuses.map(({ names }) => names),
      [['checkout', 'main'], ['reorder']],
    );
  });

  it('is nothing in an editor, where the question only goes first in the queue', async () => {
    const { focuses, answer } = await asked('callers', { symbol: 'checkout' }, { settleLater: true });
    assert.deepEqual([focuses, answer.result.certain], [[{ names: ['checkout'] }], 1]);
  });

  it("passes on a stale index and the session's own doubts", async () => {
    const doubts = () => [{ code: 'server-failed', message: 'It died.' }];
    const { answer } = await asked('callers', { symbol: 'checkout' }, {}, { current: false, doubts });
    assert.deepEqual([codesOf(answer), answer.index.current], [['stale-index', 'server-failed'], false]);
  });
});
