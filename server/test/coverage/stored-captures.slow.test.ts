import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { start } from '../cli/harness';
import { captureFile, importInto, kitCapture, namesCapture, rowsOf } from '../support/coverage';
import { fixtures, folderWith, writeFiles } from '../support/folders';
import { codesOf, inWorkspace, SHOP, SHOP_ROWS, SHOP_RUNS, statesOf } from './support';

const MIXED = {
  ...SHOP,
  'web/a.ts': 'export function a() {}\n',
  'web/a.test.ts': "it('works', () => {});\n",
};
const WEB_RUNS = { 'web/a.test.ts::works': ['web/a.ts::a'] };
const idsOf = (snapshot) => Object.keys(rowsOf(snapshot));
const storeOf = (workspace) => path.join(workspace.dataFolder, 'coverage');
const webKit = (runner) =>
  kitCapture(
    [
      { type: 'function', id: 0, path: 'web/a.ts', line: 1, name: 'a' },
      { type: 'test', id: 'web/a.test.ts::works', path: 'web/a.test.ts', line: 1, functions: [0] },
    ],
    runner,
  );

describe('imported coverage', () => {
  it('outlasts a rebuild and a lost cache, until it is cleared', async () => {
    const [root, dataDir] = [folderWith(SHOP), folderWith()];
    await inWorkspace(root, (_, ask) => ask('coverage import', { file: namesCapture(SHOP_RUNS) }), {
      dataDir,
    });
    await inWorkspace(
      root,
      async (workspace, ask) => {
        assert.deepEqual(rowsOf(await workspace.rebuild()), SHOP_ROWS);
        const [{ tests, testsJoined, functions, files }] = (await ask('status')).result.coverage;
        assert.deepEqual([tests, testsJoined, functions, files], [2, 2, 2, 1]);
        assert.deepEqual((await ask('coverage clear')).result, { cleared: 1 });
        assert.equal(workspace.latest.coverage, undefined);
      },
      { dataDir },
    );
  });

  it("replaces the same runner's view of the same code, and no other", () =>
    inWorkspace(folderWith(MIXED), async (workspace, ask) => {
      await importInto(workspace, SHOP_RUNS);
      const both = captureFile(['jest', 'mocha'].map((runner) => fs.readFileSync(webKit(runner))).join(''));
      await importInto(workspace, both);
      const { result } = await ask('coverage import', { file: webKit('jest') });
      const namesIn = (captures) => captures.map(({ runner, format }) => runner ?? format);
      assert.deepEqual([result.replaced, result.kept].map(namesIn), [
        ['jest'],
        ['stitchgraph-coverage-v1', 'mocha'],
      ]);
      const snapshot = await importInto(workspace, { 'tests/other.py::test_b': ['shop/cart.py::unused'] });
      assert.deepEqual(snapshot.coverage.tests.map(({ id, runner }) => runner ?? id).sort(), [
        'jest',
        'mocha',
        'tests/other.py::test_b',
      ]);
      assert.deepEqual(statesOf(snapshot, 'total', 'unused'), ['not-executed', 'executed']);
      assert.equal(fs.readdirSync(storeOf(workspace)).length, 3);
    }));

  it('is added to with --add, where the later row of a test counts', () =>
    inWorkspace(folderWith(SHOP), async (workspace) => {
      await importInto(workspace, SHOP_RUNS);
      const shard = { 'tests/test_cart.py::test_tax': ['shop/cart.py::unused', 'shop/cart.py::total'] };
      const snapshot = await importInto(workspace, shard, { add: true });
      assert.deepEqual(rowsOf(snapshot), {
        'tests/test_cart.py::test_tax': ['shop/cart.py#total', 'shop/cart.py#unused'],
        'tests/test_cart.py::test_total': ['shop/cart.py#total'],
      });
      assert.deepEqual(statesOf(snapshot, 'tax'), ['not-executed']);
    }));

  it('loses nothing to other processes that import at once, and a running server hears of them', () => {
    const [root, dataDir] = [folderWith(MIXED), folderWith()];
    return inWorkspace(
      root,
      async (workspace) => {
        await workspace.refresh();
        const heard = new Promise((resolve) => {
          workspace.onSnapshot((snapshot) => snapshot.coverage && resolve(undefined));
        });
        const writers = [SHOP_RUNS, WEB_RUNS, SHOP_RUNS].map(
          (runs) =>
            start(['coverage', 'import', namesCapture(runs), '--root', root, '--data-dir', dataDir]).exited,
        );
        assert.deepEqual(await Promise.all(writers), [0, 0, 0]);
        await heard;
        const snapshot = await workspace.refresh();
        assert.deepEqual(idsOf(snapshot), [...Object.keys(SHOP_RUNS).sort(), ...Object.keys(WEB_RUNS)]);
        assert.equal(snapshot.coverage.captures.length, 2);
      },
      { dataDir, watch: true },
    );
  });

  it('is reported, and left as it is, when it is damaged or of a later format', () =>
    inWorkspace(folderWith(SHOP), async (workspace, ask) => {
      const later = gzipSync('{"format":"coverage-2"}');
      writeFiles(storeOf(workspace), { '1-a.json.gz': later, '2-b.json.gz': later.subarray(0, -3) });
      const { status, doubts } = await ask('gaps');
      assert.deepEqual([status, codesOf(doubts)], ['unavailable', ['no-coverage', 'unreadable-coverage']]);
      assert.deepEqual(rowsOf(await importInto(workspace, SHOP_RUNS)), SHOP_ROWS);
      assert.equal(fs.readdirSync(storeOf(workspace)).length, 3);
    }));

  it('opens as a release stored it, in format 1, and still tells which function was edited', () => {
    const root = folderWith({
      ...SHOP,
      'shop/cart.py': `\n${SHOP['shop/cart.py'].replace('return 2', 'return 0')}`,
    });
    return inWorkspace(root, async (workspace) => {
      fs.cpSync(path.join(fixtures, 'stored/coverage-1'), workspace.dataFolder, { recursive: true });
      const snapshot = await workspace.refresh();
      assert.deepEqual(rowsOf(snapshot), SHOP_ROWS);
      assert.deepEqual(statesOf(snapshot, 'total', 'tax', 'unused'), ['executed', 'stale', 'not-executed']);
    });
  });
});
