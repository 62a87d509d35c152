import assert from 'node:assert/strict';
import { captureFile, coveredSnapshot, importInto, kitCapture, rowsOf } from '../support/coverage';
import { folderWith } from '../support/folders';
import { codesOf, databaseCapture, inWorkspace, statesOf } from './support';

/** The capture is made after the files, as a real one is. */
async function covered(files, makeCapture) {
  return inWorkspace(folderWith(files), async (workspace) => importInto(workspace, await makeCapture()));
}

const PYTHON = {
  'm.py': `import functools

@functools.lru_cache(
    maxsize=2,
)
def cached(
    limit=int('3'),
):
    return limit

def outer():
    def inner():
        return 1
    def short(): return 2
    return inner, short

def brief(): return 3
def idle(): return 4

class Box:
    size = 1
    def documented(self):
        """Nothing to do."""

pick = sorted([], key=lambda item: item)
`,
  'test_m.py': 'def test_a(): pass\ndef test_b(): pass\ndef test_c(): pass\n',
};
const AT_IMPORT = [1, 3, 4, 6, 7, 11, 17, 18, 20, 21, 22, 25];
const ranBy = async (contexts) => {
  const byFile = Object.entries(contexts).map(([context, lines]) => [context, { 'm.py': lines }]);
  return covered(PYTHON, () => databaseCapture(Object.fromEntries(byFile)));
};

describe('lines that ran', () => {
  it('belong to the innermost function, and a nested def line to the function around it', async () => {
    const snapshot = await ranBy({
      '': AT_IMPORT,
      'test_m.py::test_a|run': [12, 14, 15],
      'test_m.py::test_b|run': [13, 9],
    });
    assert.deepEqual(rowsOf(snapshot), {
      'test_m.py::test_a': ['m.py#outer'],
      'test_m.py::test_b': ['m.py#cached', 'm.py#outer.inner'],
    });
    assert.deepEqual(statesOf(snapshot, 'brief', 'idle', 'Box.documented'), Array(3).fill('not-executed'));
  });

  it('are no execution when they define, even if a test did the import', async () => {
    const snapshot = await ranBy({ 'test_m.py::test_a|run': [...AT_IMPORT, 9] });
    assert.deepEqual(rowsOf(snapshot), { 'test_m.py::test_a': ['m.py#cached'] });
    // The same test may have called it too.
    assert.deepEqual(statesOf(snapshot, 'outer', 'brief'), ['not-executed', 'unmeasured']);
    assert.deepEqual(codesOf(snapshot.coverage.doubts()), ['coverage-unclear']);
  });

  it('are a call of a one-line function, or of a lambda, when the code around it did not run', async () => {
    const snapshot = await ranBy({
      '': AT_IMPORT,
      'test_m.py::test_a|run': [17, 22],
      'test_m.py::test_b|run': [14],
      'test_m.py::test_c|run': [25, 4],
    });
    assert.deepEqual(rowsOf(snapshot), {
      'test_m.py::test_a': ['m.py#Box.documented', 'm.py#brief'],
      'test_m.py::test_b': ['m.py#outer.short'],
      'test_m.py::test_c': ['m.py#pick'],
    });
  });

  it('tell a call from a definition by the arc that enters a function', async () => {
    const defining = [
      [-11, 12],
      [12, 14],
      [14, 15],
      [15, -11],
    ];
    const snapshot = await ranBy({
      '': [
        [-1, 1],
        [1, 17],
        [17, 18],
        [-18, 18],
        [18, -18],
      ],
      'test_m.py::test_a|run': defining,
      'test_m.py::test_b|run': [...defining, [-14, 14], [14, -14]],
    });
    assert.deepEqual(rowsOf(snapshot), {
      'test_m.py::test_a': ['m.py#outer'],
      'test_m.py::test_b': ['m.py#outer', 'm.py#outer.short'],
    });
    assert.deepEqual(statesOf(snapshot, 'brief', 'idle'), ['not-executed', 'executed']);
    assert.deepEqual(snapshot.coverage.outsideTests('m.py#idle'), { paths: [], anywhere: true });
    assert.equal(snapshot.coverage.outsideTests('m.py#outer'), undefined);
  });
});

const SCRIPT = {
  'a.ts': `export const one = () => 1, two = () => 2;
export function run(items) {
  const local = () =>
    items.length;
  return items.map((item) => item);
}
export const wrapped = wrap(() => {
  return 3;
});
export class Pair {
  get left() { return 1; }
  set left(value) {}
}
`,
  'a.test.ts': `it('first', () => {});\nit('second', () => {});\n`,
};

describe('LCOV', () => {
  const record = (test, body) => `TN:${test}\nSF:a.ts\n${body.replaceAll(' ', '\n')}\nend_of_record\n`;

  it('decides one-line functions by their counts, in the old and the new records', async () => {
    const snapshot = await covered(SCRIPT, () =>
      captureFile(
        record(
          'first',
          'FN:2,run FN:11,left FN:12,left FNDA:1,run FNDA:0,left FNDA:2,left DA:3,1 DA:4,0 DA:5,1 DA:11,1 DA:12,1',
        ) +
          record(
            'second',
            'FNL:0,11,11 FNA:0,1,left FNL:1,12,12 FNA:1,0,left DA:11,1 DA:12,1,abc DA:4,1e+3 BRDA:4,0,0,-',
          ),
      ),
    );
    assert.deepEqual(rowsOf(snapshot), {
      'a.test.ts::first': ['a.ts#Pair.left~2', 'a.ts#run'],
      'a.test.ts::second': ['a.ts#Pair.left', 'a.ts#run.local'],
    });
  });

  it('may place a function at the first line of its body', async () => {
    const snapshot = await covered(PYTHON, () =>
      captureFile('TN:test_a\nSF:m.py\nFN:9,9,cached\nFNDA:1,cached\nDA:9,1\nend_of_record\n'),
    );
    assert.deepEqual(statesOf(snapshot, 'cached', 'outer'), ['executed', 'not-executed']);
  });

  it('takes functions without lines, and a name that holds for several records', async () => {
    const files = {
      'go.mod': 'module example.test/calc\n',
      'add.go': 'package calc\n\nfunc Add(a, b int) int { return a + b }\n\nfunc Nop() {}\n',
      'mul.go': 'package calc\n\nfunc Mul(a, b int) int {\n\treturn a * b\n}\n',
      'calc_test.go': 'package calc\n\nimport "testing"\n\nfunc TestAll(t *testing.T) {}\n',
    };
    const text =
      'TN:TestAll/small\nSF:example.test/calc/add.go\nDA:3,1\nDA:5,0\nend_of_record\n' +
      'SF:example.test/calc/mul.go\nFN:3,Mul\nFNDA:4,Mul\nend_of_record\n';
    const snapshot = await covered(files, () => captureFile(text));
    assert.deepEqual(rowsOf(snapshot), { 'calc_test.go::TestAll': ['add.go#Add', 'mul.go#Mul'] });
    assert.deepEqual(statesOf(snapshot, 'Nop'), ['not-executed']);
  });
});

describe("the places in a kit's output", () => {
  it('tell a function from the one of its name that returns it', async () => {
    const files = { 'a.ts': 'export const log = () => {\n  return function log() {\n  };\n};\n' };
    const capture = kitCapture([
      { type: 'function', id: 0, path: 'a.ts', line: 1, column: 20, endLine: 4, name: 'log' },
      { type: 'function', id: 1, path: 'a.ts', line: 2, column: 10, endLine: 3, name: 'log' },
      ...[0, 1].map((id) => ({ type: 'test', id: `t.ts::${id}`, path: 't.ts', functions: [id] })),
    ]);
    assert.deepEqual(rowsOf(await coveredSnapshot(files, capture)), {
      't.ts::0': ['a.ts#log'],
      't.ts::1': ['a.ts#log.log'],
    });
  });

  it('are named functions, or belong to what is around them', async () => {
    const places = [
      { line: 1, column: 35, name: 'two' },
      { line: 1, column: 20 },
      { line: 5, column: 20, endLine: 5 },
      { line: 7, column: 29, endLine: 9 },
      { line: 12, column: 3, name: 'left' },
      { line: 14, column: 1, name: 'generated' },
    ];
    const capture = kitCapture([
      ...places.map((place, id) => ({ type: 'function', id, path: 'a.ts', ...place })),
      ...places.map((_, id) => ({
        type: 'test',
        id: `a.test.ts::${id}`,
        path: 'a.test.ts',
        line: 2,
        functions: [id],
      })),
      { type: 'outside', path: 'a.test.ts', functions: [0] },
      { type: 'from-a-later-version' },
    ]);
    const snapshot = await coveredSnapshot(SCRIPT, capture);
    assert.deepEqual(Object.values(rowsOf(snapshot)).flat(), [
      'a.ts#two',
      'a.ts#one',
      'a.ts#run',
      'a.ts#wrapped',
      'a.ts#Pair.left~2',
      'a.ts#generated:14',
    ]);
    assert.deepEqual(
      [...new Set(snapshot.coverage.tests.map(({ symbol }) => symbol.id))],
      ['a.test.ts#second'],
    );
    assert.deepEqual(snapshot.coverage.outsideTests('a.ts#two'), { paths: ['a.test.ts'], anywhere: false });
  });
});
