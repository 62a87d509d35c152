import assert from 'node:assert/strict';
import { contentHash } from '../../src/extract/text';
import { importInto, kitCapture, namesCapture, rowsOf } from '../support/coverage';
import { symbolIn } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';
import { commitAll, git, repositoryWith } from '../support/git';
import { codesOf, databaseCapture, date, inWorkspace, SHOP, SHOP_ROWS, SHOP_RUNS, statesOf } from './support';

const CART = SHOP['shop/cart.py'];
/** Everything moves down, and `tax` changes. */
const EDITED = {
  'shop/cart.py': `import os\n\n\ndef fresh():\n    pass\n${CART.replace('return 2', 'return 20')}`,
};
const NAMES = ['total', 'tax', 'unused', 'fresh'];
const AFTER_EDIT = ['executed', 'stale', 'not-executed', 'stale'];

async function edited(files, runs, edits) {
  const root = folderWith(files);
  return inWorkspace(root, async (workspace) => {
    await importInto(workspace, runs);
    writeFiles(root, edits);
    return workspace.refresh();
  });
}

describe('an edit after the import', () => {
  it('makes only the functions that it touches stale, and they keep their tests', async () => {
    const snapshot = await edited(SHOP, SHOP_RUNS, {
      ...EDITED,
      'shop/new.py': 'def added(): pass\n',
      'a.ts': 'function g() {}',
    });
    assert.deepEqual(statesOf(snapshot, ...NAMES, 'added', 'g'), [...AFTER_EDIT, 'stale', 'unmeasured']);
    assert.deepEqual(
      snapshot.coverage.testsOf(symbolIn(snapshot, 'tax')).map(({ id }) => id),
      ['tests/test_cart.py::test_tax'],
    );
    assert.match(snapshot.coverage.doubts()[0].message, /^1 function or test has been edited/);
  });

  it('is not one that moves, indents or respaces a function, or changes its line ends', async () => {
    const [total, tax, unused] = CART.split('\n\n\n');
    const indented = `if True:\n${total.replaceAll(/^/gm, '  ').replace(':', ':  \n')}`;
    const snapshot = await edited(SHOP, SHOP_RUNS, {
      'shop/cart.py': ['# A comment.', unused, tax, indented].join('\n').replaceAll('\n', '\r\n'),
    });
    assert.deepEqual(statesOf(snapshot, 'total', 'tax', 'unused'), ['executed', 'executed', 'not-executed']);
    assert.deepEqual(snapshot.coverage.doubts(), []);
  });

  it('of a nested function leaves the one around it alone', async () => {
    const text = 'def outer():\n    def inner():\n        return 1\n    return inner()\n';
    const runs = { 't.py::t': ['m.py::outer', 'm.py::outer.inner'] };
    const snapshot = await edited({ 'm.py': text }, runs, { 'm.py': text.replace('1', '2') });
    assert.deepEqual(statesOf(snapshot, 'outer', 'outer.inner'), ['executed', 'stale']);
  });

  it('follows a function whose id a new namesake has taken', async () => {
    const [old, added] = [1, 2].map((value) => `def f():\n    return ${value}\n`);
    const snapshot = await edited({ 'm.py': old }, { 't.py::t': ['m.py::f'] }, { 'm.py': added + old });
    assert.deepEqual(statesOf(snapshot, 'm.py#f', 'm.py#f~2'), ['stale', 'executed']);
  });

  it('marks an edited test, and a function that is gone', async () => {
    const { coverage } = await edited(SHOP, SHOP_RUNS, {
      'shop/cart.py': CART.replace('def tax', 'def duty'),
      'tests/test_cart.py': SHOP['tests/test_cart.py'].replace('    tax()', '    pass'),
    });
    assert.deepEqual(
      coverage.tests.map(({ stale }) => stale),
      [true, false],
    );
    assert.deepEqual(
      coverage.functions.map(({ symbol, stale }) => [symbol?.name, stale]),
      [
        [undefined, true],
        ['total', false],
      ],
    );
  });

  it('is not yet made on the earlier side of a change', () => {
    const root = repositoryWith(SHOP);
    return inWorkspace(root, async (workspace) => {
      await importInto(workspace, SHOP_RUNS);
      writeFiles(root, { 'shop/cart.py': `\n${CART}` });
      commitAll(root);
      writeFiles(root, EDITED);
      const { before, after } = await workspace.change({});
      assert.deepEqual(statesOf(before.snapshot, 'total', 'tax'), ['executed', 'executed']);
      assert.deepEqual(statesOf(after.snapshot, ...NAMES), AFTER_EDIT);
    });
  });
});

describe('an edit between capture and import', () => {
  const database = () =>
    databaseCapture({
      '': { 'shop/cart.py': [1, 5, 9] },
      'tests/test_cart.py::test_total|run': { 'shop/cart.py': [2] },
      'tests/test_cart.py::test_tax|run': { 'shop/cart.py': [6] },
    });
  const kit = (text = CART) =>
    kitCapture([
      { type: 'file', path: 'shop/cart.py', hash: contentHash(text) },
      { type: 'function', id: 0, path: 'shop/cart.py', line: 1, name: 'total' },
      { type: 'function', id: 1, path: 'shop/cart.py', line: 5, name: 'tax' },
      ...Object.keys(SHOP_RUNS).map((id, at) => ({
        type: 'test',
        id,
        path: 'tests/test_cart.py',
        functions: [at],
      })),
    ]);
  async function imported(root, capture, flags = {}) {
    return inWorkspace(root, (workspace) => importInto(workspace, capture, flags));
  }
  function editLater(root) {
    writeFiles(root, EDITED);
    date(1, root, 'shop/cart.py');
  }

  for (const [format, make] of Object.entries({ database, kit, names: () => namesCapture(SHOP_RUNS) })) {
    it(`is found function by function where git has the text that ran: ${format}`, async () => {
      const root = repositoryWith(SHOP);
      const capture = await make();
      editLater(root);
      const snapshot = await imported(root, capture);
      assert.deepEqual(rowsOf(snapshot), SHOP_ROWS);
      assert.deepEqual(statesOf(snapshot, ...NAMES), AFTER_EDIT);
    });

    it(`otherwise makes the whole file stale: ${format}`, async () => {
      const root = folderWith(SHOP);
      const capture = await make();
      editLater(root);
      const snapshot = await imported(root, capture);
      assert.deepEqual(statesOf(snapshot, ...NAMES), Array(4).fill('stale'));
      assert.ok(codesOf(snapshot.coverage.doubts()).includes('coverage-outdated'));
      if (format !== 'database') assert.deepEqual(rowsOf(snapshot), SHOP_ROWS);
    });
  }

  it('is found by --revision when the capture was downloaded later', async () => {
    const root = repositoryWith(SHOP);
    const revision = git(root, 'rev-parse', 'HEAD').trim();
    writeFiles(root, EDITED);
    commitAll(root);
    const capture = await database();
    assert.deepEqual(statesOf(await imported(root, capture, { revision }), ...NAMES), AFTER_EDIT);
    await assert.rejects(imported(root, capture, { revision: 'nope' }), /"nope" is not a commit/);
  });

  it('is found by lines that fall on no code, whatever the dates say', async () => {
    const root = folderWith({ ...SHOP, 'shop/cart.py': `\n\n${CART}` });
    const capture = await databaseCapture({ 't.py::t': { 'shop/cart.py': [2, 4] } });
    assert.deepEqual(statesOf(await imported(root, capture), 'total'), ['stale']);
  });

  it('is not a copy of the project, nor a checkout with other line ends', async () => {
    const capture = await database();
    date(-1, '/', capture);
    const copied = await imported(folderWith(SHOP), capture);
    assert.deepEqual(statesOf(copied, 'total', 'unused'), ['executed', 'not-executed']);
    assert.deepEqual(codesOf(copied.coverage.doubts()), ['coverage-unproven']);
    const { coverage } = await imported(folderWith(SHOP), kit(CART.replaceAll('\n', '\r\n')));
    assert.deepEqual(coverage.doubts(), []);
  });
});
