import assert from 'node:assert/strict';
import { agentTools, queryable } from '../../src/operations/agent-tools';
import { questioning } from './harness';
import { shop } from './shop';

const manyCallers = Array.from(
  { length: 400 },
  (_, n) =>
    `export function callerWithAVeryLongAndTellingName${n}() { return popular('${'é'.repeat(70)}'); }`,
);

describe('agent tools', () => {
  const { tool } = questioning(() =>
    shop({ 'src/many.ts': ['function popular(text: string) { return text; }', ...manyCallers].join('\n') }),
  );

  it('gives totals, places and source lines', async () => {
    const { text, isError } = await tool('callscope_callers', { symbol: 'Cart.total' });
    assert.equal(isError, false);
    assert.match(text, /^3 callers \(1 uncertain\)$/m);
    assert.match(text, /checkout {2}src\/pay\.ts:4 {2}also line 5\n +console\.log\(cart\.total\(\)\);/);
    assert.match(text, /audit {2}src\/pay\.ts:10 {2}uncertain \(name, \d+%\)/);
  });

  it('gives each candidate of an ambiguous name with its counts', async () => {
    const { text, isError } = await tool('callscope_callers', { symbol: 'total' });
    assert.equal(isError, false);
    assert.match(text, /src\/cart\.ts#Cart\.total .* 3 callers \(1 uncertain\)/);
    assert.match(text, /src\/invoice\.ts#Invoice\.total .* 2 callers \(1 uncertain\)/);
  });

  it('shortens a list to fit 8 KB, and says where it goes on', async () => {
    const first = await tool('callscope_callers', { symbol: 'popular' });
    assert.ok(Buffer.byteLength(JSON.stringify(first)) < 8000);
    const [, shown] = /Showing (\d+) of 400 callers; offset \1 /.exec(first.text);
    assert.equal(first.text.match(/src\/many\.ts:\d+\n +export/g).length, Number(shown));
    const next = await tool('callscope_callers', { symbol: 'popular', offset: Number(shown) });
    assert.ok(next.text.includes(`Name${shown} `) && !first.text.includes(`Name${shown} `));
  });

  it('bounds a reply whatever limit is asked for', async () => {
    const size = Buffer.byteLength((await tool('callscope_impact', { symbol: 'popular', limit: 1e9 })).text);
    assert.ok(size > 8000 && size < 32_000, `${size} bytes`);
  });

  it('lists and runs the other read-only operations', async () => {
    const { text } = await tool('callscope_query', {});
    assert.match(text, /^path \{from, to, /m);
    assert.doesNotMatch(text, /^(index|export) /m);
    const nested = await tool('callscope_query', { operation: 'callees', input: { symbol: 'checkout' } });
    assert.match(nested.text, /Cart\.total {2}src\/cart\.ts:4/);
    assert.deepEqual(await tool('callscope_query', { operation: 'callees', symbol: 'checkout' }), nested);
  });

  it('names in its description each operation that has no tool of its own', () => {
    const { description } = agentTools.at(-1);
    const hasTool = (name) => agentTools.some((it) => it.name === `callscope_${name.replace('-', '_')}`);
    const unnamed = queryable.filter(
      ({ name }) => !hasTool(name) && !new RegExp(` ${name}\\b`).test(description),
    );
    assert.deepEqual(
      unnamed.map(({ name }) => name),
      [],
    );
  });

  it('takes a name of two words however it is joined', async () => {
    for (const operation of ['coverage audit', 'coverage_audit', 'coverage/audit'])
      assert.match((await tool('callscope_query', { operation })).text, /coverage capture/);
  });

  for (const [name, input, cause] of [
    ['callscope_callers', undefined, /"symbol" is required/],
    ['callscope_callers', { symbol: 7 }, /"symbol" must be a string/],
    ['callscope_impact', { symbol: 'chekout' }, /No symbol is named "chekout"[^]*src\/pay\.ts#checkout/],
    ['callscope_dead_code', { tier: 'very' }, /"tier" must be one of certain, likely, test-only/],
    [
      'callscope_query',
      { operation: 'index', input: { rebuild: true } },
      /"index" is not one of the operations/,
    ],
    ['callscope_other', {}, /"callscope_other" is not one of the tools/],
  ]) {
    it(`fails ${name} ${JSON.stringify(input)}`, async () => {
      const { text, isError } = await tool(name, input);
      assert.equal(isError, true);
      assert.match(text, cause);
    });
  }
});
