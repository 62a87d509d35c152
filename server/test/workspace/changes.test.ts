import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Workspace } from '../../src/workspace/workspace';
import { snapshotOf } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';
import { commitAll, git, repositoryWith } from '../support/git';
import { dumpOf } from '../support/graph-dump';

async function withWorkspace(root, use) {
  const workspace = await Workspace.open({
    roots: [root],
    servers: 'off',
    cacheDir: folderWith(),
    dataDir: folderWith(),
  });
  try {
    return await use(workspace);
  } finally {
    await workspace.close();
  }
}

const changeIn = (root, request = {}) => withWorkspace(root, (workspace) => workspace.change(request));
const listed = ({ files }) => files.map(({ before = '', after = '' }) => `${before}>${after}`);
const assertIsIndexOf = async ({ snapshot }, files) =>
  assert.deepEqual(dumpOf(snapshot), dumpOf(await snapshotOf(files)));

const FIRST = {
  'tsconfig.json': '{"compilerOptions": {"paths": {"@a": ["./a.ts"]}}}',
  'main.ts': "import { a } from '@a';\nimport { é } from './old/é';\na();\né();\n",
  'a.ts': 'export function a() {}\n',
  'old/é.ts': 'export function é() {}\n',
};

describe('a change', () => {
  it('has on each side the graph that a fresh index would, and leaves the checkout alone', async () => {
    const root = repositoryWith(FIRST);
    const now = {
      'tsconfig.json': '{}',
      'main.ts': FIRST['main.ts'],
      'a.ts': 'export function b() {}\n',
      'new/é.ts': FIRST['old/é.ts'],
    };
    fs.rmSync(path.join(root, 'old'), { recursive: true });
    writeFiles(root, now);
    const index = fs.readFileSync(path.join(root, '.git/index'));
    const change = await changeIn(root);
    assert.deepEqual(listed(change), ['a.ts>a.ts', 'old/é.ts>new/é.ts', 'tsconfig.json>tsconfig.json']);
    await assertIsIndexOf(change.before, FIRST);
    await assertIsIndexOf(change.after, now);
    assert.deepEqual(
      [change.before.textOf('a.ts'), change.before.textOf('new/é.ts')],
      [FIRST['a.ts'], undefined],
    );
    assert.deepEqual(fs.readFileSync(path.join(root, '.git/index')), index);
  });

  it('follows saves and commits', async () => {
    const root = repositoryWith(FIRST);
    await withWorkspace(root, async (workspace) => {
      assert.deepEqual(listed(await workspace.change({})), []);
      writeFiles(root, { 'a.ts': '\n' });
      await assertIsIndexOf((await workspace.change({})).before, FIRST);
      commitAll(root);
      writeFiles(root, { 'main.ts': '\n' });
      const change = await workspace.change({});
      assert.deepEqual(listed(change), ['main.ts>main.ts']);
      await assertIsIndexOf(change.before, { ...FIRST, 'a.ts': '\n' });
    });
  });

  it('ends at what is staged, when asked', async () => {
    const root = repositoryWith(FIRST);
    writeFiles(root, { 'a.ts': 'export function staged() {}\n' });
    git(root, 'add', 'a.ts');
    writeFiles(root, { 'a.ts': FIRST['a.ts'], 'main.ts': '', 'untracked.ts': 'export {};\n' });
    const change = await changeIn(root, { staged: true });
    assert.deepEqual(listed(change), ['a.ts>a.ts']);
    await assertIsIndexOf(change.before, FIRST);
    await assertIsIndexOf(change.after, { ...FIRST, 'a.ts': 'export function staged() {}\n' });
  });

  it('starts at the merge base, in a root below the top', async () => {
    const top = repositoryWith({ 'app/a.py': 'a = 1\n', 'app/b.py': 'b = 1\n', 'other.py': '' });
    git(top, 'branch', 'topic');
    writeFiles(top, { 'app/b.py': 'b = 2\n' });
    commitAll(top);
    git(top, 'checkout', 'topic');
    writeFiles(top, { 'app/a.py': 'a = 2\n', 'other.py': 'c = 1\n' });
    commitAll(top);
    assert.deepEqual(listed(await changeIn(path.join(top, 'app'), { base: 'main' })), ['a.py>a.py']);
  });

  it('is everything before the first commit, and not a change of line ends alone', async () => {
    const fresh = folderWith({ 'a.py': 'a = 1\n' });
    git(fresh, 'init');
    assert.deepEqual(listed(await changeIn(fresh)), ['>a.py']);
    commitAll(fresh);
    writeFiles(fresh, { 'a.py': 'a = 1\r\n' });
    assert.deepEqual(listed(await changeIn(fresh)), []);
  });

  it('says why there is none', async () => {
    assert.equal((await changeIn(folderWith({ 'a.py': '' }))).unavailable.code, 'no-repository');
    const root = repositoryWith(FIRST);
    await assert.rejects(changeIn(root, { base: '--output=x' }), /"--output=x" is not a commit/);
    git(root, 'checkout', '--orphan', 'apart');
    writeFiles(root, { 'b.ts': '' });
    commitAll(root);
    assert.equal((await changeIn(root, { base: 'main' })).unavailable.code, 'no-merge-base');
  });

  it('runs no program that the repository configures', async () => {
    const root = repositoryWith({ 'a.py': 'a = 1\n', '.gitattributes': '* filter=mark diff=mark\n' });
    for (const key of ['filter.mark.clean', 'diff.mark.textconv', 'diff.external', 'core.fsmonitor'])
      git(root, 'config', key, 'touch ran; cat');
    writeFiles(root, { 'a.py': 'a = 2\n' });
    assert.deepEqual(listed(await changeIn(root)), ['a.py>a.py']);
    await changeIn(root, { staged: true });
    assert.equal(fs.existsSync(path.join(root, 'ran')), false);
  });
});
