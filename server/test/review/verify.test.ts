import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { run } from '../cli/harness';
import { folderWith, writeFiles } from '../support/folders';
import { commitAll, git, repositoryWith } from '../support/git';
import { inWorkspace } from './evidence-support';

const line = (file, line, text, revision?) => ({ type: 'line', file, line, text, revision });
const verdicts = async ({ result }, evidence) =>
  (await result('verify', { evidence })).citations.items.map(({ holds, why }) => holds || why);

const CALLS = `class A:
    def run(self): pass
def go(x):
    x.run()
def main():
    go(thing)
`;

describe('verify', () => {
  it('finds a line in the working tree, staged and at a commit, and says what is there instead', async () => {
    const top = repositoryWith({ 'app/é [1].txt': 'one\n  two   words\n' });
    const root = path.join(top, 'app');
    writeFiles(root, { 'é [1].txt': 'staged\n' });
    git(top, 'add', '.');
    writeFiles(root, { 'é [1].txt': 'saved\r\n\r\nlast\r\n', 'new.txt': 'new' });
    const cited = (...rest) => line('é [1].txt', ...rest);
    const cases = [
      [cited(1, 'saved'), true],
      [cited(1, 'saved\n\nlast'), true],
      [cited(1, 'staged', ':staged'), true],
      [cited(2, 'two words', 'HEAD'), true],
      [cited(1, 'staged'), 'The line reads "saved".'],
      [cited(1, ''), 'The line reads "saved".'],
      [cited(2, 'last'), 'The line is blank. That text is on line 3.'],
      [cited(4, ''), 'The file has only 3 lines.'],
      [cited(1, 'saved', 'HEAD'), 'The line reads "one".'],
      [line('new.txt', 1, 'new', 'HEAD'), 'That commit has no such file.'],
      [line('new.txt', 1, 'new', ':staged'), 'No such file is staged.'],
      [line('*.txt', 1, 'one', 'HEAD'), 'That commit has no such file.'],
      [cited(1, 'one', 'nowhere'), 'The revision is not a commit.'],
    ];
    await inWorkspace(root, async (it) =>
      assert.deepEqual(
        await verdicts(
          it,
          cases.map(([citation]) => citation),
        ),
        cases.map(([, said]) => said),
      ),
    );
  });

  it('reads nothing outside the root, and takes no revision for an option', async () => {
    const top = repositoryWith({ 'secret.txt': 'secret', 'app/a.py': CALLS });
    const root = path.join(top, 'app');
    fs.symlinkSync('../secret.txt', path.join(root, 'link.txt'));
    fs.symlinkSync('..', path.join(root, 'up'));
    commitAll(top);
    const paths = [
      '../secret.txt',
      path.join(top, 'secret.txt'),
      'link.txt',
      'up/secret.txt',
      '..\\secret.txt',
    ];
    const written = path.join(folderWith(), 'written');
    const revision = `--output=${written}`;
    const evidence = [
      ...paths.flatMap((file) => [undefined, 'HEAD', ':staged'].map((at) => line(file, 1, 'secret', at))),
      { ...line('secret.txt', 1, 'secret'), root: top },
      line('a.py', 1, 'class', revision),
      { type: 'path', symbols: ['main', 'go'], revision },
      { type: 'history', file: 'a.py', with: 'a.py', together: 1, of: 1, revision },
    ];
    await inWorkspace(root, async (it) => {
      for (const said of await verdicts(it, evidence)) assert.doesNotMatch(String(said), /^true$|secret/);
    });
    assert.equal(fs.existsSync(written), false);
    await inWorkspace(top, async (it) =>
      assert.deepEqual(await verdicts(it, [line('.git/HEAD', 1, 'ref')]), [
        'The path is not that of a file in the root.',
      ]),
    );
  });

  it('follows each step of a path, at a commit of another branch too', async () => {
    const root = repositoryWith({ 'a.py': CALLS });
    git(root, 'checkout', '-q', '-b', 'other');
    writeFiles(root, { 'a.py': `${CALLS}def extra():\n    main()\n` });
    commitAll(root);
    git(root, 'checkout', '-q', 'main');
    const chain = (symbols, revision?) => ({ type: 'path', symbols, revision });
    await inWorkspace(root, async (it) => {
      const [guessed] = (await it.result('verify', { evidence: [chain(['a.py#main', 'go', 'A.run'])] }))
        .citations.items;
      assert.deepEqual(
        [
          guessed.holds,
          guessed.certain,
          guessed.confidence,
          guessed.steps.map((step) => `${step.site.line} ${step.evidence}`),
        ],
        [true, false, 0.85, ['6 scope', '4 name']],
      );
      assert.deepEqual(
        await verdicts(it, [
          chain(['main', 'A.run']),
          chain(['go', 'main']),
          chain(['extra', 'main'], 'other'),
          chain(['extra', 'main']),
        ]),
        [
          'No call or reference leads from main to A.run.',
          'No call or reference leads from go to main.',
          true,
          '"extra" names no symbol, or several. `find` gives ids.',
        ],
      );
    });
  });

  it('tells what it cannot check without git from what is false', async () => {
    await inWorkspace(folderWith({ 'a.py': CALLS }), async ({ result }) => {
      const evidence = [
        line('a.py', 1, 'class A'),
        line('a.py', 1, 'class A', 'HEAD'),
        { type: 'history', file: 'a.py', with: 'b.py', together: 0, of: 0 },
      ];
      const { items } = (await result('verify', { evidence })).citations;
      assert.deepEqual(
        items.map((it) => [it.holds, it.unchecked]),
        [
          [true, undefined],
          [false, true],
          [false, true],
        ],
      );
    });
  });

  it('names what is wrong with its input, and reads no file for an agent', async () => {
    const root = folderWith({ 'a.py': CALLS, 'claim.json': '[]' });
    await inWorkspace(root, async ({ answer, tool }) => {
      for (const [evidence, message] of [
        [undefined, /"evidence" is required/],
        [[line('a.py', 1, ''), line('a.py', 0, '')], /Citation 2: "line" must be at least 1/],
        [[{ type: 'rumour' }], /Citation 1 must be an object whose "type"/],
        [[{ type: 'path', symbols: ['go'] }], /two symbols or more/],
        [path.join(root, 'claim.json'), /not a finding's id, and not JSON/],
      ])
        await assert.rejects(answer('verify', { evidence }), message);
      const reply = await tool('callscope_query', {
        operation: 'verify',
        evidence: [line('a.py', 3, 'def main')],
      });
      assert.match(reply.text, /0 of 1 citation hold[^]*That text is on line 5/);
    });
  });

  describe('of a review', () => {
    let root;
    const library = (n) =>
      `def old():\n    helper()\ndef _helper(): return ${n}\ndef pay(a, b):\n    """:param b: it"""\n    _helper()\n`;
    before(() => {
      root = repositoryWith({
        'lib.py': library(0),
        'main.py': 'from lib import old, pay\nold()\npay(1, 2)\n',
        'README.md': 'Call `old()`.\n',
      });
      for (let n = 1; n <= 7; n++) {
        writeFiles(root, { 'lib.py': library(n), 'schema.txt': `${n}` });
        commitAll(root);
      }
      writeFiles(root, { 'lib.py': 'def _helper(): return 7\ndef pay(a):\n    """:param b: it"""\n' });
      git(root, 'add', '.');
    });

    it('confirms every finding of every kind, and no altered count', async () => {
      await inWorkspace(root, async (it) => {
        for (const staged of [false, true]) {
          const review = await it.answer('review', { staged });
          const { items } = review.result.findings;
          assert.deepEqual([...new Set(items.map(({ kind }) => kind))].sort(), [
            'broken-call',
            'companion-file',
            'newly-dead',
            'removed-symbol',
            'stale-doc',
          ]);
          const { holding, failing } = await it.result('verify', { evidence: review });
          assert.deepEqual([holding, failing], [items.flatMap(({ evidence }) => evidence).length, 0]);
          const { id, evidence } = items.find(({ kind }) => kind === 'companion-file');
          if (staged) assert.equal((await it.result('verify', { evidence: id, staged })).holding, 1);
          else
            assert.deepEqual(await verdicts(it, [{ ...evidence[0], together: 8 }]), [
              'lib.py changed in 8 commits, and with schema.txt in 7 of them.',
            ]);
        }
        const cut = await it.answer('verify', { evidence: await it.answer('review', { limit: 1 }) });
        assert.deepEqual(
          cut.doubts.map(({ code }) => code),
          ['partial-review'],
        );
      });
    });

    it('takes a file, standard input or JSON on the command line, and fails a check', () => {
      const [good, bad] = ['old()', 'new()'].map((text) => JSON.stringify([line('main.py', 2, text)]));
      const file = path.join(folderWith({ 'claim.json': good }), 'claim.json');
      const codeOf = (given, input?) => run(['verify', given, '--check', '--root', root], { input }).status;
      assert.deepEqual([codeOf(file), codeOf('-', bad), codeOf(bad), codeOf(`${file}x`)], [0, 1, 1, 2]);
    });
  });
});
