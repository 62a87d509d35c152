import assert from 'node:assert/strict';
import { withSample } from '../support/sample';
import { becomes, eventually } from '../support/workbench';

const TITLE = '<img src=x onerror=alert(1)>';
const files = {
  'test/odd.test.ts': `import { formatMoney } from '../src/money';\nit('${TITLE}', () => formatMoney(1));\n`,
};

describe('the explorer', () => {
  let editor;
  const refusals = [];
  withSample(
    (workbench) => {
      editor = workbench;
      editor.page.on('console', (message) => {
        const isOurs = message.location().url.includes('dist/pages/');
        if (isOurs && message.type() === 'error') refusals.push(message.text());
      });
    },
    { files },
  );
  afterEach(() => assert.deepEqual(refusals, []));

  const names = () => editor.webview.locator('[role=treeitem] bdi').allTextContents();
  const settled = () => editor.webview.locator('[role=tree][aria-busy=false]').waitFor();
  async function click(name) {
    await settled();
    await editor.webview.getByRole('treeitem', { name: new RegExp(`^${name},`) }).click();
  }
  const shownSource = () =>
    editor.evaluate((vscode) =>
      vscode.window.visibleTextEditors.map(
        ({ document, selection }) =>
          `${vscode.workspace.asRelativePath(document.uri)}: ${document.getText(selection)}`,
      ),
    );

  it('opens at folders and files, and a click on a symbol opens its source beside it', async () => {
    await editor.run('callscope.showGraph');
    await click('money.ts');
    assert.deepEqual(await shownSource(), []);
    await click('formatMoney');
    await becomes(shownSource, ['src/money.ts: formatMoney']);
    assert.ok(await editor.webview.getByRole('tree').isVisible());
  });

  it('follows a save, and keeps what is open and selected', async () => {
    const before = await names();
    editor.write({
      'src/money.ts': 'export function round() {}\nexport function formatMoney(cents) { round(); }\n',
    });
    await becomes(async () => (await names()).sort(), [...before, 'round'].sort());
    assert.equal(await editor.webview.getByRole('link').textContent(), 'src/money.ts:2');
  });

  it("takes the editor's theme", async () => {
    const mark = editor.webview.getByLabel('Legend').getByText('Function').locator('i');
    for (const [theme, colour] of [
      ['Default High Contrast', 'rgb(183, 150, 247)'],
      ['Default High Contrast Light', 'rgb(133, 82, 214)'],
      ['Monokai', 'rgb(183, 150, 247)'],
    ]) {
      await editor.configure('workbench.colorTheme', theme);
      await becomes(() => mark.evaluate((it) => getComputedStyle(it).backgroundColor), colour);
    }
    await becomes(
      () => editor.webview.locator('body').evaluate((it) => getComputedStyle(it).backgroundColor),
      'rgb(39, 40, 34)',
    );
  });

  it('shows the impact of the symbol at the cursor, with names as text', async () => {
    await editor.run('workbench.action.closeAllEditors');
    await editor.show('src/money.ts', 'formatMoney');
    await editor.run('callscope.showSymbolGraph');
    await eventually(async () => assert.equal((await names())[0], 'formatMoney'));
    const odd = editor.webview.getByRole('treeitem', { name: `${TITLE}, test, 1 hop away, certain` });
    assert.equal(await odd.count(), 1);
    assert.equal(await editor.webview.locator('img').count(), 0);
  });

  it('opens from the Impact view, and agrees with it', async () => {
    await editor.show('src/cart.ts', 'total');
    await editor.run('callscope.showImpact');
    const impact = editor.view('Impact');
    await impact.press('Show Graph');
    await becomes(() => editor.webview.locator('h2').textContent(), 'Cart.total');
    await becomes(() => editor.webview.locator('.totals').textContent(), await impact.summary());
  });

  it('says when the subject is gone', async () => {
    editor.write({ 'src/cart.ts': 'export class Cart {}\n' });
    await editor.webview.getByText('The subject of the impact is no longer in the index.').waitFor();
  });
});
