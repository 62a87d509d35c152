import assert from 'node:assert/strict';
import { DeadCodeListing } from '../src/views/dead-code';
import { answer, page, picture, symbol } from './support/answers';

function load(byTier) {
  const deadIn = (tier) => (byTier[tier] ?? []).map((symbol) => ({ symbol, tier, reason: 'Unreached.' }));
  return new DeadCodeListing(async (_, { tier }) => answer({ dead: page(deadIn(tier)) })).load();
}

describe('the Dead Code listing', () => {
  it('keeps the same path in two roots apart', async () => {
    const { rows, summary } = await load({
      likely: [symbol('a', { root: '/w/one' }), symbol('b', { root: '/w/two' })],
    });
    assert.equal(summary, '2 likely');
    assert.deepEqual(await picture(rows), [
      'Likely dead | 2',
      '  a.ts | one/src',
      '    a | line 1',
      '  a.ts | two/src',
      '    b | line 1',
    ]);
  });

  it('tells "none" from "cannot tell"', async () => {
    assert.equal((await load({})).message, 'No dead code was found in 3 files.');
    const unavailable = answer(
      undefined,
      [{ code: 'no-source-files', message: 'No source files.' }],
      'unavailable',
    );
    assert.deepEqual(await new DeadCodeListing(async () => unavailable).load(), {
      rows: [],
      message: 'No source files.',
    });
  });
});
