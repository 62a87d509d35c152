import assert from 'node:assert/strict';
import { scales, withSample } from '../support/sample';
import { becomes } from '../support/workbench';

describe('an untrusted workspace', () => {
  let editor;
  withSample((workbench) => (editor = workbench), { files: scales, trusted: false });

  it('works from syntax alone, and says so', async () => {
    await becomes(() => editor.status(), 'Callscope: syntax only');
    assert.equal(await editor.evaluate((vscode) => vscode.workspace.isTrusted), false);
    await becomes(() => editor.lenses('src/cart.ts'), ['4: 3 callers', '8: 5 callers', '12: 1 caller']);
  });

  it('starts no language server, even for an agent that asks for one', async () => {
    const text = await editor.invoke('callscope_callers', { symbol: 'Sack.weigh', precise: true });
    assert.match(text, /not trusted/);
    assert.deepEqual(await editor.lenses('src/scales.ts'), [
      '2: 1 caller (1 uncertain)',
      '5: 1 caller (1 uncertain)',
    ]);
  });

  it('settles the guesses once trust is granted', async () => {
    await editor.statusItem.click();
    await editor.choose('Manage Workspace Trust');
    await editor.page
      .getByRole('button', { name: /^Trust\b(?! )|^Trust, / })
      .first()
      .click();
    await becomes(() => editor.lenses('src/scales.ts'), ['2: 1 caller', '5: 0 callers']);
    await becomes(() => editor.status(), 'Callscope');
  });
});
