import assert from 'node:assert/strict';
import { captureFile, coveredSnapshot, importInto, kitCapture, rowsOf } from '../support/coverage';
import { symbolIn } from '../support/engine';
import { folderWith } from '../support/folders';
import { codesOf, databaseCapture, inWorkspace, SHOP, SHOP_ROWS, statesOf } from './support';

const symbolsOf = ({ coverage }) =>
  Object.fromEntries(coverage.tests.map(({ id, symbol }) => [id, symbol?.id]));

describe('the rows of a capture', () => {
  it('merge cases and phases under an id that can be run', async () => {
    const snapshot = await coveredSnapshot(SHOP, {
      'tests/test_cart.py::test_total[a::b[0]|x]|setup': ['shop/cart.py::tax'],
      'tests/test_cart.py::test_total[]|run': ['shop/cart.py::total'],
      'tests/test_cart.py::test_total[x y.z]@group': ['shop/cart.py::total'],
      'tests/test_cart.py::test_tax|teardown': [],
      'tests/test_gone.py::test_old[1]': ['shop/cart.py::tax', 'tests/test_cart.py::test_tax'],
      'tests/test_gone.py::test_old[2]': ['shop/cart.py::vanished'],
    });
    assert.deepEqual(rowsOf(snapshot), {
      'tests/test_cart.py::test_tax': [],
      'tests/test_cart.py::test_total': ['shop/cart.py#tax', 'shop/cart.py#total'],
      'tests/test_gone.py::test_old': ['shop/cart.py#tax', 'shop/cart.py#vanished'],
    });
    assert.deepEqual(codesOf(snapshot.coverage.doubts()), [
      'coverage-unknown-functions',
      'coverage-unknown-tests',
      'coverage-tests-as-functions',
    ]);
  });

  it('are found by dotted names, behind a static context', () =>
    inWorkspace(folderWith(SHOP), async (workspace) => {
      const capture = await databaseCapture({
        py311: { 'shop/cart.py': [1, 5, 9] },
        'py311|test_cart.test_total': { 'shop/cart.py': [2] },
        'py311|app.tests.test_cart.test_tax': { 'shop/cart.py': [6] },
      });
      assert.deepEqual(rowsOf(await importInto(workspace, capture)), SHOP_ROWS);
    }));

  it("are found by names that LCOV's tools have flattened, or stand for a file", () =>
    inWorkspace(folderWith(SHOP), async (workspace) => {
      const record = (test, line) => `TN:${test}\nSF:shop/cart.py\nDA:${line},1\nend_of_record\n`;
      const text =
        record('tests_test_cart_py__test_total', 2) + record('tests/test_cart.py', 6) + record('smoke', 10);
      const snapshot = await importInto(workspace, captureFile(text));
      assert.deepEqual(symbolsOf(snapshot), {
        smoke: undefined,
        'tests/test_cart.py': 'tests/test_cart.py',
        'tests/test_cart.py::test_total': 'tests/test_cart.py#test_total',
      });
      assert.deepEqual(
        snapshot.coverage.tests.map(({ perFile }) => perFile),
        [false, true, false],
      );
    }));

  it('are joined to titles, tables of cases, subtests and modules', async () => {
    const f = ['lib.ts::f'];
    const files = {
      'lib.ts': 'export function f() {}\n',
      'app/[id]/lib.test.ts': `describe('v1.2', () => {
        it('reads a[0]', () => {});
        it.each([1, 2])('adds %i to $name', () => {});
        it('reads a', () => {});
      });`,
      'go.mod': 'module m\n',
      'm_test.go': 'package m\n\nimport "testing"\n\nfunc TestA(t *testing.T) {}\n',
      'Cargo.toml': '[package]\nname = "m"\n',
      'src/lib.rs': 'mod walk;\n',
      'src/walk.rs': '#[cfg(test)]\nmod tests {\n    #[test]\n    fn skips() {}\n}\n',
    };
    const snapshot = await coveredSnapshot(files, {
      'app/[id]/lib.test.ts::v1.2 > reads a[0]': f,
      'app/[id]/lib.test.ts::v1.2 reads a': f,
      'app/[id]/lib.test.ts::v1.2 > adds 1 to x': f,
      'app/[id]/lib.test.ts::v1.2 > adds 2 to y': f,
      'm_test.go::TestA/one/two': f,
      'm_test.go::TestA': f,
      'src/walk.rs::walk::tests::skips': f,
    });
    assert.deepEqual(symbolsOf(snapshot), {
      'app/[id]/lib.test.ts::v1.2 > adds %i to $name': 'app/[id]/lib.test.ts#v1.2.adds %i to $name',
      'app/[id]/lib.test.ts::v1.2 > reads a[0]': 'app/[id]/lib.test.ts#v1.2.reads a[0]',
      'app/[id]/lib.test.ts::v1.2 reads a': 'app/[id]/lib.test.ts#v1.2.reads a',
      'm_test.go::TestA': 'm_test.go#TestA',
      'src/walk.rs::walk::tests::skips': 'src/walk.rs#tests.skips',
    });
  });

  it("keep a kit's times and outcomes, and find an inherited test where it is declared", async () => {
    const files = {
      ...SHOP,
      'tests/test_base.py': 'class TestBase:\n    def test_it(self):\n        pass\n',
      'tests/test_more.py': 'from .test_base import TestBase\n\nclass TestMore(TestBase):\n    pass\n',
    };
    const { coverage } = await coveredSnapshot(
      files,
      kitCapture([
        { type: 'function', id: 0, path: 'shop/cart.py', line: 1, name: 'total' },
        {
          type: 'test',
          id: 'tests/test_more.py::TestMore::test_it',
          path: 'tests/test_more.py',
          declaredAt: { path: 'tests/test_base.py', line: 2 },
          outcome: 'failed',
          seconds: 0.5,
          functions: [0],
        },
        { type: 'note', code: 'children', message: 'Child processes were not seen.' },
      ]),
    );
    const [{ symbol, path, runner, seconds, outcome }] = coverage.tests;
    assert.deepEqual(
      [symbol.id, path, runner, seconds, outcome],
      ['tests/test_base.py#TestBase.test_it', 'tests/test_more.py', 'pytest', 0.5, 'failed'],
    );
    assert.deepEqual(codesOf(coverage.doubts()), ['children', 'coverage-failed-tests']);
  });

  it('give a name to each function that has it, and spell nesting either way', async () => {
    const snapshot = await coveredSnapshot(
      {
        'm.py':
          'class A:\n    @property\n    def x(self):\n        def y(): pass\n    @x.setter\n    def x(self, v): pass\n',
      },
      { 't.py::test': ['m.py::A.x', 'm.py::A.x.<locals>.y'] },
    );
    assert.deepEqual(rowsOf(snapshot), { 't.py::test': ['m.py#A.x', 'm.py#A.x.y'] });
    assert.equal(snapshot.coverage.testsOf(symbolIn(snapshot, 'm.py#A.x~2')).length, 1);
  });
});

describe('the paths of a capture', () => {
  const runsBelow = (prefix, testPrefix = '') => ({
    [`${testPrefix}tests/test_cart.py::test_total`]: [`${prefix}shop/cart.py::total`],
    [`${testPrefix}tests/test_cart.py::test_tax`]: [`${prefix}shop/cart.py::tax`],
  });

  it('may come from a container, from Windows or from an installed copy', () =>
    inWorkspace(folderWith(SHOP), async (workspace) => {
      for (const prefix of [
        '/app/',
        './',
        'C:\\ci\\work\\',
        '/venv/lib/site-packages/',
        'file:///my%20app/',
        '../x/',
      ])
        assert.deepEqual(rowsOf(await importInto(workspace, runsBelow(prefix, 'repo/'))), SHOP_ROWS, prefix);
    }));

  it("do not take another package's file for one of the same name", async () => {
    const snapshot = await coveredSnapshot(
      { ...SHOP, 'shop/utils.py': 'def clean():\n    pass\n' },
      { ...runsBelow('/app/'), 't.py::test': ['/usr/lib/email/utils.py::clean'] },
    );
    assert.deepEqual(statesOf(snapshot, 'clean', 'total'), ['not-executed', 'executed']);
  });

  it('need --under when they fit two folders, and then leave the other unmeasured', () => {
    const roots = [folderWith(SHOP), folderWith(SHOP)];
    return inWorkspace(roots, async (workspace) => {
      await assert.rejects(importInto(workspace, runsBelow('')), /fit both .* Say which with --under/);
      const snapshot = await importInto(workspace, runsBelow(''), { under: roots[1] });
      const [first, second] = roots.map((root) => snapshot.fileAt(`${root}/shop/cart.py`).path);
      assert.deepEqual(statesOf(snapshot, `${first}#total`, `${second}#total`), ['unmeasured', 'executed']);
      assert.equal(snapshot.coverage.tests[0].id, 'tests/test_cart.py::test_tax');
      assert.equal(
        (await importInto(workspace, runsBelow(''), { under: roots[0] })).coverage.tests.length,
        4,
      );
    });
  });
});
