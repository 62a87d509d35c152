import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { ParserPool } from '../../src/extract/pool';
import { callsOf, freshDump, SAMPLE, withWorkspace } from '../faults/support';
import { folderWith, writeFiles } from '../support/folders';
import { commitAll, git, repositoryWith } from '../support/git';
import { dumpOf } from '../support/graph-dump';
import { until } from './support';

/** A chain of files from `first` on, each calling the function `name` of the one before. */
function chain(name, first, length) {
  const pathOf = (at) => `part${Math.floor(at / 50)}/file${at}`;
  const files = Array.from({ length }, (_, offset) => {
    const at = first + offset;
    const before = offset === 0 ? 'outside' : `../${pathOf(at - 1)}`;
    const text = `import { ${name} as before } from '${before}';\nexport function ${name}() { before(${at}); }\n`;
    return [`${pathOf(at)}.ts`, text];
  });
  return Object.fromEntries(files);
}

describe('checkouts', () => {
  afterEach(() => mock.restoreAll());

  it('a new worktree parses only the files that differ', async () => {
    const [root, cacheDir, worktree] = [repositoryWith(SAMPLE), folderWith(), `${folderWith()}/fix`];
    await withWorkspace(root, { cacheDir }, (workspace) => workspace.refresh());
    git(root, 'worktree', 'add', worktree);
    writeFiles(worktree, { 'new.py': 'import tool' });
    const expected = await freshDump(worktree);
    const extract = mock.method(ParserPool.prototype, 'extract');
    await withWorkspace(worktree, { cacheDir }, async (workspace) => {
      assert.deepEqual(dumpOf(await workspace.refresh()), expected);
    });
    const parsed = extract.mock.calls.map(({ arguments: [job] }) => Buffer.from(job.bytes).toString());
    assert.deepEqual(parsed, ['import tool']);
  });

  it('the watcher follows a switch of branch across a thousand files, and back', async function () {
    this.timeout(180_000);
    const root = repositoryWith(chain('old', 0, 1000));
    git(root, 'switch', '--create', 'next');
    writeFiles(root, { part0: null, part1: null, ...chain('next', 100, 1050) });
    commitAll(root);
    await withWorkspace(root, { watch: true }, async (workspace) => {
      await workspace.refresh();
      for (const [branch, name, length] of [
        ['main', 'old', 1000],
        ['next', 'next', 1050],
      ]) {
        git(root, 'switch', branch);
        await until(() => workspace.current && workspace.latest.files.size === length);
        const calls = callsOf(workspace.latest);
        assert.equal(calls.length, length - 1);
        assert.ok(calls.every((call) => call.endsWith(`#${name}`)));
        assert.deepEqual(dumpOf(workspace.latest), await freshDump(root));
      }
    });
  });
});
