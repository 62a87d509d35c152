import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { commandLine } from '../../src/operations/runners/shell';
import { testCommands } from '../../src/operations/runners/test-commands';
import { snapshotOf, symbolIn } from '../support/engine';

/** A test is the name or id of a symbol, or a row. */
function commandsFor(snapshot, ...tests) {
  const asked = tests.map((it) => (typeof it === 'string' ? { symbol: symbolIn(snapshot, it) } : it));
  return testCommands(snapshot, asked).commands;
}
const lines = (snapshot, ...tests) => commandsFor(snapshot, ...tests).map(({ display }) => display);
const row = (id, more = {}) => ({ id, path: id.split('::')[0], ...more });

describe('the command lines of tests', () => {
  it('quote any word for a shell', () => {
    const words = fc.sample(fc.string(), { seed: 1, numRuns: 300 }).concat('a=b', '~', 'a\nb', 'é');
    const { stdout } = spawnSync('sh', ['-c', commandLine('printf', ['%s\\0', ...words])], {
      encoding: 'utf8',
    });
    assert.deepEqual(stdout.split('\0').slice(0, -1), words);
  });

  it('name for pytest only what it will find', async () => {
    const snapshot = await snapshotOf({
      'my api/pytest.ini': '',
      'my api/test_a.py': `
        import unittest
        class TestCart:
            def test_adds(self): pass
            def test_pays(self): pass
        class Checks(unittest.TestCase):
            def test_checks(self): pass
        def test_alone(): pass`,
    });
    const expected = (ids) => [`(cd 'my api' && python3 -m pytest ${ids})`];
    assert.deepEqual(
      lines(snapshot, 'TestCart.test_adds', 'Checks.test_checks', row('my api/test_a.py::test_alone')),
      expected('test_a.py::Checks::test_checks test_a.py::TestCart::test_adds test_a.py::test_alone'),
    );
    assert.deepEqual(
      lines(snapshot, 'TestCart.test_adds', row('my api/test_a.py::TestCart::test_renamed')),
      expected('test_a.py::TestCart'),
    );
    assert.deepEqual(lines(snapshot, 'test_alone', 'my api/test_a.py'), expected('test_a.py'));
  });

  it('give pytest the whole file where it may not collect a test', async () => {
    const method = '    def test_a(self): pass\n';
    const doubtful = {
      skipped: 'import pytest\nnumpy = pytest.importorskip("numpy")\ndef test_a(): pass\n',
      left: 'import pytest\nif OLD:\n    pytest.skip("", allow_module_level=True)\ndef test_a(): pass\n',
      conditional: 'if NEW:\n    def test_a(): pass\n',
      conditional_method: `class TestA:\n  x = 1\n  if NEW:\n${method}`,
      deleted: 'def test_a(): pass\ndel test_a\n',
      constructed: `class TestA:\n    def __init__(self): pass\n${method}`,
      off: `class TestA:\n    __test__ = False\n${method}`,
      abstract: `class TestA(ABC):\n${method}`,
    };
    const sure = {
      late_skip: 'def test_a():\n    pytest.importorskip("numpy")\n',
      stand_in: `class TestA(\n    Base,\n):\n${method}    class Fake:\n        def __init__(self): pass\n`,
    };
    const pathOf = (name) => `test_${name}.py`;
    const snapshot = await snapshotOf({
      ...Object.fromEntries(
        Object.entries({ ...doubtful, ...sure }).map(([name, text]) => [pathOf(name), text]),
      ),
      'own/pytest.ini': '[pytest]\npython_functions = check_*\n',
      'own/test_own.py': 'def test_a(): pass\n',
    });
    const idOf = (path) => {
      const symbol = snapshot.graph.symbolsIn(path).find(({ kind }) => kind === 'test');
      return commandsFor(snapshot, { symbol })[0].args.at(-1);
    };
    for (const path of Object.keys(doubtful).map(pathOf)) assert.equal(idOf(path), path);
    assert.deepEqual([...Object.keys(sure).map(pathOf), 'own/test_own.py'].map(idOf), [
      'test_late_skip.py::test_a',
      'test_stand_in.py::TestA::test_a',
      'test_own.py',
    ]);
  });

  it('pass over the files that pytest is not set to collect', async () => {
    const test = 'def test_a(): pass';
    const snapshot = await snapshotOf({
      'tests/typing_a.py': test,
      'b/tox.ini': '[pytest]\npython_files =\n  check_*.py\n  other/*.py\n',
      'b/tests/check_a.py': test,
      'b/tests/test_a.py': test,
    });
    assert.deepEqual(lines(snapshot, 'tests/typing_a.py', 'b/tests/check_a.py', 'b/tests/test_a.py'), [
      '(cd b && python3 -m pytest tests/check_a.py)',
    ]);
  });

  it('run each Go package by itself, and all of one whose test is a method', async () => {
    const snapshot = await snapshotOf({
      'go.mod': 'module a\n',
      'a_test.go':
        'package a\nimport "testing"\nfunc TestA(t *testing.T) {}\nfunc BenchmarkB(b *testing.B) {}\n',
      'b/b_test.go': 'package b\ntype S struct{}\nfunc (s *S) TestM() {}\n',
    });
    assert.deepEqual(lines(snapshot, 'TestA', 'S.TestM'), ["go test . -run '^(TestA)$'", 'go test ./b']);
    assert.deepEqual(lines(snapshot, 'BenchmarkB'), [
      "go test . -run '^(BenchmarkB)$' -bench '^(BenchmarkB)$' -benchtime 1x",
    ]);
  });

  it("are exact for Cargo only with a test's whole path", async () => {
    const snapshot = await snapshotOf({
      'Cargo.toml': '[workspace]\nmembers = ["a"]\n',
      'a/Cargo.toml': '[package]\nname = "a"\n',
      'a/src/lib.rs': 'mod x;\n',
      'a/src/x.rs': 'mod tests {\n#[test]\nfn plain() {}\n#[test_case(1)]\nfn many(_: u8) {}\n}\n',
    });
    const start = 'cargo test --no-fail-fast --tests --manifest-path a/Cargo.toml --';
    const captured = (name) =>
      row(`a/src/x.rs::x::tests::${name}`, { symbol: symbolIn(snapshot, `tests.${name}`) });
    assert.deepEqual(lines(snapshot, 'tests.plain'), [`${start} tests::plain`]);
    assert.deepEqual(lines(snapshot, captured('plain')), [`${start} --exact x::tests::plain`]);
    assert.deepEqual(lines(snapshot, captured('many')), [`${start} x::tests::many`]);
  });

  describe('in JavaScript', () => {
    let snapshot;
    before(async () => {
      snapshot = await snapshotOf({
        'package.json': '{"scripts": {"test": "jest"}}',
        '[id].test.js': `
          describe('cart', () => {
            it('adds (1+1)', () => {});
            it('adds', () => {});
            it.each([1])('scales %i times', () => {});
            for (const x of xs) it(\`has \${x.name}\`, () => {});
            it('keeps  space', () => {});
            describe('shared', () => { declareSome(); });
            it(title, () => {});
          });
          it(other, () => {});`,
        'own/package.json': '{"scripts": {"test": "NODE_ENV=test mocha -r ./setup.js"}}',
        'own/test/a.js': "it('a', () => {});",
      });
    });
    const TITLES = [
      'adds',
      'adds (1+1)',
      'adds more',
      'scales 2 times',
      'has a\nb',
      'keeps  space',
      'shared one',
      'a > b',
    ];
    const chosen = (...tests) => {
      const pattern = new RegExp(commandsFor(snapshot, ...tests)[0].args.at(-1));
      return TITLES.filter((title) => pattern.test(`cart ${title}`));
    };

    it('match the titles that a declaration can make, and no others', () => {
      assert.deepEqual(chosen('cart.adds'), ['adds']);
      assert.deepEqual(chosen('cart.adds (1+1)', 'cart.keeps space'), ['adds (1+1)', 'keeps  space']);
      assert.deepEqual(chosen('cart.scales %i times', 'cart.has ${x.name}'), ['scales 2 times', 'has a\nb']);
      assert.deepEqual(chosen('cart.shared'), ['shared one']);
      assert.deepEqual(chosen('cart.title'), TITLES);
      assert.deepEqual(chosen(row('[id].test.js::cart > scales * times @4')), ['scales 2 times']);
      assert.deepEqual(chosen(row('[id].test.js::cart > a > b')), ['a > b']);
    });

    it('run the whole file when no title is known', () => {
      assert.deepEqual(lines(snapshot, 'other', 'cart.adds'), [
        String.raw`npx --no -- jest '\[id\]\.test\.js$'`,
      ]);
    });

    it('go through a test script that configures the runner', () => {
      assert.deepEqual(lines(snapshot, 'own/test/a.js'), ['(cd own && npm test -- test/a.js)']);
    });

    it('are split before they grow too long, and lose no test', () => {
      const rows = Array.from({ length: 3000 }, (_, at) => row(`[id].test.js::${'long '.repeat(12)}${at}`));
      const commands = commandsFor(snapshot, ...rows);
      assert.ok(commands.length > 1 && commands.every(({ display }) => display.length <= 100_000));
      assert.equal(commands.flatMap(({ args }) => args.at(-1).match(/\d+\$/g)).length, 3000);
      assert.equal(
        commands.reduce((sum, { tests }) => sum + tests, 0),
        3000,
      );
    });
  });

  it('leave out, and return, the tests that no runner is known for', async () => {
    const snapshot = await snapshotOf({ 'a.test.js': "it('a', () => {});" });
    const tests = [{ symbol: symbolIn(snapshot, 'a') }, row('gone.test.js::a', { runner: 'jest' })];
    assert.deepEqual(testCommands(snapshot, tests), { commands: [], unrunnable: tests });
    assert.deepEqual(lines(snapshot, row('a.test.js', { runner: 'vitest' })), [
      'npx --no -- vitest --run a.test.js',
    ]);
  });
});
