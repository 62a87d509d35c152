import assert from 'node:assert/strict';
import path from 'node:path';
import { shopFiles, shopTests } from '../../../server/test/modes/shop';
import { namesCapture } from '../../../server/test/support/coverage';
import { folderWith } from '../../../server/test/support/folders';
import { withSample } from '../support/sample';
import { becomes, eventually } from '../support/workbench';

describe('the Test Behaviour page', () => {
  let editor;
  withSample((workbench) => (editor = workbench), {
    makeFolder: () => folderWith(shopFiles),
    settings: { 'workbench.colorTheme': 'Default Light Modern' },
  });
  const modes = () => editor.webview.getByRole('listbox', { name: 'Modes' }).getByRole('option');
  const labels = () => modes().locator('.label').allInnerTexts();
  const chosen = () => editor.webview.locator('aside h2').innerText();
  const opened = () =>
    editor.evaluate((vscode) =>
      vscode.window.visibleTextEditors
        .filter(({ document }) => document.uri.scheme === 'file')
        .map(
          ({ document, selection }) =>
            `${vscode.workspace.asRelativePath(document.uri)}: ${document.getText(selection)}`,
        ),
    );

  /** From a terminal, as after a run of the kit. */
  async function importCoverage(tests) {
    const { args } = (await editor.children('lsp'))[0];
    await editor.evaluate(
      async (_, [node, cli], ...rest) =>
        void process
          .getBuiltinModule('child_process')
          .execFileSync(node, [cli, 'coverage', 'import', ...rest], {
            env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
          }),
      args,
      namesCapture(tests),
      `--root=${path.resolve(editor.folder)}`,
    );
  }

  it('says how to get coverage, and shows the modes once it is imported', async () => {
    await editor.run('callscope.showTestBehaviour');
    await editor.webview.getByRole('heading', { name: 'No coverage yet' }).waitFor();
    const commands = await editor.evaluate((vscode) => vscode.commands.getCommands());
    assert.ok(['callscope.captureCoverage', 'callscope.importCoverage'].every((it) => commands.includes(it)));
    await importCoverage(shopTests);
    await becomes(labels, ['session', 'invoice', 'read legacy row']);
    assert.equal(
      await editor.webview.locator('.summary').innerText(),
      '25 tests run 16 functions. It takes 2 modes to hold 90% of how they differ.',
    );
  });

  it("opens a mode's functions and tests", async () => {
    await modes().nth(1).locator('.label').click();
    assert.equal(await chosen(), 'invoice');
    await editor.webview.getByRole('button', { name: 'send_invoice' }).click();
    await becomes(opened, ['src/invoice.py: send_invoice']);
    await editor.webview.getByRole('button', { name: 'test_invoice_2' }).click();
    await becomes(opened, ['tests/test_invoice.py: test_invoice_2']);
  });

  it('is worked by the keyboard', async () => {
    await modes().nth(1).focus();
    for (const key of ['ArrowDown', 'ArrowRight', 'Enter']) await editor.page.keyboard.press(key);
    await becomes(opened, ['tests/test_legacy.py: test_old_export']);
    assert.equal(await chosen(), 'read legacy row');
  });

  it('paints the heat map again in each theme', async () => {
    const paint = () =>
      modes()
        .first()
        .locator('canvas')
        .evaluate(
          (canvas) => `rgb(${canvas.getContext('2d').getImageData(0, 0, 1, 1).data.slice(0, 3).join(', ')})`,
        );
    const inKey = () =>
      editor.webview
        .locator('.key.towards')
        .evaluate((key) => getComputedStyle(key, '::before').backgroundColor);
    let before = await paint();
    assert.equal(before, await inKey());
    for (const theme of ['Default High Contrast', 'Default High Contrast Light', 'Default Dark Modern']) {
      await editor.configure('workbench.colorTheme', theme);
      await eventually(async () => assert.notEqual(await inKey(), before));
      await becomes(paint, (before = await inKey()));
    }
  });

  it('says when code has changed since, and follows a new import', async () => {
    editor.write({ 'src/legacy.py': shopFiles['src/legacy.py'].replace('pass', 'return 1') });
    await eventually(async () =>
      assert.match(await editor.webview.locator('.doubts').innerText(), /edited or removed/),
    );
    assert.equal(await chosen(), 'read legacy row');
    await importCoverage(Object.fromEntries(Object.entries(shopTests).slice(1)));
    await becomes(labels, ['session', 'invoice']);
  });
});
