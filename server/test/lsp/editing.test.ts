import assert from 'node:assert/strict';
import { DiagnosticSeverity, DiagnosticTag } from 'vscode-languageserver/node';
import { codesOf, doubtOf, shop, shopFiles } from '../operations/shop';
import { folderWith, writeFiles } from '../support/folders';
import { fullClient, withEditor } from './harness';

const CART = 'src/cart.ts';
const cart = shopFiles[CART];
const shifted = `// one\n// two\n${cart}`;
const linesOf = (lenses) => Object.keys(lenses).map(Number);
const span = (line, from, to) => ({ start: { line, character: from }, end: { line, character: to } });
const configure = (editor, callscope) =>
  editor.notify('workspace/didChangeConfiguration', { settings: { callscope } });

describe('lenses', () => {
  it('count callers above functions, methods and constructors, and not tests', () =>
    withEditor(shop(), {}, async (editor) => {
      const [, lens] = await editor.request('textDocument/codeLens', {
        textDocument: { uri: editor.uri(CART) },
      });
      assert.deepEqual([lens.range, lens.command], [span(3, 2, 7), undefined]);
      assert.deepEqual((await editor.request('codeLens/resolve', lens)).command, {
        title: '3 callers (1 uncertain)',
        command: 'callscope.showCallers',
        arguments: ['src/cart.ts#Cart.total'],
      });
      assert.deepEqual(await editor.lenses('test/cart.test.ts'), {});
      assert.deepEqual(await editor.lenses('package.json'), {});

      await configure(editor, { minConfidence: 1, exclude: 'a slip' });
      assert.deepEqual(await editor.lenses(CART), {
        2: '2 callers',
        4: '2 callers',
        9: '0 callers · 1 reference',
        13: '0 callers',
        17: '1 caller',
      });
      assert.equal(
        (await editor.request('callscope/callers', { symbol: 'Cart.total' })).result.callers.total,
        2,
      );
      await configure(editor, { codeLens: { enabled: false } });
      assert.deepEqual(await editor.lenses(CART), {});
    }));

  it('say that an uncalled function is an entry point', () =>
    withEditor(shop({ 'callscope.json': '{"entryPoints": ["forgotten"]}' }), {}, async (editor) => {
      assert.equal((await editor.lenses(CART))[13], '0 callers · entry point');
    }));

  for (const [client, capabilities] of [
    ['a bare', {}],
    ['a refreshing', fullClient],
  ]) {
    it(`stay in place through typing and a save, for ${client} client`, () =>
      withEditor(shop(), { capabilities }, async (editor) => {
        await editor.open(CART);
        assert.deepEqual(linesOf(await editor.lenses(CART)), [2, 4, 9, 13, 17]);
        const edited = `${shifted}forgotten();\n`;
        await editor.type(CART, edited);
        assert.equal((await editor.lenses(CART))[15], '0 callers');
        await editor.save(CART, edited);
        assert.deepEqual(linesOf(await editor.lenses(CART)), [4, 6, 11, 15, 19]);
        await editor.sees(async () => (await editor.lenses(CART))[15], '1 caller');
      }));
  }

  it('fit a buffer that is dirty when opened, and leave with their function', () =>
    withEditor(shop(), {}, async (editor) => {
      await editor.open(CART, shifted.replace(/function forgotten[^}]*}\n\n/, ''));
      assert.deepEqual(linesOf(await editor.lenses(CART)), [4, 6, 11, 15]);
    }));
});

describe('questions about an unsaved buffer', () => {
  it('are of the saved text, and say so', () =>
    withEditor(shop(), {}, async (editor) => {
      await editor.open(CART, shifted);
      const answer = await editor.request('callscope/callers', { symbol: `${CART}:4` });
      assert.equal(answer.result.symbol.qualifiedName, 'Cart.total');
      assert.match(doubtOf(answer, 'unsaved-edits'), /src\/cart\.ts/);
      assert.deepEqual(
        (await editor.request('callscope/editor/locate', { file: CART, line: 4, column: 3 })).range,
        span(5, 2, 7),
      );

      await editor.type(CART, cart.replaceAll('\n', '\r\n'));
      assert.ok(
        !codesOf(await editor.request('callscope/callers', { symbol: 'add' })).includes('unsaved-edits'),
      );
    }));

  it('find the symbol at the cursor', () =>
    withEditor(shop(), {}, async (editor) => {
      const at = async (file, line, character) => {
        const answer = await editor.request('callscope/editor/symbolAt', {
          uri: editor.uri(file),
          position: { line, character },
        });
        return answer.result?.symbol.qualifiedName ?? answer.status;
      };
      await editor.open(
        CART,
        `function fresh() {}\n\n${cart.replace('  return 0;', '  void 0;\n  return 0;')}`,
      );
      assert.equal(await at(CART, 5, 4), 'Cart.total');
      assert.equal(await at(CART, 15, 4), 'forgotten');
      assert.equal(await at(CART, 0, 11), 'unavailable');
      assert.equal(await at('src/main.ts', 5, 4), 'checkout');
      assert.equal(await at('src/main.ts', 5, 0), 'main');
      assert.equal(await at('package.json', 0, 0), 'not-found');

      await editor.open('src/main.ts', shopFiles['src/main.ts'].replace('  checkout(', '  other('));
      assert.equal(await at('src/main.ts', 5, 4), 'main');
    }));
});

describe('diagnostics', () => {
  it('mark certain dead code in files that are not open, and not what tests use', () =>
    withEditor(shop(), {}, async (editor) => {
      await editor.sees(() => editor.marked(CART), [13]);
      const [{ range, severity, tags, source, message }] = editor.diagnostics.get(editor.uri(CART));
      assert.deepEqual(
        [range, severity, tags, source],
        [span(12, 9, 18), DiagnosticSeverity.Warning, [DiagnosticTag.Unnecessary], 'callscope'],
      );
      assert.match(message, /^forgotten is dead code\./);
      assert.deepEqual(editor.publications, [editor.uri(CART)]);
    }));

  it('follow typing, saving and deleting, and are sent again only where they changed', () =>
    withEditor(shop({ 'src/old.ts': 'export {};\nfunction old() {}\n' }), {}, async (editor) => {
      await editor.sees(() => [editor.marked(CART), editor.marked('src/old.ts')], [[13], [2]]);
      await editor.open(CART);
      await editor.type(CART, shifted);
      await editor.sees(() => editor.marked(CART), [15]);
      await editor.save(CART, `${shifted}forgotten();\n`);
      await editor.sees(() => editor.marked(CART), []);
      assert.equal(editor.publications.filter((uri) => uri === editor.uri('src/old.ts')).length, 1);

      writeFiles(editor.root, { 'src/old.ts': null });
      await editor.notify('workspace/didChangeWatchedFiles', {
        changes: [{ uri: editor.uri('src/old.ts'), type: 3 }],
      });
      await editor.sees(() => editor.marked('src/old.ts'), []);
    }));

  it('show likely dead code as a hint, unless a setting says otherwise', () => {
    const library = folderWith({
      'pyproject.toml': '[project]\nname = "kit"\n',
      'kit/__init__.py': '',
      'kit/tools.py': 'def spare():\n    pass\n',
      'callscope.json': '{"kind": "library"}',
    });
    return withEditor(library, {}, async (editor) => {
      const severities = () =>
        editor.diagnostics.get(editor.uri('kit/tools.py'))?.map(({ severity }) => severity);
      await editor.sees(severities, [DiagnosticSeverity.Hint]);
      await configure(editor, { deadCode: { likelySeverity: 'warning' } });
      await editor.sees(severities, [DiagnosticSeverity.Warning]);
      await configure(editor, { deadCode: { enabled: false } });
      await editor.sees(severities, []);
    });
  });
});
