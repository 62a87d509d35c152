import assert from 'node:assert/strict';
import { skipForMissing } from '../../../client/test/support/programs';
import { centred } from '../../src/jobs/modes/centred';
import { linesFrom } from '../../src/jobs/modes/lines';
import { shapesOf } from '../../src/jobs/modes/shapes';
import { LIMITS, spectrumOf } from '../../src/jobs/modes/spectrum';
import { clustered, copies, range, uniform } from './matrices';
import { hasNumpy, INSTALL_NUMPY, numpySvd } from './numpy';

const WAYS = { whole: {}, 'leading modes only': { whole: 0, wholeIfNeeded: 0, wanted: 12 } };
const SHORT_OF_ROOM = { ...WAYS['leading modes only'], wanted: 3, vectors: 70 };

function svd(rows, limits = {}, shapes = 12) {
  const matrix = centred(linesFrom(rows));
  const spectrum = spectrumOf(matrix, { ...LIMITS, ...limits, report() {} });
  const energies = spectrum.values.map((value) => value / matrix.energy);
  return { ...spectrum, energies, shapes: shapesOf(matrix, spectrum, shapes) };
}

const near = (actual, expected, within, what = '') =>
  assert.ok(Math.abs(actual - expected) <= within, `${what}: ${actual} is not ${expected}`);
const dot = (a, b) => a.reduce((sum, cell, at) => sum + cell * b[at], 0);
const twice = (rows) => rows.map((row) => row.flatMap((column) => [2 * column, 2 * column + 1]));

/** The loadings are orthonormal, and the centred matrix takes them to scores as long as the singular values. */
function assertSingularVectors(rows, { shapes, values }) {
  for (const [at, { scores, loadings }] of shapes.entries()) {
    for (const [other, shape] of shapes.entries())
      near(dot(loadings, shape.loadings), Number(other === at), 1e-5, `modes ${at} and ${other}`);
    const sums = rows.map((row) => row.reduce((sum, column) => sum + loadings[column], 0));
    const mean = sums.reduce((a, b) => a + b) / rows.length;
    sums.forEach((sum, row) => near(scores[row], sum - mean, 1e-4, `score ${row} on mode ${at}`));
    near(dot(scores, scores) / values[at], 1, 1e-5, `length of mode ${at}`);
  }
}

describe('the spectrum, beside NumPy', () => {
  const matrices = {
    'wide and dense': uniform(120, 200, 0.4),
    'tall and sparse': uniform(300, 90, 0.03, 2),
    'nearly full': uniform(80, 80, 0.97, 3),
    clustered: clustered(400, 300, { features: 9, seed: 4 }),
    'repeated rows and columns': twice(
      uniform(60, 70, 0.2, 5).flatMap((row, at) => range(1 + (at % 4)).map(() => row)),
    ),
    'repeated rows, tall': uniform(150, 40, 0.3, 6).flatMap((row, at) => range(1 + (at % 3)).map(() => row)),
    'empty rows at both ends': [[], ...uniform(30, 50, 0.1, 7), [], []],
    'each value five times': copies(uniform(30, 40, 0.3, 8), 5),
    'one value thirty times': copies(uniform(6, 9, 0.8, 9), 31),
    nested: range(101).map((at) => range(at)),
    'low rank': range(256).map((bits) =>
      range(64).filter((at) => (bits >> (at % 8)) & 1 && bits % 3 === at % 3),
    ),
    ...Object.fromEntries(
      range(40).map((seed) => [`tiny ${seed}`, uniform(2 + (seed % 7), 1 + (seed % 9), 0.45, 50 + seed)]),
    ),
  };
  const truths = {};
  before(function () {
    if (!hasNumpy()) skipForMissing(this, 'NumPy', INSTALL_NUMPY);
    numpySvd(Object.values(matrices)).forEach((truth, at) => (truths[Object.keys(matrices)[at]] = truth));
  });

  for (const [way, limits] of Object.entries(WAYS)) {
    it(`has its dimensionality, energies and vectors: ${way}`, () => {
      for (const [name, rows] of Object.entries(matrices)) {
        const [ours, truth] = [svd(rows, limits), truths[name]];
        const rank = truth.energies.filter((energy) => energy > 1e-12).length;
        assert.deepEqual([name, ours.dimensionality, ours.exact], [name, truth.dimensionality, true]);
        assert.ok(ours.energies.length >= Math.min(12, rank), name);
        assert.equal(ours.complete, ours.energies.length === rank, name);
        ours.energies.forEach((energy, at) => near(energy, truth.energies[at], 1e-11, `${name}, mode ${at}`));
        assertSingularVectors(rows, ours);
        if (truth.energies[0] - truth.energies[1] > 1e-4)
          near(Math.abs(dot(ours.shapes[0].loadings, truth.firstLoadings)), 1, 1e-5, name);
      }
    });
  }

  it('gives a true lower bound and right leading energies when it is short of room', () => {
    const bounded = Object.entries(matrices).filter(([name, rows]) => {
      const [ours, truth] = [svd(rows, SHORT_OF_ROOM), truths[name]];
      ours.energies.forEach((energy, at) => near(energy, truth.energies[at], 1e-11, `${name}, mode ${at}`));
      if (ours.exact) assert.equal(ours.dimensionality, truth.dimensionality, name);
      else assert.ok(ours.dimensionality <= truth.dimensionality, name);
      return !ours.exact;
    });
    assert.ok(bounded.some(([name]) => name === 'wide and dense'));
    assert.ok(
      svd(matrices['wide and dense'], SHORT_OF_ROOM).dimensionality >
        0.7 * truths['wide and dense'].dimensionality,
    );
  });

  it('takes the matrix apart whole when the leading modes are not enough and it can', () => {
    const { dimensionality, exact } = svd(matrices['wide and dense'], {
      ...SHORT_OF_ROOM,
      wholeIfNeeded: 200,
    });
    assert.deepEqual([dimensionality, exact], [truths['wide and dense'].dimensionality, true]);
  });
});

for (const [way, limits] of Object.entries(WAYS)) {
  describe(`the spectrum at its edges: ${way}`, () => {
    it('has no modes without a difference between tests', () => {
      for (const rows of [[], [[]], [[0, 1]], [[], []], range(5).map(() => [0, 2, 3])]) {
        const { dimensionality, exact, values, shapes } = svd(rows, limits);
        assert.deepEqual([dimensionality, exact, values, shapes], [0, true, [], []]);
      }
    });

    it('takes exactly 90% for enough', () => {
      // Tests with a function each have one mode fewer than tests, all of one energy.
      for (const tests of [11, 21, 101]) {
        const { dimensionality, exact } = svd(copies([[0]], tests), limits);
        assert.deepEqual([dimensionality, exact], [((tests - 1) * 9) / 10, true]);
      }
      const withFirstOf = (functions) => [[], [0], range(functions, 1), range(functions + 1)];
      assert.equal(svd(withFirstOf(9), limits).dimensionality, 1);
      assert.equal(svd(withFirstOf(8), limits).dimensionality, 2);
    });

    it('points a mode at its heaviest functions, in any order of tests', () => {
      const rows = clustered(90, 60, { features: 4 });
      const [forward, backward] = [svd(rows, limits, 4), svd(rows.toReversed(), limits, 4)];
      for (const [at, { loadings }] of forward.shapes.entries()) {
        assert.ok(loadings.reduce((sum, loading) => sum + loading ** 3, 0) > 0);
        near(dot(loadings, backward.shapes[at].loadings), 1, 1e-5);
      }
    });

    it('gives each of several equal features a mode of its own, however many are asked for', () => {
      const rows = copies([range(3), range(3)], 5);
      const heaviest = ({ loadings }) => range(15).filter((column) => loadings[column] > 1e-4);
      assert.deepEqual(svd(rows, limits).shapes.map(heaviest), [
        range(3),
        range(3, 3),
        range(3, 6),
        range(3, 9),
      ]);
      assert.deepEqual(svd(rows, limits, 1).shapes.map(heaviest), [range(3)]);
    });
  });
}
