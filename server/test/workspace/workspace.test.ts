import assert from 'node:assert/strict';
import fs from 'node:fs';
import { UsageError } from '../../src/model/session';
import { Workspace } from '../../src/workspace/workspace';
import { folderWith, writeFiles } from '../support/folders';
import { until } from './support';

const defining = (name) => `export function ${name}() {}\n`;

/** Only a type checker can tell whose `total` is called. */
const DOUBTFUL = {
  'tsconfig.json': '{"compilerOptions": {"strict": true, "lib": ["es5"]}}',
  'kinds.ts': `export class Cart { lines = 1; total() { return 1; } }
export class Bill { due = 1; total() { return 2; } }
export type Chosen<T> = T extends string ? Cart : Bill;\n`,
  'pay.ts': `import type { Chosen } from './kinds';
export function pay(chosen: Chosen<'cart'>) { return chosen.total(); }\n`,
};

function functionsIn(snapshot) {
  const symbols = [...snapshot.graph.symbols()].filter(({ kind }) => kind === 'function');
  return symbols.map(({ path, name }) => `${path} ${name}`).sort();
}

function targetsOfTotal(snapshot) {
  const [{ targets }] = snapshot.graph.callSitesIn('pay.ts');
  return targets
    .filter(({ certain }) => certain)
    .map(({ symbol, evidence }) => `${symbol.qualifiedName} ${evidence}`);
}

describe('Workspace', () => {
  const opened = [];
  afterEach(() => Promise.all(opened.splice(0).map((workspace) => workspace.close())));

  async function open(root, options = {}) {
    const workspace = await Workspace.open({
      roots: [root],
      cacheDir: folderWith(),
      servers: 'off',
      ...options,
    });
    opened.push(workspace);
    return workspace;
  }

  it('refuses a wrong root, and indexes an empty one', async () => {
    const root = folderWith();
    await assert.rejects(open(`${root}/absent`), UsageError);
    assert.equal((await (await open(root)).refresh()).files.size, 0);
  });

  for (const watch of [false, true]) {
    it(`sees what was written before a refresh, ${watch ? 'with' : 'without'} watchers`, async () => {
      const root = folderWith({ 'a.ts': defining('one') });
      const workspace = await open(root, { watch });
      const first = workspace.refresh();
      assert.equal(workspace.refresh(), first);
      await new Promise((resolve) => workspace.onProgress(resolve));
      writeFiles(root, { 'a.ts': defining('two'), 'b/c.py': 'def three(): pass\n' });
      const second = await workspace.refresh();
      assert.deepEqual(functionsIn(second), ['a.ts two', 'b/c.py three']);
      assert.equal(await workspace.refresh(), second);
      assert.equal(workspace.current, true);
    });
  }

  it('follows the disk and its settings unasked', async () => {
    const root = folderWith({ 'src/a.ts': defining('one'), 'b.ts': defining('two') });
    const workspace = await open(root, { watch: true });
    let heard = functionsIn(await workspace.refresh());
    workspace.onSnapshot((snapshot) => (heard = functionsIn(snapshot)));
    fs.renameSync(`${root}/src`, `${root}/lib`);
    await until(() => heard.join() === 'b.ts two,lib/a.ts one');
    writeFiles(root, { 'callscope.json': '{"exclude": ["b.ts"], "kind": 1}' });
    await until(() => heard.join() === 'lib/a.ts one');
    assert.deepEqual(
      workspace.latest.problems.map(({ code }) => code),
      ['invalid-settings'],
    );
  });

  it('is not current from a notified change until it is indexed', async () => {
    const root = folderWith({ 'a.ts': defining('one') });
    const workspace = await open(root);
    await workspace.refresh();
    writeFiles(root, { 'a.ts': defining('two') });
    workspace.notifyChanged([`${root}/a.ts`]);
    assert.equal(workspace.current, false);
    await until(() => workspace.current);
    assert.deepEqual(functionsIn(workspace.latest), ['a.ts two']);
    assert.equal(workspace.progress.phase, 'idle');
  });

  it('serves the cached snapshot before checking it', async () => {
    const root = folderWith({ 'a.ts': defining('one') });
    const cacheDir = folderWith();
    const first = await open(root, { cacheDir });
    await first.refresh();
    await first.close();
    assert.deepEqual(fs.readdirSync(root), ['a.ts']);

    writeFiles(root, { 'a.ts': defining('other') });
    const second = await open(root, { cacheDir });
    assert.deepEqual([functionsIn(second.latest), second.current], [['a.ts one'], false]);
    assert.deepEqual(functionsIn(await second.refresh()), ['a.ts other']);
  });

  it('answers, with a doubt, when the cache cannot be written', async () => {
    const workspace = await open(folderWith({ 'a.ts': defining('one') }), {
      cacheDir: `${folderWith({ file: '' })}/file`,
    });
    assert.deepEqual(functionsIn(await workspace.refresh()), ['a.ts one']);
    assert.deepEqual(
      workspace.doubts().map(({ code }) => code),
      ['cache-unwritable'],
    );
    await workspace.close();
  });

  it('takes new roots and exclusions, and keeps its own when given a wrong root', async () => {
    const outer = folderWith({
      'app/a.ts': defining('one'),
      'app/b.ts': defining('two'),
      'lib/c.ts': defining('three'),
    });
    const workspace = await open(`${outer}/app`);
    await workspace.refresh();
    await workspace.configure({ exclude: ['b.ts'] });
    await assert.rejects(workspace.configure({ roots: [`${outer}/absent`] }), UsageError);
    assert.deepEqual(functionsIn(await workspace.refresh()), ['a.ts one']);
    await workspace.configure({ roots: [`${outer}/app`, `${outer}/lib`] });
    assert.deepEqual(functionsIn(await workspace.refresh()), ['app/a.ts one', 'lib/c.ts three']);
  });

  describe('with language servers', () => {
    const settled = async (workspace) => targetsOfTotal(await workspace.settle({ names: ['total'] }));
    const asked = (workspace) => workspace.servers()[0].asked;

    it('asks once, across restarts, until the answer expires', async () => {
      const root = folderWith(DOUBTFUL);
      const options = { cacheDir: folderWith(), servers: 'on-demand' };
      const first = await open(root, options);
      assert.deepEqual(targetsOfTotal(await first.refresh()), []);
      assert.deepEqual(await settled(first), ['Cart.total typed']);
      await first.close();

      const uncached = await open(root, { ...options, servers: 'off', cachedAnswers: false });
      assert.deepEqual(await settled(uncached), []);

      writeFiles(root, { 'other.ts': defining('other') });
      const second = await open(root, options);
      assert.deepEqual([await settled(second), asked(second)], [['Cart.total typed'], 0]);

      writeFiles(root, { 'kinds.ts': DOUBTFUL['kinds.ts'].replace('Cart : Bill', 'Bill : Cart') });
      assert.deepEqual(targetsOfTotal(await second.refresh()), []);
      assert.deepEqual([await settled(second), asked(second)], [['Bill.total typed'], 1]);

      assert.deepEqual(targetsOfTotal(await second.rebuild()), []);
    });

    it('upgrades in the background once servers are allowed, also through a linked root', async () => {
      const link = `${folderWith()}/link`;
      fs.symlinkSync(folderWith(DOUBTFUL), link);
      const workspace = await open(link, { serversOffReason: 'Not trusted.' });
      assert.deepEqual(await settled(workspace), []);
      assert.deepEqual(
        workspace.servers().map(({ state, detail }) => [state, detail]),
        [['off', 'Not trusted.']],
      );
      const upgraded = new Promise((resolve) => workspace.onSnapshot(resolve));
      await workspace.configure({ servers: 'background' });
      assert.deepEqual(targetsOfTotal(await upgraded), ['Cart.total typed']);
    });
  });
});
