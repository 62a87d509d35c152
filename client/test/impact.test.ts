import assert from 'node:assert/strict';
import { ImpactListing } from '../src/views/impact';
import { answer, belief, page, picture, symbol } from './support/answers';

function affected(of, depth, via, confidence = 1) {
  return { symbol: of, depth, via, ...belief(confidence), site: { file: of.file, line: 7 }, why: 'Because.' };
}

function load(items, tests, limit?) {
  const result = {
    symbol: symbol('top'),
    affected: page(items, limit),
    tests: page(tests, limit),
    leftOut: 0,
  };
  return new ImpactListing(async () => answer(result), symbol('top')).load();
}

describe('the Impact listing', () => {
  it('keeps test code out of the distances, and marks a test that only a guess reaches', async () => {
    const test = symbol('works', { kind: 'test', inTest: true });
    const { rows } = await load(
      [affected(symbol('a'), 1, 'top'), affected(symbol('helper', { inTest: true }), 2, 'a', 0.5)],
      [{ ...affected(test, 3, 'helper', 0.5), ...test }],
    );
    assert.deepEqual((await picture(rows)).slice(1), [
      '  Direct | 1',
      '    a | a.ts:7',
      '  Test helpers and set-up | 1 (1 uncertain)',
      '    helper | 50% sure · a.ts:7 · via a',
      '  Tests that reach it | 1 (1 uncertain)',
      '    works | 50% sure · a.ts:7 · via helper',
    ]);
  });

  it('gathers great distances in one row', async () => {
    const { rows } = await load(
      [4, 5].map((depth) => affected(symbol(`f${depth}`), depth, 'top', 0.5)),
      [],
    );
    assert.deepEqual(
      (await picture(rows)).filter((line) => line.includes('away')),
      [
        '  Further away | 2 (all uncertain)',
        '    4 steps away | 1 (1 uncertain)',
        '    5 steps away | 1 (1 uncertain)',
      ],
    );
  });

  it('marks the distance that a cap cuts through', async () => {
    const items = [
      affected(symbol('a'), 1, 'top'),
      affected(symbol('b'), 2, 'a'),
      affected(symbol('c'), 2, 'a'),
    ];
    const { rows, summary } = await load(items, [], 2);
    assert.equal(summary, '3 affected, 0 tests');
    assert.deepEqual(
      (await picture(rows)).filter((line) => /^ {2}\S/.test(line)),
      [
        '  Direct | 1',
        '  2 steps away | 1 so far',
        '  Load more | showing 2 of 3',
        '  Tests that reach it | none found',
      ],
    );
  });
});
