import assert from 'node:assert/strict';
import fc from 'fast-check';
import { decompose } from '../../src/jobs/modes/decompose';
import { linesFrom } from '../../src/jobs/modes/lines';
import { range } from './matrices';

const factsOf = (rows, seconds = []) => decompose({ rows: linesFrom(rows), shapes: 0, seconds }, () => {});
const steps = ({ order }) => order.map(({ test, adds }) => `${test}+${adds}`).join(' ');

describe('what the matrix says of a suite', () => {
  it('prunes a greedy pick that later picks make needless, but runs it first', () => {
    const facts = factsOf([
      [0, 1, 4],
      [0, 1, 2, 3],
      [2, 3, 5],
    ]);
    assert.deepEqual(facts.cover, [0, 2]);
    assert.equal(steps(facts), '1+4 0+1 2+1');
  });

  it('prefers the quicker of equal tests, and runs repeats last', () => {
    const facts = factsOf([[0, 1, 2], [0, 1, 2], [0], [0, 1], [0, 1, 2], []], [3, 1]);
    assert.deepEqual(facts.cover, [1]);
    assert.equal(steps(facts), '1+3 3+0 2+0 5+0 0+0 4+0');
    assert.deepEqual(facts.identical, [[0, 1, 4]]);
    assert.deepEqual([...facts.runs], [5, 4, 3]);
  });

  it('finds the test that runs what no other does, and none in an even suite', () => {
    const even = range(24).map((at) => [0, 1, 2 + (at % 3)]);
    assert.deepEqual(factsOf([...even, [0, 1, 2, 3]]).outliers, []);
    assert.deepEqual(factsOf([...even, range(6, 5)]).outliers, [{ test: 24, rarity: 6, alone: 6 }]);
  });

  it('always covers everything, with no test to spare, and orders every test greedily', () => {
    const row = fc.uniqueArray(fc.nat(12), { maxLength: 6 }).map((it) => it.sort((a, b) => a - b));
    const property = fc.property(fc.array(row, { maxLength: 25 }), (rows) => {
      const { cover, order } = factsOf(rows);
      const runBy = (tests) => new Set(tests.flatMap((test) => rows[test])).size;
      const all = range(rows.length);
      assert.equal(runBy(cover), runBy(all));
      for (const test of cover) assert.ok(runBy(cover.filter((other) => other !== test)) < runBy(all));
      const tests = order.map(({ test }) => test);
      assert.deepEqual(
        tests.toSorted((a, b) => a - b),
        all,
      );
      for (const [at, { test, adds }] of order.entries()) {
        const gain = (next) => runBy([...tests.slice(0, at), next]) - runBy(tests.slice(0, at));
        assert.deepEqual([gain(test), Math.max(...all.map(gain))], [adds, adds]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
