import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { callersTitle } from '../../src/analysis/links';
import { subjectOf } from '../../src/model/feedback';
import { feedbackFormat } from '../../src/store/feedback';
import { RecordFolder } from '../../src/store/record-folder';
import { run } from '../cli/harness';
import { copyOfFixture, folderWith, writeFiles } from '../support/folders';
import { repositoryWith } from '../support/git';
import { inWorkspace } from './evidence-support';

const MAIN = 'import lib\nlib.one(1)\nlib.one(2)\nlib.two(1)\nlib.two(2)\n';

function broken(main = MAIN) {
  const root = repositoryWith({ 'lib.py': 'def one(a): pass\ndef two(a): return a\n', 'main.py': main });
  writeFiles(root, { 'lib.py': 'def one(): pass\ndef two(): return 1\n' });
  return root;
}

const findingsOf = async ({ result }, input?) => (await result('review', input)).findings.items;
const orderOf = async (it, input?) =>
  (await findingsOf(it, input)).map(({ line, feedback = '' }) => `${line} ${feedback}`.trim());

describe('feedback on a finding', () => {
  it('moves it and its like, outlasts the process, and can be taken back', async () => {
    const [root, data] = [broken(), folderWith()];
    const ids = await inWorkspace(
      root,
      async (it) => {
        const found = await findingsOf(it);
        assert.deepEqual(
          found.map(({ line }) => line),
          [2, 3, 4, 5],
        );
        assert.deepEqual(fs.readdirSync(data), []);
        await it.answer('feedback', { id: found[0].id, verdict: 'wrong' });
        return found.map(({ id }) => id);
      },
      data,
    );
    await inWorkspace(
      root,
      async (it) => {
        assert.deepEqual(await orderOf(it), ['4', '5', '3', '2 wrong']);
        await it.answer('feedback', { id: ids[0], verdict: 'clear' });
        await it.answer('feedback', { id: ids[3], verdict: 'useful' });
        assert.deepEqual(await orderOf(it), ['5 useful', '4', '2', '3']);
      },
      data,
    );
  });

  it('takes the findings on one symbol for alike, whatever file they are in', async () => {
    const root = broken();
    writeFiles(root, { 'first.py': 'import lib\nlib.one(1)\n' });
    await inWorkspace(root, async (it) => {
      const { id } = (await findingsOf(it)).find(({ file }) => file === 'first.py');
      assert.deepEqual(await orderOf(it, { wrong: id }), ['4', '5', '2', '3', '2 wrong']);
    });
  });

  it('stays with its line when a neighbour is fixed, and does not pass to another', async () => {
    const root = broken();
    await inWorkspace(root, async (it) => {
      const found = await findingsOf(it);
      for (const at of [0, 3]) await it.answer('feedback', { id: found[at].id, verdict: 'wrong' });
      writeFiles(root, { 'main.py': MAIN.replace('one(1)', 'one()').replace('two(1)', 'two()') });
      assert.deepEqual(await orderOf(it), ['3', '5 wrong']);
    });
  });

  it('can be given for one review, where an unknown id is only a doubt', async () => {
    await inWorkspace(broken(), async (it) => {
      const [{ id }] = await findingsOf(it);
      const { result, doubts } = await it.answer('review', { wrong: `${id},0123456789` });
      assert.deepEqual([result.proven, result.findings.items.at(-1).id], [3, id]);
      assert.match(doubts.find(({ code }) => code === 'unknown-finding').message, /0123456789/);
      assert.deepEqual(await orderOf(it), ['2', '3', '4', '5']);
      await assert.rejects(
        it.answer('feedback', { id: '0123456789', verdict: 'wrong' }),
        /No finding has the id "0123456789"/,
      );
      assert.equal(
        (await it.tool('callscope_query', { operation: 'feedback', id, verdict: 'wrong' })).isError,
        true,
      );
    });
  });

  it('lets a check pass once the last proven finding is marked wrong', () => {
    const root = broken('import lib\nlib.one(1)\nlib.two\n');
    const first = run(['review', '--check', '--json', '--root', root]);
    const [{ id }] = JSON.parse(first.stdout).result.findings.items;
    const marked = run(['feedback', id, 'wrong', '--root', root]);
    const second = run(['review', '--check', '--root', root]);
    assert.deepEqual([first.status, marked.status, second.status], [1, 0, 0]);
    assert.match(second.stdout, /Marked wrong\n +main\.py:2/);
  });
});

describe('feedback on a call', () => {
  const FILES = {
    'callscope.json': '{"kind": "application"}',
    'a.py': 'class A:\n    def run(self): pass\n',
    'b.py': 'class B:\n    def run(self): pass\n',
    'main.py': 'from a import A\nfrom b import B\ndef go(x):\n    x.run()\nA(), B()\ngo(thing)\n',
  };
  const settle = ({ answer }, target, verdict, id = 'main.py:4') =>
    answer('feedback', { id, target, verdict });
  const callersOf = async ({ result }, symbol) =>
    (await result('callers', { symbol, minConfidence: 0 })).callers.items.map((it) => it.evidence);

  it('shows in callers, callees, impact and the lens, and keeps the wrong guess alive', async () => {
    const [root, data] = [folderWith(FILES), folderWith()];
    await inWorkspace(
      root,
      async (it) => {
        await settle(it, 'A.run', 'wrong');
        await settle(it, 'B.run', 'right');
      },
      data,
    );
    await inWorkspace(
      root,
      async (it) => {
        // The first questions are answered without the whole graph.
        assert.deepEqual([await callersOf(it, 'A.run'), await callersOf(it, 'B.run')], [[], ['learned']]);
        const { callees } = await it.result('callees', { symbol: 'go' });
        assert.deepEqual(
          callees.items.map((link) => [link.symbol.id, link.certain, link.confidence]),
          [['b.py#B.run', false, 0.98]],
        );
        const affectedBy = async (symbol) =>
          (await it.result('impact', { symbol })).affected.items.map(
            (step) => `${step.symbol.id} ${step.confidence}`,
          );
        assert.deepEqual(
          [await affectedBy('A.run'), await affectedBy('B.run')],
          [[], ['main.py#go 0.98', 'main.py 0.98']],
        );
        const { latest } = it.session;
        const lensOf = (id) =>
          callersTitle(latest, latest.graph.symbolById(id), { scope: 'all', minConfidence: 0.9 });
        assert.deepEqual(
          [lensOf('a.py#A.run'), lensOf('b.py#B.run')],
          ['0 callers', '1 caller (1 uncertain)'],
        );
        assert.equal((await it.result('dead-code')).dead.total, 0);
      },
      data,
    );
  });

  it('lapses when either file changes, and not when another does', async () => {
    const root = folderWith(FILES);
    await inWorkspace(root, async (it) => {
      const edit = (file) => writeFiles(root, { [file]: `${FILES[file]}# edited\n` });
      const both = async () => [await callersOf(it, 'A.run'), await callersOf(it, 'B.run')];
      await settle(it, 'A.run', 'wrong');
      await settle(it, 'B.run', 'right');
      edit('a.py');
      assert.deepEqual(await both(), [['name'], ['learned']]);
      await settle(it, 'A.run', 'wrong');
      await settle(it, 'A.run', 'clear');
      edit('main.py');
      assert.deepEqual(await both(), [['name'], ['name']]);
    });
  });

  it('refuses what is no uncertain call', async () => {
    await inWorkspace(folderWith(FILES), async (it) => {
      await assert.rejects(settle(it, 'go', 'wrong', 'main.py:6'), /is certain/);
      await assert.rejects(
        settle(it, 'go', 'right'),
        /is none of the targets at main\.py:4: a\.py#A\.run, b\.py#B\.run/,
      );
      await assert.rejects(settle(it, 'run', 'right'), /names more than one/);
      await assert.rejects(settle(it, 'A.run', 'right', 'main.py:3'), /No call/);
      await assert.rejects(settle(it, 'A.run', 'useful'), /right or wrong/);
      await assert.rejects(settle(it, undefined, 'wrong'), /--target/);
    });
  });

  it('is shared by workspaces that write at once, and survives a rebuild and a damaged neighbour', async () => {
    const [root, data] = [folderWith(FILES), folderWith()];
    await inWorkspace(
      root,
      (one) =>
        inWorkspace(
          root,
          async (other) => {
            await Promise.all([settle(one, 'A.run', 'wrong'), settle(other, 'B.run', 'right')]);
            const damaged = path.join(one.session.dataFolder, 'feedback/damaged.json');
            fs.writeFileSync(damaged, '{"format": "feedback-1", "remark": {"about": "call"}}');
            await one.session.rebuild();
            for (const it of [one, other])
              assert.deepEqual(
                [await callersOf(it, 'A.run'), await callersOf(it, 'B.run')],
                [[], ['learned']],
              );
            assert.match(
              one.session.doubts().find(({ code }) => code === 'unreadable-feedback').message,
              /damaged\.json/,
            );
            assert.ok(fs.existsSync(damaged));
          },
          data,
        ),
      data,
    );
  });
});

describe('feedback that a release stored', () => {
  it('opens whole, and can be withdrawn: format 1', () => {
    const store = new RecordFolder(copyOfFixture('stored/feedback-1'), feedbackFormat);
    const { items: remarks, unreadable } = store.read();
    assert.deepEqual(unreadable, []);
    assert.deepEqual(
      remarks.toSorted((a, b) => a.about.localeCompare(b.about)),
      [
        {
          about: 'call',
          verdict: 'right',
          site: { path: 'a.ts', hash: 'one', line: 2, column: 5 },
          target: { path: 'b.ts', hash: 'two', id: 'b.ts#B.run' },
        },
        {
          about: 'finding',
          id: '0123456789',
          verdict: 'wrong',
          like: 'broken-call b.ts#pay a.ts',
          quote: 'pay(1)',
        },
      ],
    );
    for (const remark of remarks) store.remove(subjectOf(remark));
    assert.deepEqual(store.read().items, []);
  });
});
