import assert from 'node:assert/strict';
import path from 'node:path';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver/node';
import { withEditor } from '../lsp/harness';
import { namesCapture } from '../support/coverage';
import { folderWith } from '../support/folders';
import { asProject, uniform } from './matrices';

describe('modes over LSP', () => {
  it('answers other questions meanwhile, and stops when it is cancelled', async () => {
    // Far more work than the harness waits for.
    const root = folderWith(asProject(uniform(6500, 6500, 0.001)));
    await withEditor(root, {}, async (editor) => {
      await editor.request('callscope/coverage/import', { file: path.join(root, 'coverage.json') });
      await editor.sees(() => editor.status?.progress.phase, 'idle');
      const source = new CancellationTokenSource();
      const modes = editor.request('callscope/modes', {}, source.token);
      await editor.sees(() => editor.status.progress.phase, 'analysing');

      const found = await editor.request('callscope/find', { text: 'f6400', limit: 1 });
      assert.equal(found.result.symbols.items[0].id, 'src/m64.py#f6400');
      assert.equal(editor.status.progress.phase, 'analysing');

      source.cancel();
      await assert.rejects(modes, { code: LSPErrorCodes.RequestCancelled });
      await editor.sees(() => editor.status.progress.phase, 'idle');

      // Jobs run in turn, so this would wait for the cancelled one.
      const file = namesCapture({
        'tests/test_0.py::test_0': ['src/m0.py::f0'],
        'tests/test_0.py::test_1': ['src/m0.py::f1'],
      });
      await editor.request('callscope/coverage/import', { file });
      assert.equal((await editor.request('callscope/modes', {})).result.dimensionality, 1);
    });
  });
});
