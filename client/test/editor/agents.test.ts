import assert from 'node:assert/strict';
import { withSample } from '../support/sample';
import { becomes, eventually } from '../support/workbench';

const TOOLS = [
  'callscope_callers',
  'callscope_dead_code',
  'callscope_impact',
  'callscope_query',
  'callscope_review',
  'callscope_search',
  'callscope_tests',
];

describe('agent tools', () => {
  let editor;
  withSample((workbench) => (editor = workbench));

  const toolNames = () => editor.evaluate((vscode) => vscode.lm.tools.map(({ name }) => name).sort());

  it('offers exactly the tools of the catalogue', async () => {
    await becomes(async () => (await toolNames()).filter((name) => name.startsWith('callscope_')), TOOLS);
  });

  it('answers callscope_callers with places and source lines', async () => {
    const text = await editor.invoke('callscope_callers', { symbol: 'shipping' });
    assert.match(text, /src\/checkout\.ts:10\b/);
    assert.ok(text.includes('return discount.applyTo(cart.total()) + shipping(cart);'), text);
    assert.doesNotMatch(text, /receipt/);
  });

  it('answers callscope_impact with the tests that reach the symbol', async () => {
    const text = await editor.invoke('callscope_impact', { symbol: 'shipping' });
    assert.match(text, /amountDue.*checkout.*a large order ships free/s);
    assert.doesNotMatch(text, /an emptied cart/);
  });

  it('answers callscope_dead_code', async () => {
    const text = await editor.invoke('callscope_dead_code', { tier: 'certain' });
    assert.match(text, /_average.*giftWrapping/s);
    assert.doesNotMatch(text, /Cart\.empty|shipping/);
  });

  it('answers callscope_query', async () => {
    const text = await editor.invoke('callscope_query', {
      operation: 'callees',
      input: { symbol: 'receipt' },
    });
    assert.match(text, /formatMoney.*Cart\.total/s);
    assert.doesNotMatch(text, /shipping/);
  });

  it('fails a call with wrong input, which the editor does not check', async () => {
    await assert.rejects(editor.invoke('callscope_callers', { symbol: 3 }), /"symbol" must be a string/);
  });

  it('offers an MCP server that starts, with the same tools', async () => {
    await editor.begin('workbench.mcp.listServer');
    await editor.choose('Callscope');
    await editor.choose('Start Server');
    await eventually(async () => {
      const served = (await toolNames()).filter((name) => name.startsWith('mcp_'));
      assert.deepEqual(
        served.map((name) => name.slice(name.lastIndexOf('callscope_'))),
        TOOLS,
      );
    });
    const [{ args }] = await editor.children('mcp');
    assert.deepEqual(args.slice(2), ['mcp', '--root', editor.folder, '--precise', '--trust']);
  });
});
