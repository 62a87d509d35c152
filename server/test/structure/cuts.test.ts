import assert from 'node:assert/strict';
import fc from 'fast-check';
import { strongComponents } from '../../src/analysis/structure/components';
import { smallestCut } from '../../src/analysis/structure/cuts';
import { betweenness } from '../../src/jobs/structure/betweenness';

const arc = (from, to, cost = 1, weight = 0) => ({ from, to, cost, weight });
const range = (size) => Array.from({ length: size }, (_, at) => at);
const costOf = (arcs) => arcs.reduce((sum, { cost }) => sum + cost, 0);
const nextOf = (size, arcs) =>
  range(size).map((node) => arcs.filter((it) => it.from === node).map((it) => it.to));
const without = (arcs, cut) => arcs.filter((it) => !cut.includes(it));

function reaches(next, from, to) {
  const seen = new Set(next[from]);
  for (const node of seen) for (const other of next[node]) seen.add(other);
  return seen.has(to);
}
const hasLoop = (size, arcs) => range(size).some((node) => reaches(nextOf(size, arcs), node, node));

function cheapestByTrying(size, arcs) {
  const subsets = range(1 << arcs.length).map((bits) => arcs.filter((_, at) => bits & (1 << at)));
  subsets.sort((a, b) => costOf(a) - costOf(b));
  return costOf(subsets.find((cut) => !hasLoop(size, without(arcs, cut))));
}

const graphs = (size, most) =>
  fc
    .uniqueArray(fc.tuple(fc.nat(size - 1), fc.nat(size - 1), fc.integer({ min: 1, max: 3 })), {
      minLength: most - 2,
      maxLength: most,
      selector: ([from, to]) => `${from} ${to}`,
    })
    .map((all) => all.filter(([from, to]) => from !== to).map((it) => arc(...it)));
const holds = (arbitrary, test, numRuns = 40) =>
  fc.assert(fc.property(arbitrary, test), { seed: 8, numRuns });

describe('strongly connected components', () => {
  it('join just the nodes that reach each other, and come after what they point at', () => {
    holds(graphs(8, 14), (arcs) => {
      const next = nextOf(8, arcs);
      const components = strongComponents(next);
      const home = (node) => components.findIndex((it) => it.includes(node));
      for (const a of range(8))
        for (const b of range(a))
          assert.equal(home(a) === home(b), reaches(next, a, b) && reaches(next, b, a));
      for (const { from, to } of arcs) assert.ok(home(from) >= home(to));
    });
  });

  it('need no stack for a long ring', () => {
    const components = strongComponents(range(50_000).map((at) => [(at + 1) % 50_000]));
    assert.deepEqual(
      components.map(({ length }) => length),
      [50_000],
    );
  });
});

describe('the smallest cut', () => {
  it('costs what trying every set of arcs finds', () => {
    holds(graphs(5, 10), (arcs) => {
      const { cut, atLeast } = smallestCut(5, arcs);
      assert.equal(hasLoop(5, without(arcs, cut)), false);
      assert.deepEqual([costOf(cut), atLeast], Array(2).fill(cheapestByTrying(5, arcs)));
    });
  });

  it('is found by the search for large graphs as by weighing every order', () => {
    holds(graphs(10, 42), (arcs) => {
      // Nodes without arcs change nothing but the method.
      const { cut, atLeast } = smallestCut(30, arcs);
      assert.equal(hasLoop(10, without(arcs, cut)), false);
      assert.deepEqual([costOf(cut), atLeast], Array(2).fill(smallestCut(10, arcs).atLeast));
    });
  });

  it('takes the lightest arc of a ring, short or long', () => {
    for (const size of [3, 40]) {
      const ring = range(size).map((at) => arc(at, (at + 1) % size, 1, at === 1 ? 1 : 5));
      assert.deepEqual(smallestCut(size, ring), { cut: [ring[1]], atLeast: 1 });
    }
  });

  it('prefers one heavy arc to two light ones', () => {
    const arcs = [arc(0, 1, 1, 99), arc(1, 2), arc(2, 0), arc(1, 3), arc(3, 0)];
    assert.deepEqual(smallestCut(4, arcs).cut, [arcs[0]]);
  });

  it('still breaks every loop of a dense graph, and does not claim a proof', () => {
    const arcs = range(45).flatMap((a) =>
      range(a).map((b) => ((a * a + 7 * b * b + a * b) % 11 < 5 ? arc(a, b) : arc(b, a))),
    );
    const { cut, atLeast } = smallestCut(45, arcs);
    assert.equal(strongComponents(nextOf(45, without(arcs, cut))).length, 45);
    assert.ok(atLeast > 0 && atLeast < cut.length, `${atLeast} of ${cut.length}`);
  });
});

describe('betweenness', () => {
  it('counts the pairs on either side, and shares them among equally short ways', () => {
    const { between, isSampled } = betweenness([[2], [2], [3, 4], [5], [5], []]);
    assert.deepEqual([[...between], isSampled], [[0, 0, 6, 1.5, 1.5, 0], false]);
  });

  it('estimates from a sample when the work runs out, and says so', () => {
    const funnel = [[1], [], ...range(1000).map(() => [0])];
    const { between, isSampled } = betweenness(funnel, 200);
    assert.equal(isSampled, true);
    assert.ok(Math.abs(between[0] - 1000) < 15, String(between[0]));
  });
});
