import assert from 'node:assert/strict';
import path from 'node:path';
import { CancellationTokenSource, ErrorCodes, LSPErrorCodes } from 'vscode-languageserver/node';
import { start } from '../cli/harness';
import { bells, codesOf, doubtOf, idsOf, shop } from '../operations/shop';
import { folderWith } from '../support/folders';
import { fullClient, TestEditor, uriOf, withEditor } from './harness';

describe('the language server', () => {
  it('names the cause of wrong input, and asks nothing of a bare client', () =>
    withEditor(shop(), {}, async (editor) => {
      const code = ErrorCodes.InvalidParams;
      await assert.rejects(editor.request('callscope/callers'), { code, message: '"symbol" is required.' });
      await assert.rejects(editor.request('callscope/editor/symbolAt', { uri: 'x' }), {
        code,
        message: /"position"/,
      });
      assert.equal((await editor.request('callscope/index', { rebuild: true })).result.files, 5);
      await editor.sees(() => [editor.status?.files, editor.status?.progress.phase], [5, 'idle']);
      assert.deepEqual(editor.serverRequests, []);
    }));

  it('starts no language server without trust, and says so', () =>
    withEditor(bells(), {}, async (editor) => {
      const answer = await editor.request('callscope/callers', { symbol: 'Bell.ring', precise: true });
      assert.equal(answer.result.uncertain, 1);
      assert.match(doubtOf(answer, 'untrusted'), /not trusted/);
      assert.ok(
        (await editor.request('callscope/status')).result.servers.every(
          ({ state, asked }) => state === 'off' && asked === 0,
        ),
      );
    }));

  it('upgrades a lens in the background with trust', () =>
    withEditor(
      bells(),
      { capabilities: fullClient, initializationOptions: { trusted: true } },
      async (editor) => {
        const firstTwo = async () => Object.values(await editor.lenses('main.ts')).slice(0, 2);
        await editor.sees(firstTwo, ['1 caller', '0 callers']);
        assert.ok(editor.serverRequests.includes('workspace/codeLens/refresh'));
        assert.deepEqual((await editor.request('callscope/callers', { symbol: 'Bell.ring' })).doubts, []);
      },
    ));

  it('answers a cancelled request as cancelled, and carries on', () =>
    withEditor(bells(), { initializationOptions: { trusted: true } }, async (editor) => {
      const source = new CancellationTokenSource();
      const pending = editor.request('callscope/dead-code', { precise: true }, source.token);
      source.cancel();
      await assert.rejects(pending, { code: LSPErrorCodes.RequestCancelled });
      assert.equal((await editor.request('callscope/status')).status, 'ok');
    }));

  it('follows folders that come and go', () => {
    const [first, second] = [shop(), folderWith({ 'tool.py': 'def _idle():\n    pass\n' })];
    const folders = (...roots) => roots.map((root) => ({ uri: uriOf(root), name: 'any' }));
    return withEditor(null, { capabilities: fullClient }, async (editor) => {
      const change = (added, removed) =>
        editor.notify('workspace/didChangeWorkspaceFolders', { event: { added, removed } });
      assert.deepEqual(codesOf(await editor.request('callscope/dead-code')), ['no-workspace']);
      await change(folders(first, second), []);
      const { dead } = (await editor.request('callscope/dead-code', { tier: 'certain' })).result;
      assert.deepEqual(dead.items.map(({ symbol }) => symbol.root).sort(), [first, second].sort());
      const { symbol } = dead.items.find((item) => item.symbol.root === second);
      assert.equal((await editor.request('callscope/editor/locate', symbol)).uri, uriOf(second, 'tool.py'));
      await editor.sees(() => editor.diagnostics.get(uriOf(first, 'src/cart.ts'))?.length, 1);

      await change([], folders(first));
      assert.deepEqual(idsOf((await editor.request('callscope/dead-code')).result.dead), ['tool.py#_idle']);
      await editor.sees(() => editor.diagnostics.get(uriOf(first, 'src/cart.ts')), []);
    });
  });

  it('reports a wrong root, and serves the other folders', async () => {
    const missing = path.join(folderWith(), 'missing');
    await withEditor(missing, {}, async (editor) => {
      const answer = await editor.request('callscope/status');
      assert.equal(answer.status, 'unavailable');
      assert.match(doubtOf(answer, 'no-workspace'), /missing does not exist/);
      await editor.sees(() => /does not exist/.test(editor.status?.error), true);
    });
    const workspaceFolders = [missing, shop()].map((root) => ({ uri: uriOf(root), name: 'any' }));
    await withEditor(null, { workspaceFolders }, async (editor) => {
      const answer = await editor.request('callscope/callers', { symbol: 'checkout' });
      assert.equal(answer.result.certain, 1);
      assert.match(doubtOf(answer, 'unusable-folder'), /missing does not exist/);
    });
  });

  it('exits when its client vanishes', async () => {
    const editor = new TestEditor(shop());
    await editor.request('initialize', { processId: null, rootUri: uriOf(editor.root), capabilities: {} });
    await editor.notify('initialized', {});
    await editor.request('callscope/status');
    editor.process.stdin.end();
    assert.equal(await editor.process.exited, 1);
    editor.connection.dispose();
  });

  it("talks on Node's IPC channel", async () => {
    const child = start(['lsp', '--node-ipc', `--clientProcessId=${process.pid}`], {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const exited = new Promise((resolve) => child.once('exit', resolve));
    const reply = new Promise((resolve) => child.once('message', resolve));
    child.send({
      jsonrpc: '2.0',
      id: 1,
      method: 'initialize',
      params: { processId: null, rootUri: null, capabilities: {} },
    });
    assert.equal((await reply).result.serverInfo.name, 'callscope');
    child.disconnect();
    assert.equal(await exited, 1);
  });
});
