import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { paintFor, ProgressLine } from '../../src/cli/terminal';
import { bells, codesOf, idsOf, shop } from '../operations/shop';
import { folderWith } from '../support/folders';
import { namesCapture } from '../support/coverage';
import { answerOf, run, start } from './harness';

describe('the command line', () => {
  const root = shop();
  const inShop = (...args) => run([...args, '--root', root]);

  it('lists every command in a group of the help', () => {
    const { stdout } = run(['--help']);
    assert.match(stdout, /^Follow calls:\n {2}callers <symbol> +List the functions that call a symbol$/m);
    assert.match(stdout, /^ {2}coverage <command> +Capture, import/m);
    assert.doesNotMatch(stdout, /^Commands:/m);
    assert.match(run(['help', 'search']).stdout, /--wait <seconds>[^]*^Workspace:\n {2}--root <dir>/m);
  });

  it('finds a file to import from the current folder, outside the workspace too', () => {
    const root = folderWith({ 'a.py': 'def a():\n    pass\n', 'test_a.py': 'def test_a():\n    pass\n' });
    const cwd = path.dirname(namesCapture({ 'test_a.py::test_a': ['a.py::a'] }));
    for (const args of [
      ['import', 'coverage.json'],
      ['drift', 'coverage.json', 'coverage.json'],
    ])
      assert.equal(run(['coverage', ...args, '--root', root], { cwd }).status, 0);
  });

  it('prints callers for reading, and nothing else', () => {
    const before = fs.readdirSync(root, { recursive: true });
    const { status, stdout, stderr } = inShop('callers', 'checkout');
    assert.deepEqual([status, stderr], [0, '']);
    assert.equal(
      stdout,
      'checkout  function  src/pay.ts:3\n1 caller\n\n  main  src/main.ts:6\n      checkout(new Cart([3]));\n',
    );
    assert.deepEqual(fs.readdirSync(root, { recursive: true }), before);
  });

  for (const [args, expected] of [
    [['index', '--rebuild'], /^Indexed 5 files, \d+ symbols and \d+ calls/],
    [['status', '--trust'], /Language servers\n.*off: --precise starts it/],
    [['doctor'], /vanish {2}1 call/],
    [['find', 'check'], /checkout {2}function {2}src\/pay\.ts:3/],
    [['outline', 'src/invoice.ts'], /1 {2}Invoice {2}class\n {2}2 {4}total {2}method/],
    [['callees', 'checkout'], /Cart\.total {2}src\/cart\.ts:4\n +line 4: console\.log/],
    [['references', 'add'], /Cart\.total {2}src\/cart\.ts:5/],
    [['implementations', 'Cart'], /0 implementations/],
    [['path', 'main', 'Cart.total'], /^2 steps from main to Cart\.total/],
    [
      ['impact', 'Cart.total'],
      /2 steps away\n {2}main .* via checkout[^]*Tests that reach it\n {2}"sums prices"/,
    ],
    [['dead-code'], /Certainly dead\n.*\n +forgotten {2}function {2}src\/cart\.ts:13/],
    [['why-live', 'forgotten'], /Not live/],
  ]) {
    it(`prints ${args.join(' ')}`, () => {
      const { status, stdout } = inShop(...args);
      assert.match(stdout, expected);
      assert.equal(status, 0);
    });
  }

  it('prints the Answer and exits with 2 when there is no result', () => {
    for (const [symbol, expected] of [
      ['total', 'ambiguous'],
      ['nowhere', 'not-found'],
    ]) {
      const { status, stdout } = inShop('callers', symbol, '--json');
      assert.deepEqual([status, JSON.parse(stdout).status], [2, expected]);
    }
  });

  it('fails a check on certain dead code, or on the tier asked for', () => {
    assert.equal(inShop('dead-code', '--check', '--limit', '0').status, 1);
    assert.equal(inShop('dead-code', '--check', '--tier', 'likely').status, 0);
    const tidy = shop({ 'callscope.json': '{"ignoreDead": ["forgotten"]}' });
    assert.equal(run(['dead-code', '--check', '--root', tidy]).status, 0);
    assert.equal(run(['dead-code', '--check', '--tier', 'test-only', '--root', tidy]).status, 1);
  });

  it('does not pass a check of an empty folder', () => {
    const { status, stdout } = run(['dead-code', '--check', '--root', folderWith()]);
    assert.equal(status, 2);
    assert.match(stdout, /^No source files were found/);
  });

  for (const [args, cause] of [
    [['callers', 'a', '--root', path.join(root, 'missing')], /missing does not exist/],
    [['callers', 'a', '--root', path.join(root, 'package.json')], /is not a folder/],
    [['callers'], /missing required argument 'symbol'/],
    [['callers', 'a', 'b'], /too many arguments/],
    [['caller', 'a'], /unknown command 'caller'.*callers/],
    [['callers', 'a', '--limit', 'ten'], /--limit must be a number/],
    [['callers', 'a', '--offset', '-1'], /--offset must be at least 0/],
    [['callers', 'a', '--min-confidence', ''], /--min-confidence must be a number/],
    [['dead-code', '--tier', 'very'], /--tier must be one of certain, likely, test-only/],
    [['mcp', '--root', path.join(root, 'missing')], /missing does not exist/],
  ]) {
    it(`refuses in one line: ${cause.source}`, () => {
      const { status, stdout, stderr } = run(args, { cwd: root });
      assert.deepEqual([status, stdout], [2, '']);
      assert.match(stderr, /^callscope: .*\n$/);
      assert.match(stderr, cause);
    });
  }

  it('finds the enclosing repository, and reads a path from the current folder', () => {
    const cwd = path.join(shop({ '.git/HEAD': 'ref: refs/heads/main\n' }), 'test');
    const { result } = JSON.parse(run(['callers', '../src/pay.ts:3', '--json'], { cwd }).stdout);
    assert.deepEqual(idsOf(result.callers), ['src/main.ts#main']);
  });

  it('takes several roots', () => {
    const other = folderWith({ 'tool.py': 'def checkout():\n    pass\n' });
    const { candidates } = answerOf(root, 'callers', 'checkout', '--root', other);
    assert.deepEqual(candidates.items.map((item) => item.root).sort(), [root, other].sort());
  });

  it('keeps answers of language servers, but not for a check', () => {
    const folder = bells();
    const deadIn = (...flags) => idsOf(answerOf(folder, 'dead-code', ...flags).result.dead);
    const guessed = deadIn();
    assert.equal(
      answerOf(folder, 'callers', 'Bell.ring', '--precise').result.callers.items[0].evidence,
      'typed',
    );
    assert.equal(answerOf(folder, 'callers', 'Phone.ring').result.callers.total, 0);
    assert.notDeepEqual(deadIn(), guessed);
    assert.deepEqual(deadIn('--check'), guessed);
  });

  it('makes control characters in names and source inert', function () {
    if (process.platform === 'win32') this.skip();
    const folder = folderWith({ 'a\x1b[2J\nb.js': 'function f() {}\nf(); // \x1b]0;title\x07 \u202e\n' });
    const { stdout } = run(['callers', 'f', '--root', folder]);
    assert.ok(
      stdout.includes('a\\u001b[2J\\u000ab.js:2') && stdout.includes('\\u001b]0;title\\u0007 \\u202e'),
      stdout,
    );
    assert.doesNotMatch(stdout.replaceAll('\n', ''), /\p{Cc}/u);
  });
});

describe('export', () => {
  const rowsOf = (...args) =>
    run(['export', '--root', shop(), ...args])
      .stdout.trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  const guess = (rows) =>
    rows.find((row) => row.type === 'call' && row.file === 'src/pay.ts' && row.line === 10);

  it('prints symbols, then calls to them, then a summary', () => {
    const rows = rowsOf();
    assert.deepEqual([...new Set(rows.map((row) => row.type))], ['symbol', 'call', 'summary']);
    const ids = new Set(rows.map((row) => row.id));
    for (const call of rows.filter((row) => row.type === 'call')) {
      assert.ok(
        ids.has(call.caller) &&
          call.targets.length > 0 &&
          call.targets.every(({ symbol }) => ids.has(symbol)),
      );
    }
    assert.deepEqual(
      guess(rows)
        .targets.map(({ symbol }) => symbol)
        .sort(),
      ['src/cart.ts#Cart.total', 'src/invoice.ts#Invoice.total'],
    );
    assert.equal(rows.at(-1).index.files, 5);
  });

  it('counts the targets that a minimum leaves out', () => {
    const rows = rowsOf('--min-confidence', '1');
    assert.equal(guess(rows), undefined);
    assert.ok(codesOf(rows.at(-1)).includes('below-min-confidence'));
  });

  it('stops quietly when its reader does', async () => {
    const source = Array.from({ length: 5000 }, (_, n) => `function f${n}() {}`).join('\n');
    const child = start(['export', '--root', folderWith({ 'a.js': source })]);
    child.stdout.once('data', () => child.stdout.destroy());
    assert.deepEqual(await Promise.all([readAll(child.stderr), child.exited]), ['', 0]);
  });
});

describe('on a terminal', () => {
  function written(isTTY) {
    let text = '';
    const line = new ProgressLine({ isTTY, write: (more) => (text += more) });
    line.show({ phase: 'parsing', done: 5, total: 1200 });
    line.end();
    line.show({ phase: 'linking', done: 0, total: 0 });
    return text;
  }

  it('shows progress and clears it; elsewhere, nothing', () => {
    assert.equal(written(true), '\r\x1b[KParsing 5 of 1,200\r\x1b[K');
    assert.equal(written(false), '');
  });

  it('colours text unless colours are off', () => {
    assert.equal(
      paintFor({ isTTY: true, hasColors: () => true })({ tone: 'strong', text: 'a' }),
      '\x1b[1ma\x1b[0m',
    );
    assert.equal(paintFor({ isTTY: true, hasColors: () => false }), undefined);
  });
});
