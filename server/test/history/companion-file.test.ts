import assert from 'node:assert/strict';
import path from 'node:path';
import { folderWith, writeFiles } from '../support/folders';
import { commitAll, git } from '../support/git';
import { answerIn, codesOf, repositoryOf, times, unrelated } from './support';

const PAIR = [
  ...unrelated(6),
  ...times(3, ['model.txt', 'schéma.sql']),
  ['model.txt'],
  ...times(3, ['model.txt', 'schéma.sql']),
];
const many = (amount) => Array.from({ length: amount }, (_, at) => `bulk/${at}.txt`);

async function findingsIn(roots, input = {}) {
  const { result } = await answerIn(roots, 'review', input);
  return result.findings.items.filter(({ kind }) => kind === 'companion-file');
}

async function missedAfter(commits, edits: object = { 'model.txt': 'edited' }) {
  const root = repositoryOf(commits);
  writeFiles(root, edits);
  return (await findingsIn(root)).map(({ file }) => file);
}

describe('companion-file findings', () => {
  it('sit on the companion, unproven, with the counts', async () => {
    const root = repositoryOf(PAIR);
    writeFiles(root, { 'model.txt': 'edited' });
    const [{ file, line, proven, message, evidence }, ...rest] = await findingsIn(root);
    assert.deepEqual([file, line, proven, rest], ['schéma.sql', 1, false, []]);
    assert.equal(message, 'schéma.sql changes with model.txt in 6 of 7 commits, and not this time.');
    const revision = git(root, 'rev-parse', 'HEAD').trim();
    assert.deepEqual(evidence, [
      { type: 'history', file: 'model.txt', with: 'schéma.sql', together: 6, of: 7, revision },
    ]);
  });

  it("count only the commits up to the change's base", async () => {
    const root = repositoryOf([...PAIR, ...times(4, [['model.txt', 'edited']]), ['model.txt']]);
    const [{ evidence }] = await findingsIn(root, { base: 'HEAD~5' });
    assert.deepEqual([evidence[0].together, evidence[0].of], [6, 7]);
  });

  it('go by what is staged when asked to', async () => {
    const root = repositoryOf(PAIR);
    writeFiles(root, { 'model.txt': 'edited', 'schéma.sql': 'edited' });
    git(root, 'add', 'model.txt');
    assert.deepEqual(await findingsIn(root), []);
    assert.equal((await findingsIn(root, { staged: true }))[0].file, 'schéma.sql');
  });

  it('follow a companion that was renamed', async () => {
    assert.deepEqual(await missedAfter([...PAIR, ['schéma.sql>db/tables.sql']]), ['db/tables.sql']);
  });

  it('name the companion of a deleted file', async () => {
    assert.deepEqual(await missedAfter(PAIR, { 'model.txt': null }), ['schéma.sql']);
  });

  it('keep a lock file that goes with its manifest alone', async () => {
    assert.deepEqual(await missedAfter([...unrelated(8), ...times(5, ['model.txt', 'deps.lock'])]), [
      'deps.lock',
    ]);
  });

  const FALSE_COMPANIONS = {
    'a file that changes with everything': [
      ...unrelated(8, 'VERSION'),
      ...times(7, ['model.txt', 'VERSION']),
    ],
    'a changelog or a lock file, with no other commits to tell by': times(7, [
      'model.txt',
      'CHANGELOG.md',
      'deps.lock',
    ]),
    'a pair that met only in sweeps': [...unrelated(30), ...times(7, ['model.txt', ...many(25)])],
    "a pair that met only in a small project's sweeps": times(7, ['model.txt', ...many(6)]),
    'a file since deleted': [...PAIR, ['-schéma.sql']],
    'a pair that met twice': [...unrelated(6), ...times(2, ['model.txt', 'schéma.sql'])],
    'a pair that has parted': [...times(20, ['model.txt', 'schéma.sql']), ...times(5, ['model.txt'])],
  };
  for (const [trap, commits] of Object.entries(FALSE_COMPANIONS))
    it(`leave out ${trap}`, async () => assert.deepEqual(await missedAfter(commits), []));

  it('ask nothing of a change to the layout alone', async () => {
    const commits = [...PAIR, [['model.txt', 'a = 1\n'], 'schéma.sql']];
    assert.deepEqual(await missedAfter(commits, { 'model.txt': 'a=1\n\n' }), []);
  });

  it('are few, and say so', async () => {
    const pairs = many(7).map((file) => [file, `${file}.sql`]);
    const root = repositoryOf(times(5, pairs).flat());
    writeFiles(root, Object.fromEntries(pairs.map(([file]) => [file, 'edited'])));
    const answer = await answerIn(root, 'review');
    assert.equal(answer.result.findings.total, 5);
    assert.ok(codesOf(answer).includes('companions-capped'));
  });

  it('name their root when there are several', async () => {
    const top = repositoryOf([...unrelated(6), ...times(5, ['app/a.txt', 'app/b.txt'])]);
    const [app, other] = [path.join(top, 'app'), repositoryOf([['a.txt', 'b.txt']])];
    writeFiles(other, { 'b.txt': 'edited' });
    commitAll(other);
    writeFiles(other, { 'b.txt': 'edited again' });
    writeFiles(app, { 'a.txt': 'edited' });
    const findings = await findingsIn([other, app, folderWith()]);
    assert.deepEqual(
      findings.map(({ root, file, evidence: [cited] }) => [root, file, cited.root, cited.file, cited.with]),
      [[app, 'b.txt', app, 'a.txt', 'b.txt']],
    );
  });
});
