import assert from 'node:assert/strict';
import fs from 'node:fs';
import { mock } from 'node:test';
import { writeDatabase } from '../../src/store/database';
import { engineVersion } from '../../src/store/version';
import { env, run } from '../cli/harness';
import { folderWith, writeFiles } from '../support/folders';
import { dumpOf } from '../support/graph-dump';
import { callsOf, freshDump, SAMPLE, withWorkspace } from './support';

const EDIT = { 'more.ts': "import { pay } from './pay';\npay();\n" };
const FILES = ['facts.sqlite', 'graph.sqlite'];

/** Indexes the root, and resolves with the folder that its cache was written to. */
const cacheOf = (root, cacheDir) =>
  withWorkspace(root, { cacheDir }, async (workspace) => {
    await workspace.refresh();
    return workspace.cacheFolder;
  });

/** The next run is right, and leaves a cache that is right by itself. */
async function checkRecovers(root, cacheDir) {
  const expected = await freshDump(root);
  await withWorkspace(root, { cacheDir }, async (workspace) => {
    assert.deepEqual(dumpOf(await workspace.refresh()), expected);
    assert.deepEqual(workspace.doubts(), []);
  });
  await withWorkspace(root, { cacheDir }, ({ latest }) => assert.deepEqual(dumpOf(latest), expected));
}

describe('the cache', () => {
  afterEach(() => mock.restoreAll());

  it('is the old one or the new one, when the writer is killed at any step', async () => {
    const [root, original] = [folderWith(SAMPLE), folderWith()];
    await cacheOf(root, original);
    const before = await freshDump(root);
    writeFiles(root, EDIT);
    const after = await freshDump(root);
    const stepsOfAWrite = 3;
    const steps = stepsOfAWrite * FILES.length;
    for (let step = 1; step <= steps; step++) {
      const cacheDir = folderWith();
      fs.cpSync(original, cacheDir, { recursive: true });
      const NODE_OPTIONS = `--require ${JSON.stringify(require.resolve('./interrupt-write.cjs'))}`;
      const { status } = run(['index', '--root', root, '--cache-dir', cacheDir], {
        env: { ...env, NODE_OPTIONS, KILL_AT_STEP: String(step) },
      });
      assert.notEqual(status, 0, `killed at step ${step}`);
      const restored = await withWorkspace(root, { cacheDir }, ({ latest }) => dumpOf(latest));
      assert.deepEqual(restored, step < steps ? before : after);
      await checkRecovers(root, cacheDir);
    }
  });

  it("loses a killed writer's temporary file, and not one that is being written", async () => {
    const [root, cacheDir] = [folderWith(SAMPLE), folderWith()];
    const folder = await cacheOf(root, cacheDir);
    writeFiles(folder, { 'old.tmp': '', 'new.tmp': '' });
    fs.utimesSync(`${folder}/old.tmp`, 1, 1);
    writeFiles(root, EDIT);
    await cacheOf(root, cacheDir);
    assert.deepEqual(fs.readdirSync(folder).sort(), [...FILES, 'new.tmp']);
  });

  const otherTables = (database) => database.run('CREATE TABLE other (value TEXT)');
  const damages = {
    empty: (file) => fs.truncateSync(file, 0),
    truncated: (file) => fs.truncateSync(file, fs.statSync(file).size - 1000),
    'not a database': (file) => fs.writeFileSync(file, 'Dear diary. '.repeat(100)),
    'a database of other tables': (file) => writeDatabase(file, engineVersion(), otherTables),
    'of another version': (file) => writeDatabase(file, 'older', otherTables),
    'of another workspace': async (file, name) => {
      const other = await cacheOf(folderWith({ 'cart.ts': 'export function other() {}' }), folderWith());
      fs.copyFileSync(`${other}/${name}`, file);
    },
  };
  for (const [what, damage] of Object.entries(damages)) {
    it(`is rebuilt when a file of it is ${what}`, async () => {
      for (const name of FILES) {
        const [root, cacheDir] = [folderWith(SAMPLE), folderWith()];
        await damage(`${await cacheOf(root, cacheDir)}/${name}`, name);
        await withWorkspace(root, { cacheDir }, ({ latest }) =>
          assert.equal(!latest, name === 'graph.sqlite'),
        );
        writeFiles(root, EDIT);
        await checkRecovers(root, cacheDir);
      }
    });
  }

  it('is not used by another version of the engine', async () => {
    const [root, cacheDir] = [folderWith(SAMPLE), folderWith()];
    const folder = await cacheOf(root, cacheDir);
    const contents = () => FILES.map((name) => fs.readFileSync(`${folder}/${name}`, 'hex'));
    const before = contents();
    const upgraded = folderWith({ 'engine-version.txt': 'newer' });
    for (const name of ['worker.js', 'wasm']) {
      fs.cpSync(`${process.env.CALLSCOPE_DIST}/${name}`, `${upgraded}/${name}`, { recursive: true });
    }
    const { stdout } = run(['callers', 'total', '--json', '--root', root, '--cache-dir', cacheDir], {
      env: { ...env, CALLSCOPE_DIST: upgraded },
    });
    assert.equal(JSON.parse(stdout).result.certain, 1);
    assert.ok(contents().every((content, at) => content !== before[at]));
    await withWorkspace(root, { cacheDir }, ({ latest }) => assert.equal(latest, undefined));
  });

  for (const code of ['ENOSPC', 'EROFS']) {
    it(`stays whole, and answers carry a doubt, when writing fails with ${code}`, async () => {
      const [root, cacheDir] = [folderWith(SAMPLE), folderWith()];
      const folder = await cacheOf(root, cacheDir);
      const before = await freshDump(root);
      writeFiles(root, EDIT);
      mock.method(fs.promises, 'writeFile', async (file, bytes) => {
        if (code === 'ENOSPC') fs.writeFileSync(file, bytes.subarray(0, 100));
        throw Object.assign(new Error('refused'), { code });
      });
      const doubts = await withWorkspace(root, { cacheDir }, async (workspace) => {
        assert.ok(callsOf(await workspace.refresh()).includes('more.ts:2:1 pay.ts#pay'));
        await workspace.close();
        return workspace.doubts();
      });
      assert.deepEqual(
        doubts.map((doubt) => [doubt.code, doubt.message.includes(code)]),
        [['cache-unwritable', true]],
      );
      assert.deepEqual(fs.readdirSync(folder).sort(), FILES);
      await withWorkspace(root, { cacheDir }, ({ latest }) => assert.deepEqual(dumpOf(latest), before));
      mock.restoreAll();
      await checkRecovers(root, cacheDir);
    });
  }

  it('need not exist for the command line to answer', () => {
    const cacheDir = `${folderWith({ file: '' })}/file`;
    const { status, stdout } = run([
      'callers',
      'total',
      '--json',
      '--root',
      folderWith(SAMPLE),
      '--cache-dir',
      cacheDir,
    ]);
    const { result, doubts } = JSON.parse(stdout);
    assert.deepEqual([status, result.certain, doubts.map(({ code }) => code)], [0, 1, ['cache-unwritable']]);
  });
});
