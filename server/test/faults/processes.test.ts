import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { text as readAll } from 'node:stream/consumers';
import { cli, env, start } from '../cli/harness';
import { withEditor } from '../lsp/harness';
import { withMcp } from '../mcp/harness';
import { bells } from '../operations/shop';
import { isRunning } from '../precise/support';
import { folderWith, writeFiles } from '../support/folders';
import { dumpOf } from '../support/graph-dump';
import { until } from '../workspace/support';
import { descendantsOf, freshDump, onLinux, SAMPLE, withWorkspace } from './support';

describe('several processes', () => {
  it('share one workspace and one cache: the editor, an MCP server and two commands', async () => {
    const root = folderWith(SAMPLE);
    const command = async () => {
      const child = start(['callers', 'total', '--json', '--root', root]);
      const answer = JSON.parse(await readAll(child.stdout));
      assert.deepEqual([await child.exited, answer.doubts], [0, []]);
      return answer.result.certain;
    };
    await withEditor(root, {}, (editor) =>
      withMcp(['--root', root], async (call) => {
        const lsp = async () =>
          (await editor.request('callscope/callers', { symbol: 'total' })).result.certain;
        const mcp = async () =>
          /^(\d+) callers?$/m.exec((await call('callscope_callers', { symbol: 'total' })).text);
        for (let callers = 1; callers <= 3; callers++) {
          if (callers > 1) writeFiles(root, { [`pay${callers}.ts`]: SAMPLE['pay.ts'] });
          const [first, second, agent] = await Promise.all([
            command(),
            command(),
            mcp(),
            editor.sees(lsp, callers),
          ]);
          assert.deepEqual([first, second, Number(agent[1])], [callers, callers, callers]);
        }
      }),
    );
    await withWorkspace(root, { cacheDir: env.CALLSCOPE_CACHE_DIR }, async ({ latest, cacheFolder }) => {
      assert.deepEqual(dumpOf(latest), await freshDump(root));
      assert.deepEqual(fs.readdirSync(cacheFolder).sort(), ['facts.sqlite', 'graph.sqlite']);
    });
    assert.deepEqual(fs.readdirSync(root).sort(), [...Object.keys(SAMPLE), 'pay2.ts', 'pay3.ts'].sort());
  });

  for (const transport of ['--stdio', '--node-ipc']) {
    onLinux(
      `leave no process and no temporary folder when the editor is killed, over ${transport}`,
      async () => {
        const temporary = folderWith();
        const editor = spawn(process.execPath, [require.resolve('./editor.mjs'), cli, transport, bells()], {
          env: { ...env, TMPDIR: temporary },
        });
        let started;
        try {
          await once(editor.stdout, 'data');
          started = descendantsOf(editor.pid);
          assert.ok(started.length >= 3, 'Callscope, the language server and tsserver are running');
          assert.equal(fs.readdirSync(temporary).length, 1);
        } finally {
          editor.kill('SIGKILL');
        }
        await until(() => !started.some(isRunning));
        assert.deepEqual(fs.readdirSync(temporary), []);
      },
    );
  }
});
