import assert from 'node:assert/strict';
import path from 'node:path';
import { questioning } from '../operations/harness';
import { folderWith } from '../support/folders';
import { answerIn, codesOf, repositoryOf, times, unrelated } from './support';

const SOURCES = {
  'cart.py': 'def total():\n    return 1\n\ndef empty():\n    return 0\n',
  'pay.py': 'from cart import total\n\ndef pay():\n    return total()\n',
  'reset.py': 'from cart import empty\n\ndef reset():\n    return empty()\n',
  'tests/test_cart.py': 'from cart import total\n\ndef test_total():\n    assert total() == 1\n',
  'other.py': 'def other():\n    return 2\n',
};
const COMMITS = [
  Object.entries(SOURCES),
  ...unrelated(10, 'CHANGELOG.md'),
  ...times(6, ['cart.py', 'docs/größe.md', 'gone.txt', 'CHANGELOG.md']),
  ['-gone.txt'],
];

const filesOf = ({ result }) => result.files.items.map(({ file }) => file);
const reasonsOf = ({ result }) =>
  Object.fromEntries(result.files.items.map(({ file, reasons }) => [file, reasons]));

describe('companions', () => {
  const { ask, roots } = questioning(() => repositoryOf(COMMITS));

  it('gives the reasons from history, the graph and names', async () => {
    const answer = await ask('companions', { symbol: 'cart.py', minConfidence: 0 });
    assert.deepEqual(reasonsOf(answer), {
      'docs/größe.md': ['changes with this file in 6 of 7 commits'],
      'tests/test_cart.py': ['has 1 caller of it', 'has 1 test that reaches it', 'is named like its test'],
      'pay.py': ['has 1 caller of it'],
      'reset.py': ['has 1 caller of it'],
    });
    assert.deepEqual(filesOf(answer).slice(0, 2), ['docs/größe.md', 'tests/test_cart.py']);
    assert.deepEqual(answer.result.files.items[0].history, { together: 6, of: 7 });
    assert.match(
      answer.doubts.find(({ code }) => code === 'changes-with-everything').message,
      /CHANGELOG\.md/,
    );
  });

  it("takes a symbol's own callers, and its file's history", async () => {
    const answer = await ask('companions', { symbol: 'empty', minConfidence: 0, scope: 'production' });
    assert.deepEqual(filesOf(answer), ['docs/größe.md', 'reset.py']);
    assert.ok(codesOf(answer).includes('history-of-file'));
  });

  it('takes a file that is not source, by any spelling of its path', async () => {
    for (const symbol of ['docs/größe.md', './docs/größe.md', path.join(roots[0], 'docs/größe.md')])
      assert.deepEqual(filesOf(await ask('companions', { symbol })), ['cart.py']);
  });

  it('tells a file with no companions from one that is not there', async () => {
    assert.deepEqual(filesOf(await ask('companions', { symbol: 'other.py' })), []);
    for (const symbol of ['gone.txt', 'nothing', 'docs', `../${path.basename(roots[0])}/cart.py`])
      assert.equal((await ask('companions', { symbol })).status, 'not-found', symbol);
  });

  it('answers from the graph and names without git, and says so', async () => {
    const answer = await answerIn(folderWith(SOURCES), 'companions', { symbol: 'cart.py' });
    assert.equal(filesOf(answer)[0], 'tests/test_cart.py');
    assert.ok(codesOf(answer).includes('no-repository'));
  });

  it("keeps to the file's own root, and asks which is meant", async () => {
    const both = [
      repositoryOf(times(5, ['a.txt', 'b.txt'])),
      repositoryOf(times(5, ['a.txt', 'c.txt', 'b.txt'])),
    ];
    const { result } = await answerIn(both, 'companions', { symbol: path.join(both[0], 'a.txt') });
    assert.deepEqual(
      result.files.items.map(({ root, file }) => [root, file]),
      [[both[0], 'b.txt']],
    );
    await assert.rejects(answerIn(both, 'companions', { symbol: 'a.txt' }), /Several roots have a\.txt/);
  });
});
