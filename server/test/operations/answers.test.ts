import assert from 'node:assert/strict';
import { UsageError } from '../../src/model/session';
import { folderWith } from '../support/folders';
import { questioning } from './harness';
import { bells, codesOf, doubtOf, idsOf, shop } from './shop';

const namesOf = (links) => links.map((link) => link.symbol.name);

describe('operations', () => {
  const { ask } = questioning(shop);

  it('counts a caller once, however many sites it has', async () => {
    const answer = await ask('callers', { symbol: 'Cart.total' });
    const { certain, uncertain, callers } = answer.result;
    assert.deepEqual([certain, uncertain], [2, 1]);
    assert.deepEqual(namesOf(callers.items), ['checkout', 'audit', 'sums prices']);
    const [checkout, audit] = callers.items;
    assert.equal(checkout.siteCount, 2);
    assert.deepEqual(
      checkout.sites.map(({ file, line, column }) => [file, line, column]),
      [
        ['src/pay.ts', 4, 20],
        ['src/pay.ts', 5, 15],
      ],
    );
    assert.deepEqual([audit.certain, audit.evidence], [false, 'name']);
    assert.ok(Math.abs(answer.confidence - (2 + audit.confidence) / 3) < 0.01);
    assert.equal('root' in checkout.symbol, false);
  });

  it('leaves tests out of the production scope', async () => {
    const answer = await ask('callers', { symbol: 'Cart.total', scope: 'production' });
    assert.deepEqual(namesOf(answer.result.callers.items), ['checkout', 'audit']);
    assert.equal(answer.scope, 'production');
  });

  it('counts what a page and a minimum leave out', async () => {
    const paged = await ask('callers', { symbol: 'Cart.total', limit: 1, offset: 1 });
    const { items, ...page } = paged.result.callers;
    assert.deepEqual(page, { total: 3, offset: 1, shown: 1, truncated: true });
    assert.deepEqual(namesOf(items), ['audit']);
    assert.match(doubtOf(paged, 'truncated'), /1 of 3 callers; --offset 2/);

    const strict = await ask('callers', { symbol: 'Cart.total', minConfidence: 1 });
    assert.deepEqual([strict.result.uncertain, strict.result.leftOut], [0, 1]);
    assert.match(doubtOf(strict, 'below-min-confidence'), /would add 1 caller/);
  });

  it('has no doubts about a certain, complete answer', async () => {
    const answer = await ask('callers', { symbol: 'checkout' });
    assert.deepEqual([answer.confidence, answer.doubts], [1, []]);
    assert.deepEqual(answer.index, { current: true, files: 5, skipped: 0, partlyParsed: 0 });
  });

  it('tells unused from used without a call', async () => {
    assert.deepEqual((await ask('callers', { symbol: 'forgotten' })).doubts, []);
    const passed = await ask('callers', { symbol: 'add', minConfidence: 1 });
    assert.equal(passed.result.callers.total, 0);
    assert.match(doubtOf(passed, 'has-references'), /add has 1 reference/);
    assert.deepEqual(idsOf((await ask('references', { symbol: 'add' })).result.references), [
      'src/cart.ts#Cart.total',
    ]);
  });

  it('names the calls of a function that have no target', async () => {
    const answer = await ask('callees', { symbol: 'audit' });
    assert.deepEqual(idsOf(answer.result.callees), [
      'src/cart.ts#Cart.total',
      'src/invoice.ts#Invoice.total',
    ]);
    assert.match(doubtOf(answer, 'unresolved-calls'), /vanish \(line 9\)/);
  });

  it('orders impact by distance, and lists tests apart', async () => {
    const { affected, tests, uncertain, leftOut } = (await ask('impact', { symbol: 'Cart.total' })).result;
    assert.deepEqual(
      affected.items.slice(0, 3).map(({ symbol, depth, certain, via }) => [symbol.name, depth, certain, via]),
      [
        ['checkout', 1, true, 'src/cart.ts#Cart.total'],
        ['audit', 1, false, 'src/cart.ts#Cart.total'],
        ['main', 2, true, 'src/pay.ts#checkout'],
      ],
    );
    assert.ok(affected.items.every(({ symbol }) => symbol.kind !== 'test' && symbol.name !== 'forgotten'));
    assert.deepEqual(
      tests.items.map(({ name, depth, site }) => [name, depth, site.line]),
      [['sums prices', 1, 5]],
    );
    assert.deepEqual([uncertain, leftOut], [{ affected: 1, tests: 0 }, 0]);
  });

  it('counts what a depth or a minimum keeps out of impact', async () => {
    const near = await ask('impact', { symbol: 'checkout', depth: 1 });
    assert.deepEqual(idsOf(near.result.affected), ['src/main.ts#main']);
    assert.match(doubtOf(near, 'depth-limit'), /1 symbol beyond depth 1/);
    const sure = await ask('impact', { symbol: 'Cart.total', minConfidence: 1 });
    assert.equal(sure.result.leftOut, 1);
    assert.ok(!idsOf(sure.result.affected).includes('src/pay.ts#audit'));
  });

  it('shows a path from its start, and says when there is one only the other way', async () => {
    const { path } = (await ask('path', { from: 'main', to: 'Cart.total' })).result;
    assert.deepEqual(namesOf(path), ['main', 'checkout', 'total']);
    assert.deepEqual(
      path.map((link) => link.siteCount),
      [0, 1, 1],
    );
    const back = await ask('path', { from: 'Cart.total', to: 'main' });
    assert.deepEqual([back.result.path, codesOf(back)], [[], ['reverse-path']]);
  });

  it('lists dead code by tier', async () => {
    const { dead, tiers } = (await ask('dead-code')).result;
    assert.deepEqual(
      dead.items.map(({ symbol, tier }) => [symbol.name, tier]),
      [
        ['forgotten', 'certain'],
        ['sampleCart', 'test-only'],
      ],
    );
    assert.deepEqual(tiers, { certain: 1, likely: 0, 'test-only': 1 });
    assert.deepEqual(idsOf((await ask('dead-code', { tier: 'test-only' })).result.dead), [
      'src/cart.ts#sampleCart',
    ]);
    assert.equal((await ask('dead-code', { under: 'src/pay.ts' })).result.dead.total, 0);
    assert.equal((await ask('dead-code', { under: 'sr' })).status, 'unavailable');
  });

  it('explains why a symbol is live, or that it is not', async () => {
    const live = (await ask('why-live', { symbol: 'checkout' })).result;
    assert.deepEqual([live.live, live.testOnly, live.path.at(-1).symbol.name], [true, false, 'checkout']);
    assert.equal(live.path[0].symbol.file, 'src/main.ts');
    assert.equal((await ask('why-live', { symbol: 'sampleCart' })).result.testOnly, true);
    const dead = (await ask('why-live', { symbol: 'forgotten' })).result;
    assert.deepEqual([dead.live, dead.path], [false, []]);
  });

  it('names the commonest unresolved calls', async () => {
    const { unresolvedNames, calls, files } = (await ask('doctor')).result;
    assert.deepEqual(unresolvedNames.items, [{ name: 'vanish', calls: 1 }]);
    assert.deepEqual([files, calls.unresolved], [5, 1]);
  });

  for (const [input, cause] of [
    [{}, '"symbol" is required.'],
    [{ symbol: '' }, '"symbol" is empty.'],
    [{ symbol: 'a', limit: 1.5 }, '"limit" must be a whole number.'],
    [{ symbol: 'a', minConfidence: 2 }, '"minConfidence" must be at most 1.'],
    [{ symbol: 'a', scope: 'some' }, '"scope" must be one of all, production.'],
    [{ symbol: 'a', limt: 1 }, '"limt" is not known'],
    ['a', 'the input must be an object.'],
  ]) {
    it(`refuses ${JSON.stringify(input)}`, () =>
      assert.rejects(
        ask('callers', input),
        (error) => error instanceof UsageError && error.message.startsWith(cause),
      ));
  }
});

describe('a library with subclasses', () => {
  const { ask } = questioning(() =>
    folderWith({
      'package.json': '{"name": "shapes", "main": "index.ts"}',
      'index.ts':
        'export interface Shape { area(): number }\nexport class Square implements Shape { area() { return 1; } }\nexport function describe() {}\n',
    }),
  );

  it('lists implementations', async () => {
    assert.deepEqual(idsOf((await ask('implementations', { symbol: 'Shape.area' })).result.implementations), [
      'index.ts#Square.area',
    ]);
  });

  it('says that an uncalled function is an entry point', async () => {
    assert.deepEqual(codesOf(await ask('callers', { symbol: 'describe' })), ['entry-point']);
  });
});

describe('files that cannot be read in full', () => {
  const { ask } = questioning(() =>
    shop({
      'src/broken.ts': 'export function whole() {}\nfunction torn( {{ ]\n',
      'src/blob.ts': Buffer.alloc(4000),
    }),
  );

  it('names them in every answer, and keeps the rest', async () => {
    const answer = await ask('callers', { symbol: 'whole' });
    assert.equal(answer.status, 'ok');
    assert.match(doubtOf(answer, 'partly-parsed'), /src\/broken\.ts \(line 2\)/);
    assert.match(doubtOf(answer, 'skipped-files'), /src\/blob\.ts/);
    assert.deepEqual(answer.index, { current: true, files: 7, skipped: 1, partlyParsed: 1 });
    assert.deepEqual(
      (await ask('status')).result.partlyParsed.items.map(({ file, lines }) => [file, lines]),
      [['src/broken.ts', [2]]],
    );
  });

  it('does not call a skipped file empty', async () => {
    assert.equal((await ask('outline', { file: 'src/blob.ts' })).status, 'unavailable');
  });
});

describe('an empty folder', () => {
  const { ask } = questioning(() => folderWith({ 'notes.txt': 'nothing' }));

  it('cannot tell what is dead', async () => {
    const answer = await ask('dead-code');
    assert.deepEqual(
      [answer.status, answer.result, codesOf(answer)],
      ['unavailable', undefined, ['no-source-files']],
    );
  });

  it('still has a status', async () => {
    const answer = await ask('status');
    assert.deepEqual(
      [answer.result.files, answer.result.unresolvedShare, codesOf(answer)],
      [0, 0, ['no-source-files']],
    );
  });
});

describe('precise answers', () => {
  const { ask } = questioning(bells, { servers: 'on-demand' });

  it('offers to settle a doubt, then settles it', async () => {
    const before = await ask('callers', { symbol: 'Phone.ring' });
    assert.equal(before.result.uncertain, 1);
    assert.match(doubtOf(before, 'precise-available'), /1 uncertain call/);

    const impact = await ask('impact', { symbol: 'Bell.ring', precise: true });
    assert.deepEqual(
      impact.result.affected.items.map(({ symbol, certain }) => [symbol.id, certain]),
      [
        ['main.ts#wake', true],
        ['main.ts', true],
      ],
    );
    const after = await ask('callers', { symbol: 'Phone.ring' });
    assert.deepEqual([after.result.callers.total, after.doubts], [0, []]);
  });
});
