import assert from 'node:assert/strict';
import { withSample } from '../support/sample';
import { becomes, eventually } from '../support/workbench';

const TITLE = '**bold** [link](command:callscope.reindex) $(zap) <b>tag</b>';
const files = {
  'test/odd.test.ts': [
    "import { test } from 'node:test';",
    'function odd() {}',
    `test('${TITLE}', () => odd());`,
  ].join('\n'),
};

/** The figure is the engine's to measure; these tests are about where it shows. */
const withoutFigures = (rows) => rows.map((row) => row.replace(/\d+% sure/, 'N% sure'));

describe('the lens and the views', () => {
  let editor, callers, impact, deadCode;
  withSample(
    (workbench) => {
      editor = workbench;
      [callers, impact, deadCode] = ['Callers', 'Impact', 'Dead Code'].map((title) => editor.view(title));
    },
    { files },
  );

  async function ask(command, file, text) {
    await editor.show(file, text);
    await editor.run(`callscope.${command}`);
  }

  it('counts callers above TypeScript and Python functions', async () => {
    await becomes(() => editor.lenses('src/cart.ts'), ['4: 3 callers', '8: 5 callers', '12: 1 caller']);
    await becomes(
      () => editor.lenses('reports/sales.py'),
      ['2: 1 caller', '5: 1 caller', '10: 1 caller (1 uncertain)', '14: 2 callers', '18: 0 callers'],
    );
    await becomes(() => editor.status(), 'Callscope');
  });

  it('explains the views that have no question yet', async () => {
    await editor.run('callscope.showDeadCode');
    await eventually(async () => assert.match(await callers.message(), /^See who calls a function/));
    assert.match(await impact.message(), /^See what a change could break/);
  });

  it('lists dead code by tier and file', async () => {
    await deadCode.expand('Used only by tests');
    await becomes(
      () => deadCode.rows(),
      [
        'Certainly dead | 2',
        '  sales.py | reports',
        '    _average | line 18',
        '  checkout.ts | src',
        '    giftWrapping | line 23',
        'Used only by tests | 1',
        '  cart.ts | src',
        '    Cart.empty | line 12',
      ],
    );
    await deadCode.row('giftWrapping').click();
    await becomes(() => editor.selection(), 'src/checkout.ts:23: giftWrapping');
  });

  it('opens the callers from a click on the lens, with tests apart', async () => {
    await editor.show('src/cart.ts');
    await editor.page.locator('.codelens-decoration a', { hasText: '5 callers' }).click();
    await callers.expand('Tests');
    await becomes(
      () => callers.rows(),
      [
        'Cart.total | cart.ts:8',
        '  amountDue | checkout.ts:10',
        '  shipping | checkout.ts:14',
        '  receipt | checkout.ts:18',
        '  giftWrapping | checkout.ts:24',
        '  Tests | 1',
        '    an emptied cart costs nothing | cart.test.ts:11',
      ],
    );
    assert.equal(await callers.summary(), '5 callers');
    await callers.row('shipping').click();
    await becomes(() => editor.selection(), 'src/checkout.ts:14: total');
  });

  it('shows call sites and recursion', async () => {
    await ask('showCallers', 'src/checkout.ts', 'formatMoney(due)');
    await becomes(() => callers.summary(), '2 callers');
    await callers.expand('receipt');
    await callers.expand('2 call sites');
    await becomes(
      () => callers.rows(),
      [
        'formatMoney | money.ts:1',
        '  receipt | checkout.ts:18 · 2×',
        '    2 call sites',
        '      const goods = formatMoney(cart.total()); | line 18',
        '      const toPay = formatMoney(due); | line 19',
        '    checkout | checkout.ts:6',
        '  formatMoney | recursive · money.ts:2',
      ],
    );
    await callers.row('toPay').click();
    await becomes(() => editor.selection(), 'src/checkout.ts:19: formatMoney');
  });

  it('switches to callees, where a guess looks different and says why', async () => {
    await ask('showCallers', 'reports/sales.py', 'render');
    await callers.press('Switch to Callees');
    const callees = editor.view('Callees');
    await becomes(
      async () => withoutFigures(await callees.rows()).slice(0, 3),
      [
        'Report.render | sales.py:2',
        '  Report.row | sales.py:3',
        '  DollarReport.row | N% sure · sales.py:3',
      ],
    );
    assert.equal(await callees.pane.locator('.codicon-question').count(), 1);
    assert.match(await callees.tooltip('DollarReport.row'), /Uncertain, \d+%: .*overrid/i);
    await callees.press('Switch to Callers');
    await becomes(() => callers.summary(), '1 caller');
  });

  it('says so when nothing calls a symbol', async () => {
    await ask('showCallers', 'src/checkout.ts', 'giftWrapping');
    await becomes(() => callers.message(), 'No call of giftWrapping was found in this workspace.');
  });

  it("keeps a test's title as text", async () => {
    await ask('showCallers', 'test/odd.test.ts', 'odd() {}');
    await becomes(() => callers.rows(), ['odd | odd.test.ts:2', `  ${TITLE} | odd.test.ts:3`]);
    await callers.tooltip('bold', async (tooltip) => {
      assert.equal(await tooltip.locator('strong').innerText(), `${TITLE} → odd`);
      assert.equal(await tooltip.locator('a, b, .codicon').count(), 0);
    });
  });

  it('shows impact from the context menu, by distance and with its tests', async () => {
    await editor.show('src/checkout.ts', 'shipping(cart: ');
    await editor.run('editor.action.showContextMenu');
    await editor.page.getByRole('menuitem', { name: 'Show Impact' }).hover();
    await editor.page.keyboard.press('Enter');
    await impact.expand('Tests that reach it');
    await becomes(
      () => impact.rows(),
      [
        'shipping | checkout.ts:13',
        '  Direct | 1',
        '    amountDue | checkout.ts:10',
        '  2 steps away | 1',
        '    checkout | checkout.ts:6 · via amountDue',
        '  3 steps away | 1',
        '  Tests that reach it | 1',
        '    a large order ships free | cart.test.ts:17 · via amountDue',
      ],
    );
    assert.equal(await impact.summary(), '3 affected, 1 test');
  });

  it('offers a picker when the cursor is on no symbol', async () => {
    await editor.run('workbench.action.closeAllEditors');
    await editor.begin('callscope.showImpact');
    await editor.page.getByPlaceholder('Type the name of a function').fill('dollars');
    const matches = editor.page.locator('.quick-input-list .label-name');
    await becomes(() => matches.allInnerTexts(), ['dollars', 'test_dollars_keep_two_decimals']);
    await editor.choose('reports/sales.py:14');
    await becomes(async () => (await impact.rows())[0], 'dollars | sales.py:14');
  });

  it('leaves weak guesses out of the impact until asked', async () => {
    await becomes(() => impact.summary(), '3 affected, 1 test');
    await editor.configure('callscope.minConfidence', 0.99);
    await becomes(() => impact.summary(), '1 affected, 1 test');
    await becomes(async () => (await impact.rows()).at(-1), '2 left out | follow weak guesses');
    await becomes(async () => (await editor.lenses('reports/sales.py'))[2], '10: 0 callers · 1 weak guess');
    await impact.row('2 left out').click();
    await becomes(() => impact.summary(), '3 affected, 1 test');
  });

  it('removes the lens when it is turned off', async () => {
    await editor.configure('callscope.codeLens.enabled', false);
    await becomes(() => editor.lenses('src/cart.ts'), []);
  });
});
