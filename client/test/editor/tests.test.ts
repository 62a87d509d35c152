import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../../../scripts/support.mjs';
import { namesCapture } from '../../../server/test/support/coverage';
import { repositoryWith } from '../../../server/test/support/git';
import { withSample } from '../support/sample';
import { becomes, eventually } from '../support/workbench';

const lines = (...all) => `${all.join('\n')}\n`;

const FILES = {
  '.gitignore': 'node_modules\nran.log\n',
  'package.json': '{"scripts": {"test": "mocha"}, "devDependencies": {"mocha": "*"}}',
  'cart.js': lines(
    'function tax(amount) {',
    '  return amount * 2;',
    '}',
    'function total(amount) {',
    '  return amount + tax(amount);',
    '}',
    'function refund(amount) {',
    '  return -amount;',
    '}',
    'module.exports = { tax, total, refund };',
  ),
  'test/cart.test.js': lines(
    "const fs = require('node:fs');",
    "const { tax, total } = require('../cart');",
    "describe('cart', () => {",
    "  afterEach(function () { fs.appendFileSync('ran.log', `${this.currentTest.title}\\n`); });",
    "  it('taxes', () => { tax(1); });",
    '  it(\'adds up; "all" of $HOME\', () => { total(1); });',
    "  it('idles', () => {});",
    '});',
  ),
};

function makeFolder() {
  const folder = repositoryWith(FILES);
  fs.symlinkSync(path.join(root, 'node_modules'), path.join(folder, 'node_modules'));
  return folder;
}

// One story: each test starts from what the one before it left.
describe('tests in the editor', () => {
  let editor;
  withSample((workbench) => (editor = workbench), {
    makeFolder,
    trusted: false,
    settings: { 'callscope.precise.enabled': false, 'callscope.codeLens.enabled': false },
  });

  const log = () => path.join(editor.folder, 'ran.log');
  const ran = () => fs.readFileSync(log(), 'utf8').trim().split('\n');
  const told = (text) =>
    eventually(async () => assert.match((await editor.notifications()).join('\n'), text));
  const taskNames = () =>
    editor.evaluate(async (vscode) =>
      (await vscode.tasks.fetchTasks({ type: 'callscope' })).map(({ name }) => name),
    );
  const isIdle = () => becomes(() => editor.evaluate((vscode) => vscode.tasks.taskExecutions.length), 0);

  it('has no lens of tests until it is turned on, and then offers a capture', async () => {
    await editor.show('cart.js');
    assert.deepEqual(await editor.lenses('cart.js'), []);
    await editor.configure('callscope.codeLens.tests', true);
    await becomes(() => editor.lenses('cart.js'), ['1: capture coverage to count tests']);
  });

  it('runs nothing in an untrusted workspace', async () => {
    for (const command of ['callscope.runAffectedTests', 'callscope.captureCoverage']) {
      await editor.run('notifications.clearAll');
      await editor.run(command);
      await told(/must be trusted first/);
    }
    assert.deepEqual(
      [fs.existsSync(log()), fs.existsSync(path.join(editor.folder, '.callscope'))],
      [false, false],
    );
  });

  it('offers the capture as a task once trusted, and writes nothing to offer it', async () => {
    await editor.statusItem.click();
    await editor.choose('Manage Workspace Trust');
    await editor.page
      .getByRole('button', { name: /^Trust\b(?! )|^Trust, / })
      .first()
      .click();
    await becomes(() => editor.status(), 'Callscope');
    await becomes(taskNames, ['Capture test coverage']);
    assert.equal(fs.existsSync(path.join(editor.folder, '.callscope')), false);
  });

  it('captures from the lens, imports the result, and counts', async () => {
    await editor.run('workbench.action.closeAllEditors');
    await editor.show('cart.js');
    await editor.page.getByRole('button', { name: 'capture coverage to count tests' }).click();
    await told(/Imported the coverage of 3 tests/);
    await becomes(() => editor.lenses('cart.js'), ['1: 2 tests', '4: 1 test', '7: no test runs this']);
  });

  it("lists a function's tests from its lens, and opens one", async () => {
    await editor.page.getByRole('button', { name: '2 tests' }).click();
    await editor.choose('cart > taxes');
    await eventually(async () => assert.match(await editor.selection(), /^test\/cart.test.js:5:/));
  });

  it('runs just the tests of a change, whatever their titles hold', async () => {
    fs.rmSync(log());
    await editor.type('cart.js', 'amount + tax', '1 + amount + tax');
    await editor.begin('callscope.runAffectedTests');
    await becomes(ran, ['adds up; "all" of $HOME']);
    await isIdle();
    await becomes(
      () => editor.lenses('cart.js'),
      ['1: 2 tests', '4: 1 test · edited since', '7: no test runs this'],
    );
    assert.match(await editor.invoke('callscope_tests', {}), /1 of 3 tests to run/);
  });

  it('shows untested code and observed tests among the changes', async () => {
    await editor.type('cart.js', '-amount', '0 - amount');
    await editor.save();
    await editor.begin('callscope.reviewChanges');
    await editor.choose('Working tree');
    await eventually(async () => {
      const rows = (await editor.view('Changes').rows()).join('\n');
      assert.match(rows, /Untested.*\n +cart.js:7 .*No test ran refund/);
      assert.match(rows, /Tests that ran it \| 1/);
    });
  });

  it('imports a file, and says what is wrong with one that matches nothing', async () => {
    const importing = (tests) =>
      editor.evaluate(
        (vscode, file) => vscode.commands.executeCommand('callscope.importCoverage', vscode.Uri.file(file)),
        namesCapture(tests),
      );
    await importing({ 'other.js::a': ['lib/other.js::b'] });
    await told(/lib\/other.js/);
    await importing({ 'test/cart.test.js::cart > idles': ['cart.js::refund'] });
    await eventually(async () => assert.ok((await editor.lenses('cart.js')).includes('7: 1 test')));
  });
});
