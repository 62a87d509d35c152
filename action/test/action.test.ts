import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { runNode } from '../../scripts/support.mjs';
import { folderWith, writeFiles } from '../../server/test/support/folders';
import { commitAll, git } from '../../server/test/support/git';
import { commandsIn } from '../src/verdicts';
import { BOT, GitHub, TOKEN } from './github';

const MARKER = '<!-- callscope-review . -->';
const tax = (parameters) => `def tax(${parameters}):\n    return 1\n`;
const calls = (times) => `from tax import tax\n${'print(tax(1))\n'.repeat(times)}`;
const ODD = 'odd (1) @writer #7\n::error::forged.py';

describe('the GitHub Action', () => {
  const [built, server] = [folderWith(), folderWith()];
  const origin = path.join(server, 'acme/shop');
  const commits = {};
  let github;

  function commit(files) {
    writeFiles(origin, files);
    commitAll(origin);
    return git(origin, 'rev-parse', 'HEAD').trim();
  }

  before(() => {
    assert.ok(runNode(['scripts/build.mjs', '--out', built, '--only', 'action']));
    git(server, 'init', '--initial-branch', 'main', origin);
    const start = commit({
      'tax.py': tax('amount'),
      'main.py': calls(1),
      'big/tax.py': tax('amount').replace('1', '2'),
      'big/callscope.json': '{}',
      [`big/${ODD}`]: calls(400),
      'callscope.json': '{"exclude": ["big/**"]}',
    });
    commits.base = commit({ 'later.py': 'def _spare():\n    pass\n' });
    git(origin, 'checkout', '--quiet', '--detach', start);
    commits.head = commit({ 'tax.py': tax('amount, region'), 'big/tax.py': tax('') });
    commits.fixed = commit({ 'main.py': calls(1).replace('1', '1, 2') });
    git(origin, 'update-ref', 'refs/pull/7/head', commits.fixed);
  });
  beforeEach(async () => (github = await new GitHub({ ...commits }).listen()));
  afterEach(() => github.close());

  const commented = (comment) => ({ issue: { number: 7, pull_request: {} }, comment });

  function act(inputs = {}, event = { pull_request: { number: 7 } }) {
    const folder = folderWith({ event: JSON.stringify(event), summary: '', output: '' });
    const read = (name) => fs.readFileSync(path.join(folder, name), 'utf8');
    const env = {
      PATH: process.env.PATH,
      CALLSCOPE_DIST: process.env.CALLSCOPE_DIST,
      RUNNER_TEMP: folder,
      GITHUB_API_URL: github.url,
      GITHUB_SERVER_URL: pathToFileURL(server).href,
      GITHUB_REPOSITORY: 'acme/shop',
      GITHUB_EVENT_NAME: event.comment ? 'issue_comment' : event.pull_request ? 'pull_request' : 'push',
      GITHUB_EVENT_PATH: path.join(folder, 'event'),
      GITHUB_STEP_SUMMARY: path.join(folder, 'summary'),
      GITHUB_OUTPUT: path.join(folder, 'output'),
      INPUT_TOKEN: TOKEN,
      ...Object.fromEntries(Object.entries(inputs).map(([name, it]) => [`INPUT_${name.toUpperCase()}`, it])),
    };
    return new Promise((resolve) =>
      execFile(process.execPath, [path.join(built, 'action.js')], { env }, (error, out, said) =>
        resolve({
          status: error?.code ?? 0,
          log: out + said,
          summary: read('summary'),
          output: read('output'),
        }),
      ),
    );
  }

  it('writes one comment of the change since the merge base, and keeps it up to date', async () => {
    const first = await act({ check: 'true' });
    assert.deepEqual(
      [first.status, first.log, first.output],
      [1, '::error::1 finding is proven.\n', 'findings=1\nproven=1\n'],
    );
    const [comment] = github.comments;
    assert.ok(comment.body.startsWith(`${MARKER}\n\n## Callscope: 1 finding, 1 proven\n\n2 files and`));
    assert.ok(comment.body.includes(`/acme/shop/blob/${commits.head}/main.py?plain=1#L2)`));
    assert.equal(first.summary, `${comment.body}\n`);

    github.commits.head = commits.fixed;
    assert.equal((await act({ check: 'true' })).status, 0);
    await act();
    assert.match(comment.body, /^## Callscope: no findings$/m);
    assert.deepEqual(github.writes, ['POST /issues/7/comments', 'PATCH /issues/comments/1']);
  });

  it("finds its comment on a later page, and leaves another's marker alone", async () => {
    const forged = github.add('writer', `${MARKER} mine`);
    github.add(BOT, `Another workflow quotes ${MARKER}`);
    github.add(null, 'By a deleted account.');
    for (let n = 0; n < 220; n++) github.add('reader', 'Nice.');
    const [own, spare] = [github.add(BOT, MARKER), github.add(BOT, MARKER)];
    await act();
    assert.deepEqual(github.writes, [
      `PATCH /issues/comments/${own.id}`,
      `DELETE /issues/comments/${spare.id}`,
    ]);
    assert.equal(forged.body, `${MARKER} mine`);
  });

  it("knows its comment when the token is a person's", async () => {
    github.person = 'owner';
    github.add(BOT, MARKER);
    github.add('owner', MARKER);
    await act();
    assert.deepEqual(github.writes, ['PATCH /issues/comments/2']);
  });

  it('takes commands from people with write access alone, the last one counting', async () => {
    await act();
    const [own] = github.comments;
    const [, id] = /`(\w{10})`<br>/.exec(own.body);
    for (const login of ['reader', 'stranger']) {
      github.requests.length = 0;
      const { status } = await act({}, commented(github.add(login, `/callscope wrong ${id}`)));
      assert.deepEqual([status, github.requests], [0, [`GET /collaborators/${login}/permission`]]);
    }
    await act({}, commented(github.add('writer', `Hm.\r\n/callscope wrong ${id} it is never run`)));
    assert.match(own.body, /1 finding, 0 proven[^]*Marked wrong/);

    github.add('reader', `/callscope useful ${id}`);
    assert.equal((await act({ check: 'true' })).status, 0);
    const { status } = await act(
      { check: 'true' },
      commented(github.add('owner', `/callscope useful ${id}`)),
    );
    assert.match(own.body, /1 finding, 1 proven[^]*marked useful/);
    assert.equal(status, 0);
  });

  it('takes no command that is quoted, fenced, hidden or malformed', () => {
    const line = '/callscope wrong 0123456789';
    const bodies = [
      `> ${line}`,
      `Say ${line}`,
      `\`\`\`\n${line}\n\`\`\``,
      `~~~\n${line}`,
      `<!--\n${line}\n-->`,
    ];
    assert.deepEqual([...bodies, `${line}a`, '/callscope wrong --precise'].flatMap(commandsIn), []);
    assert.deepEqual(commandsIn(`\`\`\`\ncode\n\`\`\`\n${line}\n/callscope useful \`abcdef0123\``), [
      ['0123456789', 'wrong'],
      ['abcdef0123', 'useful'],
    ]);
  });

  it('asks nothing for a comment on an issue, or one without a command', async () => {
    const comment = { user: { login: 'owner' }, body: '/callscope wrong 0123456789' };
    const runs = [
      await act({}, { issue: { number: 7 }, comment }),
      await act({}, commented({ ...comment, body: 'Thanks.' })),
    ];
    assert.deepEqual([runs.map(({ status }) => status), github.requests], [[0, 0], []]);
  });

  it('fits a long review of a folder into a comment, with odd names kept as text', async () => {
    const { status, summary, log } = await act({ root: './big/' });
    const [{ body }] = github.comments;
    const shown = body.match(/^- \*\*broken-call/gm).length;
    assert.ok(body.length > 55_000 && body.includes(`Left out to fit: ${400 - shown} findings`));
    assert.equal(summary.match(/^- \*\*broken-call/gm).length, 400);
    assert.ok(
      body.includes('/big/odd%20%281%29%20%40writer%20%237%0A%3A%3Aerror%3A%3Aforged.py?plain=1#L2)'),
    );
    assert.doesNotMatch(body.replace(/`[^`\n]*`/g, ''), /@writer|#7|::error/);
    assert.deepEqual([status, log], [0, '']);
  });

  it("falls back to the job's summary with a fork's read-only token", async () => {
    github.readOnly = true;
    const { status, log, summary } = await act();
    assert.deepEqual([status, github.comments], [0, []]);
    assert.match(log, /^::warning::GitHub refused the comment: Resource not accessible.*job's summary.*\n$/);
    assert.match(summary, /1 finding, 1 proven/);
  });

  it('waits out both kinds of rate limit, and tries again after a failure', async () => {
    const spent = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': `${Math.floor(Date.now() / 1000)}` };
    const once = new Map([
      ['GET /pulls/7', [403, { message: 'API rate limit exceeded' }, spent]],
      ['GET /issues/7/comments', [502, { message: 'Bad Gateway' }]],
      [
        'POST /issues/7/comments',
        [429, { message: 'You have exceeded a secondary rate limit' }, { 'retry-after': '1' }],
      ],
    ]);
    github.intercept = (route) => [once.get(route), once.delete(route)][0];
    const { status, log } = await act();
    assert.deepEqual([status, github.comments.length, once.size], [0, 1, 0]);
    assert.match(log, /Waiting 1 s for GitHub's rate limit/);
  });

  it('does not take a spent rate limit for a lack of permission, nor wait an hour', async () => {
    const reset = `${Math.floor(Date.now() / 1000) + 3600}`;
    const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset };
    github.add('writer', '/callscope wrong 0123456789');
    github.intercept = (route) =>
      route.endsWith('/permission') && [403, { message: 'API rate limit exceeded' }, headers];
    const { status, log } = await act();
    assert.deepEqual([status, log, github.writes], [1, '::error::API rate limit exceeded\n', []]);
  });

  it('leaves the comment to the job of a newer commit', async () => {
    github.intercept = (route) => void (route === 'GET /user' && (github.commits.head = commits.fixed));
    assert.deepEqual([(await act()).status, github.writes], [0, []]);
  });

  it('gives git nothing but commit ids', async () => {
    github.commits.head = '--all';
    assert.equal((await act()).log, '::error::GitHub did not give the ids of the commits to compare.\n');
  });

  for (const [inputs, cause, event] of [
    [
      { check: 'yes\n::notice::50%' },
      'The input "check" must be true or false, not "yes%0A::notice::50%25".',
    ],
    [{ root: 'a/../..' }, 'The input "root" must be a folder inside the repository, not "..".'],
    [{ root: 'gone' }, 'The input "root" is "gone", which is no folder in this pull request.'],
    [{ token: 'expired' }, 'Bad credentials'],
    [{}, 'Callscope runs on pull_request and issue_comment, not push.', {}],
  ]) {
    it(`fails with: ${cause}`, async () => {
      const { status, log } = await act(inputs, event);
      assert.deepEqual([status, log], [1, `::error::${cause}\n`]);
    });
  }
});
