import assert from 'node:assert/strict';
import fc from 'fast-check';
import { overlapsOf } from '../../src/analysis/coverage/overlaps';
import { importInto, namesCapture } from '../support/coverage';
import { folderWith, writeFiles } from '../support/folders';
import { commitAll, repositoryWith } from '../support/git';
import { codesOf, databaseCapture, inWorkspace, SHOP, SHOP_RUNS } from './support';

const namesOn = ({ items }) => items.map(({ symbol }) => symbol.qualifiedName);
const functions = (...names) => names.map((name) => `def ${name}():\n    pass\n`).join('');

describe('without coverage', () => {
  it('the questions that need it say how to get it', () =>
    inWorkspace(folderWith(SHOP), async (_, ask) => {
      for (const name of ['gaps', 'co-run']) {
        const { status, doubts } = await ask(name);
        assert.deepEqual([status, codesOf(doubts)], ['unavailable', ['no-coverage']]);
      }
    }));
});

describe('gaps', () => {
  it('says when the capture lacks tests that may close some', () => {
    const files = { ...SHOP, 'web/a.test.js': "it('a', () => {});" };
    return inWorkspace(folderWith(files), async (workspace, ask) => {
      await importInto(workspace, { 'tests/test_cart.py::test_total': ['shop/cart.py::total'] });
      const { result, doubts } = await ask('gaps');
      assert.deepEqual(namesOn(result.live), ['tax']);
      assert.deepEqual(
        doubts.map(({ message }) => message),
        ['The coverage lacks 1 test in tests/test_cart.py, which may execute some of these.'],
      );
    });
  });

  it('lists live apart from dead, and apart from what the capture cannot tell', () => {
    const app = `${functions('tested', 'rare', 'popular', '_dead', 'early', 'edited')}def main():\n    rare(); popular(); edited()\nmain(); popular()\n`;
    const root = folderWith({
      'app.py': app,
      'unseen.py': functions('unseen'),
      'test_app.py': functions('test_it', 'helper'),
    });
    return inWorkspace(root, async (workspace, ask) => {
      const runs = {
        '': { 'app.py': [1, 10], 'test_app.py': [1, 3] },
        'test_app.py::test_it|run': { 'app.py': [2] },
      };
      await importInto(workspace, await databaseCapture(runs));
      writeFiles(root, { 'app.py': app.replace('edited():\n    pass', 'edited():\n    return') });
      const { result, doubts } = await ask('gaps');
      assert.deepEqual([result.live, result.dead, result.outsideTests, result.stale].map(namesOn), [
        ['popular', 'rare', 'main'],
        ['_dead'],
        ['early'],
        ['edited'],
      ]);
      assert.deepEqual([result.functions, result.executed, result.live.items[0].callers], [6, 1, 2]);
      assert.equal(result.dead.items[0].tier, 'certain');
      assert.deepEqual(result.unmeasured.items, [{ file: 'unseen.py', functions: 1 }]);
      assert.deepEqual(codesOf(doubts), ['unmeasured', 'stale-coverage']);
      assert.deepEqual(namesOn((await ask('gaps', { scope: 'all', under: 'test_app.py' })).result.dead), [
        'helper',
      ]);
    });
  });
});

describe('what has no code to run', () => {
  it('is no gap: a variant, a signature, a route', () => {
    const files = {
      'Cargo.toml': '[package]\nname = "m"\n',
      'src/lib.rs': 'pub enum Size { Max(u8) }\npub trait T { fn t(); }\npub fn ran() {}\npub fn idle() {}\n',
      'app.py': 'from flask import Flask\napp = Flask("a")\n@app.route("/")\ndef index():\n    pass\n',
    };
    return inWorkspace(folderWith(files), async (workspace, ask) => {
      await importInto(workspace, { t: ['src/lib.rs::ran', 'app.py::index'] });
      const { live, dead, functions } = (await ask('gaps')).result;
      assert.deepEqual([namesOn(live), namesOn(dead), functions], [['idle'], [], 3]);
    });
  });
});

describe('co-run', () => {
  it('lists pairs that no chain of executed code links, with what all tests run last', () => {
    const files = {
      'a.py': `import b\n${functions('publish', 'log')}def head():\n    b.middle()\ndef never():\n    publish(); b.listen()\n`,
      'b.py': `${functions('listen', 'tail', 'clock', 'once')}def middle():\n    tail()\n`,
    };
    const everywhere = ['a.py::log', 'b.py::clock'];
    const kinds = [['a.py::publish', 'b.py::listen'], ['a.py::head', 'b.py::middle', 'b.py::tail'], []];
    const runs = Object.fromEntries(
      Array.from({ length: 12 }, (_, at) => [`t.py::t${at}`, [...everywhere, ...kinds[at % 3]]]),
    );
    runs['t.py::t0'].push('b.py::once');
    return inWorkspace(folderWith(files), async (workspace, ask) => {
      await importInto(workspace, runs);
      const { pairs, linked } = (await ask('co-run')).result;
      assert.deepEqual(
        pairs.items.map(({ a, b, together, overlap, commonCaller }) => [
          a.name,
          b.name,
          together,
          overlap,
          commonCaller,
        ]),
        [
          ['publish', 'listen', 4, 1, undefined],
          ['log', 'clock', 12, 1, undefined],
        ],
      );
      assert.equal(linked, 3);
    });
  });

  it('finds just the overlaps that comparing every pair finds', () => {
    const columns = 9;
    const matrix = fc.array(fc.subarray([...Array(columns).keys()]), { maxLength: 14 });
    const property = fc.property(
      matrix,
      fc.constantFrom(0.1, 0.5, 0.6, 1),
      fc.nat(2),
      (rows, minOverlap, extra) => {
        const minTogether = 1 + extra;
        const expected = [];
        for (let a = 0; a < columns; a++) {
          for (let b = a + 1; b < columns; b++) {
            const both = rows.filter((row) => row.includes(a) && row.includes(b)).length;
            const either = rows.filter((row) => row.includes(a) || row.includes(b)).length;
            if (both >= minTogether && both / either >= minOverlap) expected.push(`${a} ${b} ${both}`);
          }
        }
        const { profiles, overlaps } = overlapsOf({
          rows: rows.map((row) => Int32Array.from(row)),
          columns,
          minTogether,
          minOverlap,
        });
        const actual = overlaps.flatMap(({ a, b, together }) =>
          profiles[a].columns.flatMap((x) =>
            profiles[b].columns.flatMap((y) =>
              a !== b || x < y ? `${Math.min(x, y)} ${Math.max(x, y)} ${together}` : [],
            ),
          ),
        );
        assert.deepEqual(actual.sort(), expected);
      },
    );
    fc.assert(property, { seed: 7, numRuns: 300 });
  });
});

describe('coverage drift', () => {
  it('compares captures of different formats, and imports neither', () =>
    inWorkspace(folderWith(SHOP), async (workspace, ask) => {
      const a = namesCapture({ ...SHOP_RUNS, 'tests/test_cart.py::test_old': ['shop/cart.py::removed'] });
      const b = await databaseCapture({
        'tests/test_cart.py::test_total[1]|run': { 'shop/cart.py': [2] },
        'tests/test_cart.py::test_tax|run': { 'shop/cart.py': [2, 10] },
      });
      const { result } = await ask('coverage drift', { a, b });
      const listed = ({ items }) =>
        items.map(({ id, before, after }) => `${id.split('#')[1]} ${before} ${after}`);
      assert.deepEqual([result.gained, result.lost, result.changed].map(listed), [
        ['unused 0 1'],
        ['removed 1 0', 'tax 1 0'],
        ['total 1 2'],
      ]);
      assert.deepEqual(
        [result.testsAdded.items, result.testsRemoved.items],
        [[], ['tests/test_cart.py::test_old']],
      );
      assert.deepEqual(result.before, { file: a, tests: 3, functions: 3, dimensionality: 2, exact: true });
      assert.deepEqual(result.after, { file: b, tests: 2, functions: 2, dimensionality: 1, exact: true });
      assert.equal((await workspace.refresh()).coverage, undefined);
    }));
});

describe('risk', () => {
  it('weighs commits by static callers, and by tests once there is coverage', () => {
    const root = repositoryWith({
      'hot.py': functions('hot'),
      'core.py': functions('core'),
      'main.py': 'from hot import hot\nfrom core import core\nhot(); core()\ndef a(): core()\n',
      'web/a.ts': 'export function a() {}\n',
      'web/b.ts': "import { a } from './a';\na();\n",
    });
    for (const edit of [1, 2, 3]) {
      writeFiles(root, { 'hot.py': `${functions('hot')}# ${edit}\n` });
      commitAll(root);
    }
    const listed = ({ result }) =>
      result.files.items.map(
        ({ file, commits, use, basis, score }) => `${file} ${commits} ${use} ${basis} ${score}`,
      );
    return inWorkspace(root, async (workspace, ask) => {
      const unaided = await ask('risk');
      assert.deepEqual(listed(unaided), [
        'hot.py 4 1 static 0.707',
        'core.py 1 2 static 0.5',
        'web/a.ts 1 1 static 0.354',
      ]);
      assert.deepEqual([unaided.result.basis, codesOf(unaided.doubts)], ['static', ['static-risk']]);
      const runs = Array.from({ length: 9 }, (_, at) => [
        `t.py::t${at}`,
        at ? ['core.py::core'] : ['core.py::core', 'hot.py::hot'],
      ]);
      await importInto(workspace, Object.fromEntries(runs));
      const covered = await ask('risk');
      assert.deepEqual(listed(covered), [
        'core.py 1 9 coverage 0.5',
        'web/a.ts 1 1 static 0.354',
        'hot.py 4 1 coverage 0.333',
        'main.py 1 0 coverage 0',
      ]);
      assert.equal(covered.result.basis, 'mixed');
    });
  });

  it('cannot tell without git', () =>
    inWorkspace(folderWith(SHOP), async (_, ask) => {
      const { status, doubts } = await ask('risk');
      assert.deepEqual([status, codesOf(doubts)], ['unavailable', ['no-repository']]);
    }));
});
