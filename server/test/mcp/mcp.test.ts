import assert from 'node:assert/strict';
import { text as readAll } from 'node:stream/consumers';
import { start } from '../cli/harness';
import { bells, shop } from '../operations/shop';
import { writeFiles } from '../support/folders';
import { withMcp } from './harness';

describe('the MCP server', () => {
  it('offers seven read-only tools in under 8 KB', () =>
    withMcp(['--root', shop()], async (_, client) => {
      const { tools } = await client.listTools();
      assert.deepEqual(
        tools.map((tool) => tool.name),
        [
          'callscope_callers',
          'callscope_impact',
          'callscope_dead_code',
          'callscope_review',
          'callscope_search',
          'callscope_tests',
          'callscope_query',
        ],
      );
      assert.ok(tools.every((tool) => tool.annotations.readOnlyHint));
      assert.deepEqual(tools[0].inputSchema.required, ['symbol']);
      assert.ok(Buffer.byteLength(JSON.stringify(tools)) < 8000);
    }));

  it('sees an edit at once, and carries on after a failure', () => {
    const root = shop();
    return withMcp(['--root', root], async (call) => {
      assert.deepEqual(await call('callscope_callers', {}), { text: '"symbol" is required.', isError: true });
      assert.match((await call('callscope_callers', { symbol: 'audit' })).text, /^1 caller$/m);
      writeFiles(root, { 'src/more.ts': "import { audit } from './pay';\naudit(1);\n" });
      assert.match((await call('callscope_callers', { symbol: 'audit' })).text, /^2 callers$/m);
    });
  });

  it('starts language servers only with --precise', async () => {
    const root = bells();
    await withMcp(['--root', root], async (call) => {
      const { text } = await call('callscope_callers', { symbol: 'Bell.ring', precise: true });
      assert.match(text, /^1 caller \(1 uncertain\)$/m);
      assert.match(text, /started without --precise/);
    });
    await withMcp(['--root', root, '--precise'], async (call) => {
      assert.match((await call('callscope_callers', { symbol: 'Bell.ring' })).text, /^1 caller$/m);
    });
  });

  it('finishes what it was asked, then exits, when its input closes', async () => {
    const child = start(['mcp', '--root', shop()]);
    const clientInfo = { name: 'test', version: '1' };
    const messages = [
      {
        id: 1,
        method: 'initialize',
        params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
      },
      { id: 2, method: 'tools/call', params: { name: 'callscope_dead_code', arguments: {} } },
    ];
    child.stdin.end(
      messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join(''),
    );
    const replies = (await readAll(child.stdout))
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    assert.match(replies[1].result.content[0].text, /forgotten/);
    assert.equal(await child.exited, 0);
  });
});
