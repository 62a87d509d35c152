import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { scales, withSample } from '../support/sample';
import { becomes, eventually } from '../support/workbench';

const AVERAGE = 'reports/sales.py:18 Warning, faded';

// One story: each test starts from the files that the one before it left.
describe('following changes', () => {
  let editor, callers, impact, deadCode;
  withSample((workbench) => {
    editor = workbench;
    [callers, impact, deadCode] = ['Callers', 'Impact', 'Dead Code'].map((title) => editor.view(title));
  });

  const settings = () => JSON.parse(fs.readFileSync(path.join(editor.folder, 'callscope.json'), 'utf8'));

  async function quickFix(file, name, title) {
    await editor.show(file, name);
    const fix = editor.page.locator('.action-widget .monaco-list-row', { hasText: title });
    // The editor drops the request when a warning or a lens changes under it.
    await eventually(async () => {
      await editor.begin('editor.action.quickFix');
      await fix.dispatchEvent('click', {}, { timeout: 5000 });
    });
  }

  it('warns of dead code in files that are not open', async () => {
    await becomes(() => editor.diagnostics(), [AVERAGE, 'src/checkout.ts:23 Warning, faded']);
  });

  it('keeps lenses, commands and clicks on their code in an unsaved buffer', async () => {
    await editor.type('src/checkout.ts', 'function shipping', '// One.\n// Two.\n\n\nfunction shipping');
    await editor.type('src/checkout.ts', '+ shipping(cart)', '+ shipping(cart) + giftWrapping(cart)');
    await becomes(
      () => editor.lenses('src/checkout.ts'),
      ['5: 1 caller', '9: 2 callers', '17: 1 caller', '21: 1 caller', '27: 0 callers'],
    );
    await becomes(() => editor.diagnostics(), [AVERAGE, 'src/checkout.ts:27 Warning, faded']);

    await editor.show('src/checkout.ts', 'shipping(cart: ');
    await editor.run('callscope.showImpact');
    await becomes(async () => (await impact.rows())[0], 'shipping | checkout.ts:13');
    await impact.row('shipping').click();
    await becomes(() => editor.selection(), 'src/checkout.ts:17: shipping');
    assert.match(await impact.tooltip('1 doubt'), /unsaved/i);
  });

  it('updates the lens, the warnings and the three views on a save, and keeps rows open', async () => {
    await editor.show('src/cart.ts', 'total');
    await editor.run('callscope.showCallers');
    await callers.expand('giftWrapping');
    await becomes(
      async () => (await callers.rows()).slice(4, 6),
      ['  giftWrapping | checkout.ts:24', '    No callers found'],
    );

    await editor.save();
    await becomes(async () => (await editor.lenses('src/checkout.ts')).at(-1), '27: 1 caller');
    await becomes(() => editor.diagnostics(), [AVERAGE]);
    await becomes(
      async () => (await callers.rows()).slice(4, 6),
      ['  giftWrapping | checkout.ts:28', '    amountDue | checkout.ts:10'],
    );
    await becomes(async () => (await impact.rows())[0], 'shipping | checkout.ts:17');
    await becomes(() => deadCode.summary(), '1 certain, 1 test-only');
  });

  it('follows a file that is created and deleted outside the editor', async () => {
    const onScreen = () => editor.page.locator('.codelens-decoration a').allInnerTexts();
    await editor.show('src/cart.ts');
    editor.write({
      'src/tip.ts': "import { Cart } from './cart';\nfunction tip() { new Cart().total(); }\n",
    });
    await becomes(onScreen, ['3 callers', '6 callers', '1 caller']);
    await becomes(() => callers.summary(), '6 callers');
    await becomes(() => editor.diagnostics(), [AVERAGE, 'src/tip.ts:2 Warning, faded']);

    editor.write({ 'src/tip.ts': null });
    await becomes(onScreen, ['3 callers', '5 callers', '1 caller']);
    await becomes(() => editor.diagnostics(), [AVERAGE]);
  });

  it('says that a symbol is gone after it is renamed', async () => {
    await editor.type('src/checkout.ts', 'function shipping', 'function postage');
    await editor.save();
    await becomes(
      () => impact.message(),
      'shipping is no longer in src/checkout.ts. It was renamed, moved or removed.',
    );
    await becomes(() => editor.diagnostics(), [AVERAGE, 'src/checkout.ts:17 Warning, faded']);
  });

  it('marks an entry point with a quick fix', async () => {
    await quickFix('src/checkout.ts', 'postage', 'entry point');
    await becomes(() => editor.diagnostics(), [AVERAGE]);
    assert.deepEqual(settings(), { kind: 'application', entryPoints: ['src/checkout.ts#postage'] });
    await becomes(async () => (await editor.lenses('src/checkout.ts'))[2], '17: 0 callers · entry point');
  });

  it('ignores a symbol with a quick fix', async () => {
    await quickFix('reports/sales.py', '_average', 'Ignore');
    await becomes(() => editor.diagnostics(), []);
    assert.deepEqual(settings().ignoreDead, ['reports/sales.py#_average']);
  });

  it('settles a guess with the bundled TypeScript server', async () => {
    editor.write(scales);
    await becomes(() => editor.lenses('src/scales.ts'), ['2: 1 caller', '5: 0 callers']);
    await becomes(() => editor.diagnostics(), ['src/scales.ts:5 Warning, faded']);
  });

  it('reindexes from the status bar', async () => {
    await editor.statusItem.click();
    await editor.choose('Reindex');
    await becomes(() => editor.notifications(), ['Callscope indexed 9 files.']);
    await editor.run('notifications.clearAll');
  });

  it('says that the server crashed, and answers again', async () => {
    const [{ pid }] = await editor.children('lsp');
    process.kill(pid, 'SIGKILL');
    await becomes(
      () => editor.notifications(),
      ['The Callscope server stopped unexpectedly, and is being restarted.'],
    );
    editor.write({ 'src/tip.ts': "import { Cart } from './cart';\nnew Cart().total();\n" });
    await becomes(() => callers.summary(), '6 callers');
    assert.deepEqual(
      (await editor.children('lsp')).map((child) => child.pid === pid),
      [false],
    );
  });
});
