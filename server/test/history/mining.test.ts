import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Git } from '../../src/workspace/git/git';
import { Histories } from '../../src/workspace/history/histories';
import { folderWith, writeFiles } from '../support/folders';
import { commitAll, git } from '../support/git';
import { codesOf, repositoryOf, times } from './support';

const historyOf = (root, revision?, options = {}) =>
  new Histories({ roots: [root], ...options }).of(root, revision);
const filesOf = ({ commits }) => commits.map(({ files }) => files.toSorted().join(' '));

function cloneOf(origin, ...flags) {
  const root = folderWith();
  git(root, 'clone', '--quiet', ...flags, pathToFileURL(origin).href, '.');
  return root;
}

/** How many commits git is asked to compare while `task` runs. */
async function commitsRead(task) {
  const { bytes } = Git.prototype;
  let read = 0;
  Git.prototype.bytes = function (args, input) {
    if (args.includes('diff-tree')) read += input.trim().split('\n').length;
    return bytes.call(this, args, input);
  };
  await task().finally(() => (Git.prototype.bytes = bytes));
  return read;
}

describe('mining history', () => {
  it('counts as git log does, through renames and without merges', async () => {
    const root = repositoryOf([['a', 'b'], ['a', 'b'], ['a>c'], ['c', 'b>d'], ['c'], ['d']]);
    git(root, 'checkout', '--quiet', '-b', 'side');
    writeFiles(root, { c: 'c', d: 'd' });
    commitAll(root);
    git(root, 'checkout', '--quiet', 'main');
    git(root, 'merge', '--quiet', '--no-ff', '--no-edit', 'side');
    const logOf = (file) =>
      git(root, 'log', '--no-merges', '--follow', '--format=%H', '--', file).trim().split('\n');
    const [own, other] = [logOf('c'), logOf('d')];
    const counts = (await historyOf(root)).counts('c', 'd');
    assert.deepEqual(counts, { together: 4, of: 6 });
    assert.deepEqual(counts, { together: own.filter((it) => other.includes(it)).length, of: own.length });
  });

  it('answers as of a revision, by the names that files had then', async () => {
    const root = repositoryOf([['a', 'b'], ['a'], ['a>c', 'b']]);
    const history = await historyOf(root, 'HEAD~1');
    assert.deepEqual(filesOf(history), ['a', 'a b']);
    assert.equal(history.revision, git(root, 'rev-parse', 'HEAD~1').trim());
    for (const revision of ['nowhere', '--all'])
      assert.equal((await historyOf(root, revision)).code, 'unknown-revision');
  });

  it('keeps apart the files that had one path at different times', async () => {
    const root = repositoryOf([['a', 'b', 'x'], ['-b'], ['a>b'], ['a', 'y']]);
    assert.deepEqual(filesOf(await historyOf(root)), ['a y', 'b', '', 'b x']);
  });

  it('reads any name, also one that looks like a status', async () => {
    const names = ['R100', 'M', 'größe/日本語.txt', 'two\nlines', 'a "b".txt'];
    const history = await historyOf(repositoryOf([names, [], names]));
    assert.deepEqual(filesOf(history), [names.toSorted().join(' '), '', names.toSorted().join(' ')]);
  });

  it('follows files into a root below the top, and knows the size of the whole commit', async () => {
    const root = repositoryOf([
      ['a', 'b'],
      ['a>päck/a', 'b>päck/b'],
      ['päck/a', 'päckage/a', 'other'],
    ]);
    const history = await historyOf(path.join(root, 'päck'));
    assert.deepEqual(filesOf(history), ['a', 'a b', 'a b']);
    assert.equal(history.commits[0].size, 3);
  });

  it('reads only new commits, and drops those that were rewritten', async () => {
    const root = repositoryOf(times(4, ['a', 'b']));
    const options = { cacheFolder: folderWith() };
    const check = async (expected) =>
      assert.deepEqual((await historyOf(root, 'HEAD', options)).counts('a', 'b'), expected);
    assert.equal(await commitsRead(() => check({ together: 4, of: 4 })), 4);
    assert.equal(await commitsRead(() => check({ together: 4, of: 4 })), 0);
    git(root, 'reset', '--hard', '--quiet', 'HEAD~2');
    writeFiles(root, { a: 'alone' });
    commitAll(root);
    assert.equal(await commitsRead(() => check({ together: 2, of: 3 })), 1);

    for (const name of fs.readdirSync(options.cacheFolder))
      writeFiles(options.cacheFolder, { [name]: 'x'.repeat(200) });
    assert.equal(await commitsRead(() => check({ together: 2, of: 3 })), 3);
  });

  it('says when it stops short', async () => {
    const root = repositoryOf(times(4, ['a']));
    const [capped, whole] = await Promise.all(
      [3, 4].map((mostCommits) => historyOf(root, 'HEAD', { mostCommits })),
    );
    assert.deepEqual([capped.commits.length, codesOf(capped)], [3, ['history-capped']]);
    assert.deepEqual([whole.commits.length, codesOf(whole)], [4, []]);
  });

  it('says that a clone is shallow, and notices when it is deepened', async () => {
    const root = cloneOf(repositoryOf([['a', 'b'], ['a'], ['a']]), '--depth=2');
    const histories = new Histories({ roots: [root], cacheFolder: folderWith() });
    assert.deepEqual(codesOf(await histories.of(root)), ['history-shallow']);
    git(root, 'fetch', '--quiet', '--unshallow');
    const history = await histories.of(root);
    assert.deepEqual([filesOf(history), codesOf(history)], [['a', 'a', 'a b'], []]);
  });

  it('reads a clone without earlier contents, and says what it cannot follow', async () => {
    const origin = repositoryOf([['a', 'b'], ['a>c'], ['c', 'b']]);
    git(origin, 'config', 'uploadpack.allowFilter', 'true');
    const history = await historyOf(cloneOf(origin, '--filter=blob:none', '--no-checkout'));
    assert.deepEqual([filesOf(history), codesOf(history)], [['b c', 'a c', 'a b'], ['history-partial']]);
  });

  it('tells no commits from no repository', async () => {
    const root = folderWith();
    assert.equal((await historyOf(root)).code, 'no-repository');
    git(root, 'init');
    assert.deepEqual(codesOf(await historyOf(root)), ['no-history']);
  });
});
