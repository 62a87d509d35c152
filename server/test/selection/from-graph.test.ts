import assert from 'node:assert/strict';
import { testsOperation } from '../../src/operations/selection-operations';
import { ALL, lines, project, SHOP } from './project';

describe('tests, from the graph alone', () => {
  const shop = project(SHOP);
  const { answer, chosen, doubts, edit, write } = shop;

  it('follows calls, says what it rests on, and gives one command for every page', async () => {
    const { result, doubts } = await answer('tests', { symbol: 'tax', limit: 1 });
    assert.deepEqual(result.counts, { observed: 0, static: 2, both: 0 });
    assert.deepEqual([result.coverage, result.suite, result.tests.items[0].name], [false, 8, 'test_tax']);
    assert.deepEqual(
      result.commands.map(({ args }) => args.filter((it) => it.includes('::'))),
      [['tests/test_cart.py::test_tax', 'tests/test_cart.py::test_untaxed']],
    );
    assert.deepEqual(
      doubts.map(({ code }) => code),
      ['truncated', 'tests-from-graph'],
    );
  });

  it('follows fixtures and special methods', async () => {
    assert.deepEqual(await chosen({ symbol: 'rebate' }), ['test_price', 'test_same_price']);
    assert.deepEqual(await chosen({ symbol: 'Cart.__len__' }), [
      'test_full',
      'test_same_price',
      'test_untaxed',
    ]);
  });

  it('takes a file with all that is in it, and runs a whole test file by its name', async () => {
    const { result } = await answer('tests', { symbol: 'tests/test_units.py' });
    assert.deepEqual(
      result.tests.items.map(({ name }) => name),
      ['test_units', 'test_label'],
    );
    assert.equal(result.commands[0].args.at(-1), 'tests/test_units.py');
  });

  it('says when no test is found, and chooses none', async () => {
    const { result } = await answer('tests', { symbol: 'rare' });
    assert.deepEqual([result.tests.total, result.commands], [0, []]);
    assert.deepEqual(
      result.unreached.items.map(({ name }) => name),
      ['rare'],
    );
  });

  it('refuses a symbol together with a change', async () => {
    await assert.rejects(answer('tests', { symbol: 'tax', staged: true }), /either about a symbol/);
  });

  it('chooses nothing for no change, or for comments between definitions', async () => {
    assert.deepEqual(await chosen(), []);
    edit('shop/cart.py', 'def tax', '# Taxes.\n\n\ndef tax');
    assert.deepEqual(await chosen(), []);
  });

  it('sees an edit of brackets or of indentation alone', async () => {
    edit('shop/cart.py', '(amount + 1) * RATE', 'amount + 1 * RATE');
    assert.deepEqual(await chosen(), ['test_tax', 'test_untaxed']);
    edit('shop/cart.py', '    return amount\n', '        return amount\n');
    assert.deepEqual(await chosen(), ['test_price', 'test_same_price', 'test_tax', 'test_untaxed']);
  });

  it('chooses an edited or new test, and not its neighbours', async () => {
    edit('tests/test_cart.py', 'tax(1) == 4\n', 'tax(1) == 5\n\ndef test_new():\n    pass\n');
    assert.deepEqual(await chosen({}, 'cause'), ['test_new itself', 'test_tax itself']);
  });

  it('chooses all that load a file whose top level changed, also through a conftest', async () => {
    edit('shop/units.py', 'def table', 'import os\n\ndef table');
    assert.deepEqual(await chosen(), ['test_label', 'test_units']);
    edit('shop/cart.py', 'import math\n', '');
    assert.deepEqual(await chosen(), ALL);
  });

  it('chooses all that load a file which calls the changed function while loading', async () => {
    edit('shop/units.py', '"kg": 1', '"kg": 1 / 0');
    assert.deepEqual(await chosen({}, 'cause'), ['test_label loads', 'test_units loads']);
  });

  it('chooses the users of a removed method, and all that load a file which imports a removed function', async () => {
    edit('shop/cart.py', '    def total(self, taxed):\n        return tax(1) if taxed else 1\n', '');
    assert.deepEqual(await chosen(), ['test_untaxed']);
    edit('shop/cart.py', 'def tax(', 'def levy(');
    assert.deepEqual(
      await chosen(),
      ALL.filter((it) => !/units|label/.test(it)),
    );
  });

  it('chooses only the callers of a removed function that no file imports by its name', async () => {
    edit('shop/units.py', 'def label():\n    return open("labels.txt").read()\n', '');
    assert.deepEqual(await chosen(), ['test_label']);
  });

  it('chooses all that load a file when a setting that nothing names changes', async () => {
    edit('tests/conftest.py', 'import pytest\n', 'import pytest\ncollect_ignore = ["a"]\n');
    shop.git('commit', '--quiet', '--all', '--message', 'Edit');
    edit('tests/conftest.py', '["a"]', '[]');
    assert.deepEqual(await chosen(), ALL);
  });

  it('chooses the importers of a deleted file', async () => {
    write({ 'shop/units.py': null });
    assert.deepEqual(await chosen(), ['test_label', 'test_units']);
  });

  it('follows a data file to the code that names it, and doubts one that none names', async () => {
    write({ 'shop/labels.txt': 'g', 'README.md': 'The shop.' });
    const { result } = await answer('tests');
    assert.deepEqual(await chosen(), ['test_label']);
    assert.deepEqual(result.unlinked.items, [{ file: 'README.md' }]);
    assert.ok((await doubts()).includes('unlinked-files'));
  });

  it("chooses everything when the runner's configuration changes", async () => {
    write({ 'pytest.ini': '[pytest]\n' });
    assert.deepEqual(await chosen(), ALL);
  });

  it('takes what is staged, or a branch', async () => {
    edit('shop/cart.py', '-= 1', '-= 2');
    shop.git('add', '.');
    edit('shop/cart.py', '* RATE', '* RATE * 2');
    assert.deepEqual(await chosen({ staged: true }), ['test_price', 'test_same_price']);
    shop.git('commit', '--quiet', '--all', '--message', 'Edit');
    assert.deepEqual(await chosen(), []);
    assert.deepEqual(await chosen({ base: 'HEAD~' }), [
      'test_price',
      'test_same_price',
      'test_tax',
      'test_untaxed',
    ]);
  });

  it('shows a long command by its files, and prints the exact one as a script', async () => {
    const tests = Array.from({ length: 100 }, (_, at) => `def test_taxes_${at}(): tax(${at})`);
    write({ 'tests/test_many.py': lines('from shop.cart import tax', 'def test_none(): pass', ...tests) });
    const { text } = await shop.tool('callscope_tests', { symbol: 'tax' });
    assert.match(text, /Run their files\n.*pytest tests\/test_cart.py tests\/test_many.py\n/);
    const { result } = await answer('tests', { symbol: 'tax', limit: 0 });
    const script = testsOperation.formats.commands.render(result, undefined, [
      { code: 'a', message: 'One\nline' },
    ]);
    assert.match(
      script,
      /^# One\\u000aline\nfailed=0\n.*test_taxes_99 <\/dev\/null \|\| failed=1\nexit \$failed\n$/,
    );
    assert.doesNotMatch(script, /test_none/);
  });

  it('names the test files that have no link to any code', async () => {
    write({ 'e2e/test_cli.py': lines('import os', 'def test_cli():', '    os.system("shop")') });
    const { doubts } = await answer('tests', { symbol: 'tax' });
    assert.match(doubts.find(({ code }) => code === 'unlinked-tests').message, /in e2e\/test_cli.py have no/);
  });

  it('leaves the audit unavailable, and a review without untested code', async () => {
    const audit = await answer('coverage audit');
    assert.deepEqual([audit.status, audit.doubts[0].code], ['unavailable', 'no-coverage']);
    edit('shop/cart.py', 'return 0', 'return 1');
    const { result } = await answer('review');
    assert.deepEqual([result.findings.total, result.observed], [0, undefined]);
  });
});

describe('what tests run unasked', () => {
  const { chosen } = project({
    'pyproject.toml': lines('[tool.pytest.ini_options]'),
    'app.py': lines(
      ...['clean', 'marked', 'prepare', 'first', 'second', 'spied'].map((name) => `def ${name}(): pass`),
      'def run(callback, port):',
      '    callback()',
      '    port.deliver()',
    ),
    'tests/deep/conftest.py': lines(
      'import pytest, app',
      '@pytest.fixture(autouse=True)',
      'def tidy(): app.clean()',
      '@pytest.fixture',
      'def mark(): app.marked()',
    ),
    'tests/deep/test_deep.py': lines(
      'import pytest',
      'def test_plain(): pass',
      'def test_asks(tidy, mark): pass',
      '@pytest.mark.usefixtures("mark")',
      'def test_marked(): pass',
    ),
    'tests/test_app.py': lines(
      'import unittest, app',
      'class Spy:',
      '    def deliver(self): app.spied()',
      'class TestCase(unittest.TestCase):',
      '    def setUp(self): app.prepare()',
      '    def test_case(self): pass',
      'def test_first():',
      '    def callback(): app.first()',
      '    app.run(callback, Spy())',
      'def test_second():',
      '    app.run(app.second, None)',
    ),
    'web/package.json': '{"devDependencies": {"vitest": "3"}}',
    'web/store.ts': lines('export function open() {}', 'export function read() {}'),
    'web/store.test.ts': lines(
      "import { open, read } from './store';",
      "describe('store', () => {",
      '  beforeEach(() => open());',
      "  it('reads', () => read());",
      "  it('idles', () => {});",
      '});',
      "it('stands apart', () => {});",
    ),
    'go/go.mod': 'module example.test/m\n',
    'go/m.go': lines('package m', 'func init() { load() }', 'func load() {}', 'func Sum() {}'),
    'go/m_test.go': lines(
      'package m',
      'import "testing"',
      'func TestSum(t *testing.T) { Sum() }',
      'func TestOther(t *testing.T) {}',
    ),
  });

  for (const [what, symbol, expected] of [
    ['an automatic fixture, in its folder alone', 'clean', ['test_asks', 'test_marked', 'test_plain']],
    ['a fixture that a mark asks for', 'marked', ['test_asks', 'test_marked']],
    ["a class's set-up", 'prepare', ['test_case']],
    ['a callback, for the test that defines it alone', 'first', ['test_first']],
    ['a function, for the test that passes it alone', 'second', ['test_second']],
    ['a stand-in, for the test that makes it alone', 'spied', ['test_first']],
    ["a suite's hook", 'open', ['idles', 'reads']],
    ["one test's call", 'read', ['reads']],
    ["a package's initialiser", 'load', ['TestOther', 'TestSum']],
    ["one test's call in a package", 'Sum', ['TestSum']],
  ]) {
    it(`follows ${what}`, async () => assert.deepEqual(await chosen({ symbol }), expected));
  }
});
