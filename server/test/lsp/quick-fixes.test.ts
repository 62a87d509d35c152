import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { matcherOf } from '../../src/graph/liveness/patterns';
import { patternFor } from '../../src/lsp/quick-fixes';
import { shop, shopFiles } from '../operations/shop';
import { folderWith } from '../support/folders';
import { fullClient, withEditor } from './harness';

const CART = 'src/cart.ts';
const SETTINGS = 'callscope.json';

async function fixesAt(editor, file, line) {
  await editor.sees(() => editor.marked(file)?.includes(line), true);
  const position = { line: line - 1, character: 0 };
  const params = { textDocument: { uri: editor.uri(file) }, range: { start: position, end: position } };
  return editor.request('textDocument/codeAction', { ...params, context: { diagnostics: [] } });
}

const apply = (editor, command) => editor.request('workspace/executeCommand', command);
const settingsOf = (editor) => fs.readFileSync(path.join(editor.root, SETTINGS), 'utf8');

describe('quick fixes', () => {
  it('create the settings file, and take effect at once', () =>
    withEditor(shop(), { capabilities: fullClient }, async (editor) => {
      const [mark, ignore, deletion, ...others] = await fixesAt(editor, CART, 13);
      assert.deepEqual(
        [mark.kind, ignore.kind, deletion.kind, others],
        ['quickfix', 'quickfix', 'quickfix', []],
      );
      await apply(editor, mark.command);
      assert.deepEqual(JSON.parse(settingsOf(editor)), { entryPoints: ['src/cart.ts#forgotten'] });
      assert.equal((await editor.lenses(CART))[13], '0 callers · entry point');
      await editor.sees(() => editor.marked(CART), []);
    }));

  it('keep comments, and match no other file whatever the name', () => {
    const [page, lookalike] = ['src/(shop)/[id].ts', 'src/shop/i.ts'];
    const source = 'export {};\nfunction $load() {}\n';
    return withEditor(
      shop({ [page]: source, [lookalike]: source, [SETTINGS]: '// Ours.\n{}\n' }),
      {},
      async (editor) => {
        await editor.open(page);
        const [, ignore] = await fixesAt(editor, page, 2);
        await apply(editor, ignore);
        assert.match(settingsOf(editor), /^\/\/ Ours\.\n[^]*"ignoreDead"/);
        await editor.sees(() => [editor.marked(page), editor.marked(lookalike)], [[], [2]]);
      },
    );
  });

  it('are refused while the settings file has unsaved edits', () =>
    withEditor(shop({ [SETTINGS]: '{}' }), {}, async (editor) => {
      const [mark] = await fixesAt(editor, CART, 13);
      await editor.open(SETTINGS, '{"tests": []}');
      await assert.rejects(apply(editor, mark), /callscope\.json has unsaved edits/);
      assert.equal(settingsOf(editor), '{}');
      await editor.type(SETTINGS, '{}');
      await apply(editor, mark);
      assert.match(settingsOf(editor), /forgotten/);
    }));

  it('are refused once the text that they were made from has changed', () =>
    withEditor(shop(), {}, async (editor) => {
      const [mark] = await fixesAt(editor, CART, 13);
      await editor.open(CART, shopFiles[CART].replace('forgotten', 'renamed'));
      await assert.rejects(apply(editor, mark), /has changed/);
      await editor.save(CART, `${shopFiles[CART]}// more\n`);
      await assert.rejects(apply(editor, mark), /has changed/);
      assert.equal(fs.existsSync(path.join(editor.root, SETTINGS)), false);
    }));

  it('do not write through a link', function () {
    if (process.platform === 'win32') this.skip();
    const [root, elsewhere] = [shop(), path.join(folderWith({ 'other.json': '{}' }), 'other.json')];
    fs.symlinkSync(elsewhere, path.join(root, SETTINGS));
    return withEditor(root, {}, async (editor) => {
      const [mark] = await fixesAt(editor, CART, 13);
      await assert.rejects(apply(editor, mark), /not a plain file/);
      assert.equal(fs.readFileSync(elsewhere, 'utf8'), '{}');
    });
  });
});

describe('the quick fix that deletes', () => {
  const capabilities = {
    workspace: { workspaceEdit: { documentChanges: true, changeAnnotationSupport: {} } },
    textDocument: { codeAction: { ...fullClient.textDocument.codeAction, disabledSupport: true } },
  };
  const project = () =>
    folderWith({
      'pyproject.toml': '[project]\nname = "lib"\n',
      'lib/__init__.py': '__all__ = []\n',
      'lib/a.py': '__all__ = []\ndef _gone():\n    pass\ndef _user():\n    _gone()\ndef maybe():\n    pass\n',
    });
  const deletionsAt = async (editor, line) =>
    (await fixesAt(editor, 'lib/a.py', line)).filter(({ title }) => title.startsWith('Delete'));

  it('asks for a preview of an edit to the version that is open, and writes nothing', () =>
    withEditor(project(), { capabilities }, async (editor) => {
      await editor.open('lib/a.py');
      const title = 'Delete _gone, with 1 dead definition that would break';
      const [fix] = await deletionsAt(editor, 2);
      const range = { start: { line: 1, character: 0 }, end: { line: 5, character: 0 } };
      assert.equal(fix.title, title);
      assert.deepEqual(fix.edit, {
        documentChanges: [
          {
            textDocument: { uri: editor.uri('lib/a.py'), version: 1 },
            edits: [{ range, newText: '', annotationId: 'delete' }],
          },
        ],
        changeAnnotations: { delete: { label: title, needsConfirmation: true } },
      });
      assert.match(fs.readFileSync(path.join(editor.root, 'lib/a.py'), 'utf8'), /def _gone/);
    }));

  it('is not offered for code that is only likely dead', () =>
    withEditor(project(), { capabilities }, async (editor) => {
      assert.deepEqual(await deletionsAt(editor, 6), []);
    }));

  it('is disabled while any file has unsaved edits', () =>
    withEditor(project(), { capabilities }, async (editor) => {
      await editor.sees(() => editor.marked('lib/a.py'), [2, 4, 6]);
      await editor.open('lib/__init__.py', 'from .a import _user\n_user()\n');
      const [fix] = await deletionsAt(editor, 4);
      assert.deepEqual(
        [fix.edit, fix.disabled.reason],
        [undefined, 'There are unsaved edits, which may use it. Save them first.'],
      );
    }));
});

describe("a quick fix's pattern", () => {
  for (const [relativePath, qualifiedName] of [
    ['c#/a.ts', 'Cart.#secret'],
    ['!a/{b,c}/+(d)|@e.ts', 'Cart.[Symbol.iterator]'],
    ['$a/^b c.ts', 'says "hi" to /users/* (twice?).helper'],
  ]) {
    it(`matches ${qualifiedName} in ${relativePath}, and not its neighbour`, () => {
      const [file, symbol] = [{ relativePath }, { kind: 'function', name: '', qualifiedName }];
      const match = matcherOf([patternFor(file, symbol)]);
      assert.equal(match(file, symbol), 'symbol');
      assert.equal(match(file, { ...symbol, qualifiedName: 'other' }), undefined);
    });
  }
});
