import assert from 'node:assert/strict';
import path from 'node:path';
import { folderWith } from '../support/folders';
import { questioning } from './harness';
import { codesOf, doubtOf, idsOf, shop } from './shop';

describe('naming a symbol', () => {
  const { ask, roots } = questioning(() =>
    shop({
      'src/a.js': 'export function tally() {}',
      'pump/pump.h': 'int pump(void);\nint prime(void);\n',
      'pump/pump.c': '#include "pump.h"\nint pump(void) { return 0; }\n',
      'src/b.js': 'export function tally() {}\ntally();',
      'test/c.test.js': 'export function tally() {}\ntally(tally());',
      'test/pay.test.ts': "import { it } from 'node:test';\nit('checkout', () => {});\n",
    }),
  );
  const meant = async (symbol) => (await ask('callers', { symbol })).result?.symbol.id;

  const TOTAL = 'src/cart.ts#Cart.total';
  for (const [symbol, id] of [
    ['Cart.total', TOTAL],
    [TOTAL, TOTAL],
    ['cart.Cart.total', TOTAL],
    ['cart.ts#total', TOTAL],
    ['src/cart.ts:4', TOTAL],
    ['./src/cart.ts:4:5', TOTAL],
    ['src\\cart.ts:4', TOTAL],
    ['src/pay.ts:5:16', TOTAL],
    ['src/main.ts:6:17', 'src/cart.ts#Cart'],
    ['src/cart.ts:5:31', 'src/cart.ts#add'],
    ['src/cart.ts', 'src/cart.ts'],
    ['pump/pump.h:1', 'pump/pump.c#pump'],
    ['pump/pump.h:1:7', 'pump/pump.c#pump'],
    ['pump/pump.h:1:1', 'pump/pump.h'],
  ]) {
    it(`reads ${symbol} as ${id}`, async () => assert.equal(await meant(symbol), id));
  }

  it('takes an absolute path', async () => {
    assert.equal(await meant(`${path.join(roots[0], 'src/cart.ts')}:4`), TOTAL);
  });

  it('matches a module or a test title only when no declaration has the name', async () => {
    assert.equal(await meant('main'), 'src/main.ts#main');
    assert.equal(await meant('checkout'), 'src/pay.ts#checkout');
    assert.equal(await meant('invoice'), 'src/invoice.ts');
    assert.match(await meant('sums prices'), /^test\/cart\.test\.ts#/);
  });

  it('says so when it takes the symbol around a place', async () => {
    const answer = await ask('callers', { symbol: 'src/pay.ts:4' });
    assert.equal(answer.result.symbol.id, 'src/pay.ts#checkout');
    assert.ok(codesOf(answer).includes('enclosing-symbol'));
  });

  it('does not take an uncertain call to name its target', async () => {
    assert.equal(await meant('src/pay.ts:10:17'), 'src/pay.ts#audit');
  });

  it('lists the matches of an ambiguous name, and picks none', async () => {
    const answer = await ask('callers', { symbol: 'total' });
    assert.equal(answer.status, 'ambiguous');
    assert.equal(answer.result, undefined);
    assert.deepEqual(idsOf(answer.candidates), [TOTAL, 'src/invoice.ts#Invoice.total']);
  });

  it('ranks matches by their use, and those in tests last', async () => {
    const { candidates } = await ask('callers', { symbol: 'tally' });
    assert.deepEqual(idsOf(candidates), ['src/b.js#tally', 'src/a.js#tally', 'test/c.test.js#tally']);
  });

  it('offers near misses for an unknown name', async () => {
    const answer = await ask('impact', { symbol: 'chekout' });
    assert.equal(answer.status, 'not-found');
    assert.deepEqual(idsOf(answer.candidates), ['src/pay.ts#checkout']);
    assert.deepEqual(idsOf((await ask('impact', { symbol: 'zzzzzz' })).candidates), []);
  });

  it('does not match part of a name', async () => {
    assert.equal((await ask('callers', { symbol: 'art.total' })).status, 'not-found');
  });

  it('tells an unknown file from a line past the end', async () => {
    const noFile = await ask('callers', { symbol: 'src/carts.ts:4' });
    assert.match(doubtOf(noFile, 'not-found'), /No indexed file is named "src\/carts\.ts"/);
    assert.equal(noFile.candidates.items[0].id, 'src/cart.ts');
    assert.match(doubtOf(await ask('callers', { symbol: 'src/cart.ts:400' }), 'not-found'), /no line 400/);
  });

  it('finds names by their parts, the closest first', async () => {
    const { symbols } = (await ask('find', { text: 'Cart', scope: 'production' })).result;
    assert.equal(symbols.items[0].id, 'src/cart.ts#Cart');
    assert.ok(idsOf(symbols).includes('src/cart.ts#sampleCart'));
    assert.ok(!idsOf(symbols).includes('test/cart.test.ts'));
    assert.equal((await ask('find', { text: '.*' })).result.symbols.total, 0);
  });

  it('outlines a file in source order', async () => {
    const { symbols } = (await ask('outline', { file: 'src/pay.ts' })).result;
    assert.deepEqual(idsOf(symbols), ['src/pay.ts#checkout', 'src/pay.ts#audit']);
    assert.deepEqual(symbols.items[0].range, { startLine: 3, endLine: 6 });
    assert.equal((await ask('outline', { file: 'src/none.ts' })).status, 'not-found');
  });
});

describe('several roots', () => {
  const { ask, roots } = questioning(() => {
    const parent = folderWith({
      'east/app.py': 'def run():\n    pass\n\nrun()\n',
      'west/app.py': 'def run():\n    pass\n',
    });
    return [path.join(parent, 'east'), path.join(parent, 'west')];
  });

  it('keeps equal paths apart', async () => {
    for (const symbol of ['run', 'app.py:1']) {
      assert.deepEqual(idsOf((await ask('callers', { symbol })).candidates), [
        'east/app.py#run',
        'west/app.py#run',
      ]);
    }
    assert.equal((await ask('outline', { file: 'app.py' })).status, 'ambiguous');
  });

  it('gives each place its root, and a path from that root', async () => {
    const { callers } = (await ask('callers', { symbol: 'east/app.py#run' })).result;
    const [{ root, file, line }] = callers.items[0].sites;
    assert.deepEqual({ root, file, line }, { root: roots[0], file: 'app.py', line: 4 });
    assert.equal((await ask('callers', { symbol: 'west/app.py:1' })).result.callers.total, 0);
  });
});
