import assert from 'node:assert/strict';
import { audit, audited } from '../../src/analysis/selection/audit';
import { contentHash } from '../../src/extract/text';
import { coveredSnapshot, kitCapture } from '../support/coverage';

async function auditOf(files, rows) {
  const snapshot = await coveredSnapshot(files, rows);
  return audit(await audited(snapshot, snapshot.coverage, 'all', async () => {}), { limit: 50, offset: 0 })
    .result;
}

describe('coverage audit', () => {
  it('counts a function or a test that the graph lacks as missed', async () => {
    const result = await auditOf(
      {
        'm.py': 'def a(): pass\ndef b(): pass\n',
        'test_m.py': 'import m\ndef test_a(): m.a()\ndef test_b(): m.b()\n',
      },
      {
        'test_m.py::test_a': ['m.py::a', 'm.py::made'],
        'test_m.py::test_b': ['m.py::b'],
        'test_m.py::test_made': ['m.py::a'],
      },
    );
    assert.deepEqual(
      [result.recall, result.meanRecall, result.absent],
      [0.5, 0.5, { tests: 1, functions: 1 }],
    );
    assert.deepEqual(
      result.misses.items.map(({ symbol }) => symbol?.name),
      ['a', undefined],
    );
  });

  it('starts an inherited test from the file that runs it too', async () => {
    const files = {
      'm.py': 'def make():\n    pass\n',
      'test_base.py': 'class TestBase:\n    def test_a(self): pass\n',
      'test_m.py':
        'import m, test_base\ndef setup_module(): m.make()\nclass TestMade(test_base.TestBase): pass\n',
    };
    const capture = kitCapture([
      ...Object.entries(files).map(([path, text]) => ({ type: 'file', path, hash: contentHash(text) })),
      { type: 'function', id: 0, path: 'm.py', line: 1, name: 'make' },
      {
        type: 'test',
        id: 'test_m.py::TestMade::test_a',
        path: 'test_m.py',
        declaredAt: { path: 'test_base.py', line: 2 },
        outcome: 'passed',
        cases: 1,
        seconds: 0,
        functions: [0],
      },
    ]);
    assert.equal((await auditOf(files, capture)).recall, 1);
  });

  it('keeps apart the tests that it follows at once', async () => {
    const numbers = Array.from({ length: 70 }, (_, at) => at);
    const result = await auditOf(
      {
        'm.py': numbers.map((at) => `def f${at}():\n    ${at % 2 ? `f${at - 1}()` : 'pass'}\n`).join(''),
        'test_m.py': `import m\n${numbers.map((at) => `def test_${at}(): m.f${at}()\n`).join('')}`,
      },
      Object.fromEntries(numbers.map((at) => [`test_m.py::test_${at}`, [`m.py::f${at}`]])),
    );
    assert.deepEqual([result.executed, result.recall, result.overReach], [70, 1, 1.5]);
  });
});
