import assert from 'node:assert/strict';
import { COMPARES_DOLLARS, IN_CENTS, SHOP } from '../../../server/test/assist/scripted';
import { repositoryWith } from '../../../server/test/support/git';
import { withSample } from '../support/sample';
import { becomes, eventually } from '../support/workbench';

const INVENTED = {
  message: 'Invented.',
  citations: [{ file: 'cart.py', line: 1, text: 'from price import total' }],
};
/** By words that only that stage's instructions have. */
const SCRIPT = {
  'Numbered definitions': { changes: [] },
  'code that uses it. Find': { claims: [COMPARES_DOLLARS, INVENTED] },
  'passages of documentation': { claims: [] },
  'Try to refute': { verdict: 'upheld' },
};

/** Runs in the extension host. A stage that the script lacks gets no reply. */
function provideModel(vscode, script) {
  const model = (globalThis.scriptedModel = { script, asked: 0 });
  const limits = { maxInputTokens: 8000, maxOutputTokens: 4000, capabilities: {} };
  vscode.lm.registerLanguageModelChatProvider('scripted', {
    provideLanguageModelChatInformation: () => [
      { id: 'parrot', name: 'Parrot', family: 'parrot', version: '1', ...limits },
    ],
    provideTokenCount: () => Promise.resolve(100),
    async provideLanguageModelChatResponse(_model, messages, _options, progress) {
      const text = messages.map(({ content }) => content[0].value).join('\n');
      model.asked++;
      const reply = Object.entries(model.script).find(([words]) => text.includes(words))?.[1];
      if (reply) return progress.report(new vscode.LanguageModelTextPart(JSON.stringify(reply)));
      await new Promise(() => undefined);
    },
  });
}

// One story: each test starts from what the one before it left.
describe('Review Changes with a Model', () => {
  let editor, changes;
  withSample(
    (workbench) => {
      editor = workbench;
      changes = editor.view('Changes');
    },
    {
      makeFolder: () => repositoryWith(SHOP),
      files: IN_CENTS,
      settings: { 'callscope.precise.enabled': false },
    },
  );

  const timesAsked = () => editor.evaluate(() => globalThis.scriptedModel.asked);
  const follow = (script) =>
    editor.evaluate((_, script) => void (globalThis.scriptedModel.script = script), script);
  const told = (pattern) =>
    eventually(async () => assert.match((await editor.notifications()).join('\n'), pattern));
  const press = (name) => editor.page.getByRole('button', { name, exact: true }).click();
  const fromModel = async () => {
    const rows = await changes.rows();
    return rows[0]?.startsWith('From the model')
      ? rows.slice(
          1,
          rows.findIndex((row, at) => at > 0 && !row.startsWith(' ')),
        )
      : [];
  };
  const finding = (line) => [`  cart.py:${line} | 50% sure · is_cheap compares cents with 5 dollars.`];

  async function review(button = 'Send') {
    await editor.run('notifications.clearAll');
    await editor.begin('callscope.reviewWithModel');
    await editor.choose('Working tree');
    await editor.choose('Parrot');
    const consent = await editor.page.locator('.monaco-dialog-box').innerText();
    await press(button);
    return consent;
  }

  it('says so when the editor has no model', async () => {
    await editor.begin('callscope.reviewWithModel');
    await told(/This editor offers no language model/);
  });

  it('says what it would send, and sends nothing without consent', async () => {
    await editor.evaluate(provideModel, SCRIPT);
    assert.match(
      await review('Cancel'),
      /Send code to Parrot, through scripted\?\s+Callscope will send the changed functions.* 200,000 tokens/,
    );
    assert.equal(await timesAsked(), 0);
  });

  it('can be cancelled while the model is silent', async () => {
    await follow({ ...SCRIPT, 'Try to refute': undefined });
    await review();
    await becomes(timesAsked, 4);
    await told(/Callscope is asking Parrot/);
    await press('Cancel');
    await becomes(() => editor.notifications(), []);
  });

  it('resumes, and shows only what passed the checks, outside Problems', async () => {
    await follow(SCRIPT);
    await review();
    await told(/Parrot made 2 claims, of which 1 passed the checks/);
    for (const view of ['callers', 'impact', 'deadCode']) await editor.run(`callscope.${view}.removeView`);
    await becomes(fromModel, finding(5));
    assert.equal(await timesAsked(), 5);
    assert.ok(!(await editor.diagnostics()).some((it) => it.startsWith('cart.py:5')));
    await press('Open Trace');
    await eventually(async () =>
      assert.match(
        await editor.evaluate((vscode) => vscode.window.activeTextEditor.document.getText()),
        /by Parrot at scripted[^]*Reply \(100 tokens in, 100 out\)[^]*Dropped\. The line reads/,
      ),
    );
  });

  it('follows a save, and a mark, without asking the model', async () => {
    await editor.type('cart.py', 'from price', '# Carts\nfrom price');
    await editor.save();
    await becomes(fromModel, finding(6));
    for (const [action, rows] of [
      ['Mark as Wrong', []],
      ['Clear Mark', finding(6)],
    ]) {
      if (action === 'Clear Mark') await changes.expand('Marked wrong');
      await changes.row('cart.py:6').hover();
      await changes.row('cart.py:6').getByLabel(action).click();
      await becomes(fromModel, rows);
    }
    assert.equal(await timesAsked(), 5);
  });

  it('falls back to the plain review at a cap, and says so', async () => {
    await editor.configure('callscope.assist.maxTokens', 10);
    await review();
    await told(/This is the plain review.* the cap of 10 tokens/);
    await becomes(fromModel, []);
    assert.equal(await timesAsked(), 5);
  });
});
