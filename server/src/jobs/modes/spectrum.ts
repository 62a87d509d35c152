/** The singular values of a centred matrix, as eigenvalues of the Gram matrix of its smaller side. */
import { type Dimensionality, USUAL_MODES } from '../../model/modes';
import { type Centred, multiply, type Side, sideAcross } from './centred';
import { dimensionalityFrom, type Totals } from './dimensionality';
import { Gram } from './gram';
import { reflectBack, rowStart, tridiagonalise } from './householder';
import { leadingEigenpairs } from './lanczos';
import { eigenvaluesOf, eigenvectorsOf } from './tridiagonal';
import { dot } from './vectors';

export interface Spectrum extends Dimensionality {
  /** The squared singular values above zero, the largest first. */
  values: number[];
  /** Whether there are no others. */
  complete: boolean;
  side: Side;
  /** The leading singular vectors of that side. To be called once. */
  vectors(count: number): Float64Array[];
}

/** By the size of the smaller side. */
export const LIMITS = {
  /** Up to here every value is found, in a few seconds. */
  whole: 3000,
  /** Up to here too, when the leading ones do not settle the dimensionality: 200 MB, and about a minute. */
  wholeIfNeeded: 7000,
  /** The rest bound the search for the leading ones. */
  wanted: USUAL_MODES,
  bytes: 240e6,
  vectors: 2400,
  multiplications: 8e10,
};

type Effort = typeof LIMITS & { report: (share: number) => void };

const MOST_FOR_SQUARES = 4e9;

function totalsOf({ energy, rows, columns }: Centred): Totals {
  return { sum: energy, most: Math.min(rows.size - 1, columns.size) };
}

function wholeSpectrum(matrix: Centred, side: Side, { report }: Effort): Spectrum {
  const cells = new Float64Array(rowStart(side.size));
  new Gram(matrix, side).eachRow((row, at) => cells.set(row, rowStart(at)));
  const small = tridiagonalise(cells, side.size, report);
  const all = eigenvaluesOf(small).map(({ value }) => value);
  const roundingError = (side.size + 16) * Number.EPSILON * (all[0] ?? 0);
  const values = all.filter((value) => value > roundingError);
  return {
    ...dimensionalityFrom(values, totalsOf(matrix)),
    values,
    complete: true,
    side,
    vectors(count) {
      const vectors = eigenvectorsOf(small, values.slice(0, count));
      reflectBack(cells, side.size, vectors);
      return vectors;
    },
  };
}

/** The squares of the eigenvalues sum to those of the cells. It tightens a lower bound, where it is cheap. */
function sumOfSquares(gram: Gram): number | undefined {
  if (gram.cost > MOST_FOR_SQUARES) return undefined;
  let sum = 0;
  gram.eachRow((row, at) => (sum += 2 * dot(row, row) - (row[at] ?? 0) ** 2));
  return sum;
}

function leadingSpectrum(matrix: Centred, side: Side, limits: Effort): Spectrum {
  const across = sideAcross(matrix, side);
  const [copy, between] = [new Float64Array(side.size), new Float64Array(across.size)];
  const totals = { ...totalsOf(matrix), sumOfSquares: sumOfSquares(new Gram(matrix, side)) };
  const times = (vector: Float64Array, product: Float64Array) => {
    copy.set(vector);
    multiply(matrix, across, copy, between);
    multiply(matrix, side, between, product);
  };
  const pairs = leadingEigenpairs(
    { size: side.size, totals, times, cost: 4 * side.lines.items.length },
    { ...limits, vectors: Math.min(limits.vectors, Math.floor(limits.bytes / 8 / side.size)) },
  );
  const values = pairs.map(({ value }) => value);
  return {
    ...dimensionalityFrom(values, totals),
    values,
    complete: values.reduce((sum, value) => sum + value, 0) >= (1 - 1e-11) * totals.sum,
    side,
    vectors: (count) => pairs.slice(0, count).map(({ vector }) => vector),
  };
}

/** It does not depend on how many modes are shown. */
export function spectrumOf(matrix: Centred, limits: Effort): Spectrum {
  const side = matrix.rows.size <= matrix.columns.size ? matrix.rows : matrix.columns;
  if (side.size <= limits.whole) return wholeSpectrum(matrix, side, limits);
  const leading = leadingSpectrum(matrix, side, limits);
  return leading.exact || side.size > limits.wholeIfNeeded ? leading : wholeSpectrum(matrix, side, limits);
}
