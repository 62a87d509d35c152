import assert from 'node:assert/strict';
import { mcpArguments } from '../src/mcp-arguments';

// VS Code starts no MCP server in an untrusted workspace, so the editor suite cannot see these. A fork may.
describe("the MCP server's arguments", () => {
  it('allow language servers only with trust and with the setting', () => {
    const plain = ['mcp', '--root', '/w'];
    assert.deepEqual(mcpArguments('/w', true, {}), [...plain, '--precise', '--trust']);
    assert.deepEqual(mcpArguments('/w', false, { precise: { enabled: true } }), plain);
    assert.deepEqual(mcpArguments('/w', true, { precise: { enabled: false } }), plain);
  });

  it('pass on the chosen servers', () => {
    const servers = { python: 'pyright', go: ['/my tools/gopls', '-v'] };
    assert.deepEqual(mcpArguments('/w', true, { servers }).slice(5), [
      ...['--server', 'python=pyright'],
      ...['--server', 'go=["/my tools/gopls","-v"]'],
    ]);
  });
});
