import assert from 'node:assert/strict';
import path from 'node:path';
import { withSample } from '../support/sample';
import { becomes, eventually } from '../support/workbench';

const APP = 'api/app.py';
const LIVE = `from flask import Flask

app = Flask(__name__)


@app.get("/orders/<int:number>")
def order(number):
    return app.db.execute("SELECT * FROM orders WHERE id = ?", number)
`;
const files = {
  'api/requirements.txt': 'flask\n',
  [APP]: `import json\n${LIVE}\n\ndef _dump(order):\n    return json.dumps(order)\n`,
  'web/Order.vue':
    '<script setup>\nfunction load(id) {\n  return fetch(`/orders/${id}`);\n}\n</script>\n<template><a @click="load(1)" /></template>\n',
  'Till.java':
    'class Till {\n  public static void main(String[] all) { ring(); }\n  static void ring() {}\n}\n',
};

describe('frameworks, routes and deleting', () => {
  let editor;
  withSample((workbench) => (editor = workbench), { files });
  const warnings = async () => (await editor.diagnostics()).filter((it) => it.startsWith('api/'));

  it('counts callers in Java, from a template, and of a route', async () => {
    await becomes(async () => (await editor.lenses('Till.java')).at(-1), '3: 1 caller');
    await becomes(async () => (await editor.lenses('web/Order.vue')).at(-1), '2: 1 caller');
    await becomes(
      () => editor.lenses(APP),
      [
        '7: GET /orders/:number · 1 caller (1 uncertain)',
        '8: 1 caller (1 uncertain)',
        '9: table orders · 1 caller (1 uncertain)',
        '12: 0 callers',
      ],
    );
  });

  it('deletes dead code, and its import, only after a preview', async () => {
    const text = () =>
      editor.evaluate(
        async (vscode, file) => (await vscode.workspace.openTextDocument(file)).getText(),
        path.join(editor.folder, APP),
      );
    await becomes(warnings, [`${APP}:12 Warning, faded`]);
    await editor.show(APP, '_dump');
    const fix = editor.page.locator('.action-widget .monaco-list-row', { hasText: 'Delete _dump' });
    await eventually(async () => {
      await editor.begin('editor.action.quickFix');
      await fix.dispatchEvent('click', {}, { timeout: 5000 });
    });
    const preview = editor.page.locator('.bulk-edit-panel');
    await preview.locator('.edit-checkbox').first().check();
    assert.equal(await text(), files[APP]);
    await preview.getByRole('button', { name: 'Apply' }).click();
    await becomes(text, LIVE);
    await editor.save();
    await becomes(warnings, []);
  });
});
