/** Eigenvalues and eigenvectors of a symmetric tridiagonal matrix. */
import { normalised, orthogonalise, randomVector } from './vectors';

export interface Tridiagonal {
  diagonal: Float64Array;
  /** `beside[n]` joins rows `n` and `n + 1`. As long as the diagonal; the last is 0. */
  beside: Float64Array;
}

interface Eigenvalue {
  value: number;
  /** The last entry of its unit eigenvector. */
  last: number;
}

const sizeOf = ({ diagonal, beside }: Tridiagonal): number =>
  diagonal.reduce((most, cell, at) => Math.max(most, Math.abs(cell) + 2 * Math.abs(beside[at] ?? 0)), 0);

/** One implicit QR step with Wilkinson's shift on the rows `from` to `to`: rotations chase a bulge down. */
function chase({ diagonal, beside }: Tridiagonal, lastRow: Float64Array, from: number, to: number): void {
  const corner = beside[to - 1] ?? 0;
  const half = ((diagonal[to - 1] ?? 0) - (diagonal[to] ?? 0)) / 2;
  const shift = (diagonal[to] ?? 0) - corner ** 2 / (half + (half < 0 ? -1 : 1) * Math.hypot(half, corner));
  let kept = (diagonal[from] ?? 0) - shift;
  let bulge = beside[from] ?? 0;
  for (let at = from; at < to; at++) {
    const length = Math.sqrt(kept * kept + bulge * bulge);
    const cos = length === 0 ? 1 : kept / length;
    const sin = length === 0 ? 0 : bulge / length;
    if (at > from) beside[at - 1] = length;
    const upper = diagonal[at] ?? 0;
    const lower = diagonal[at + 1] ?? 0;
    const between = beside[at] ?? 0;
    const mixed = sin * (lower - upper) + 2 * cos * between;
    diagonal[at] = upper + sin * mixed;
    diagonal[at + 1] = lower - sin * mixed;
    kept = beside[at] = cos * mixed - between;
    bulge = sin * (beside[at + 1] ?? 0);
    beside[at + 1] = cos * (beside[at + 1] ?? 0);
    const left = lastRow[at] ?? 0;
    const right = lastRow[at + 1] ?? 0;
    lastRow[at] = cos * left + sin * right;
    lastRow[at + 1] = cos * right - sin * left;
  }
}

/** The largest first. */
export function eigenvaluesOf(matrix: Tridiagonal): Eigenvalue[] {
  const work = { diagonal: matrix.diagonal.slice(), beside: matrix.beside.slice() };
  const size = work.diagonal.length;
  const negligible = Number.EPSILON * sizeOf(matrix);
  const lastRow = new Float64Array(size).fill(1, size - 1);
  for (let to = size - 1, steps = 0; to > 0; steps++) {
    if (steps > 60 * size) throw new Error('The eigenvalues did not converge.');
    let from = to;
    while (from > 0 && Math.abs(work.beside[from - 1] ?? 0) > negligible) from--;
    if (from > 0) work.beside[from - 1] = 0;
    if (from === to) to--;
    else chase(work, lastRow, from, to);
  }
  return Array.from(work.diagonal, (value, at) => ({ value, last: lastRow[at] ?? 0 })).sort(
    (a, b) => b.value - a.value,
  );
}

/** Solves `(matrix - shift) x = vector` in place, by elimination with row swaps. */
function solveShifted({ diagonal, beside }: Tridiagonal, shift: number, tiny: number, vector: Float64Array) {
  const size = diagonal.length;
  const pivots = diagonal.map((cell) => cell - shift);
  const [near, far] = [beside.slice(), new Float64Array(size)];
  for (let at = 0; at < size; at++) {
    if (Math.abs(pivots[at] ?? 0) < tiny) pivots[at] = tiny;
    if (at === size - 1) break;
    const upper = [pivots[at] ?? 0, near[at] ?? 0, 0, vector[at] ?? 0] as const;
    const lower = [beside[at] ?? 0, pivots[at + 1] ?? 0, near[at + 1] ?? 0, vector[at + 1] ?? 0] as const;
    const [kept, other] = Math.abs(lower[0]) > Math.abs(upper[0]) ? [lower, upper] : [upper, lower];
    const factor = other[0] / kept[0];
    [pivots[at], near[at], far[at], vector[at]] = kept;
    pivots[at + 1] = other[1] - factor * kept[1];
    near[at + 1] = other[2] - factor * kept[2];
    vector[at + 1] = other[3] - factor * kept[3];
  }
  for (let at = size - 1, one = 0, two = 0; at >= 0; at--) {
    const solved = ((vector[at] ?? 0) - (near[at] ?? 0) * one - (far[at] ?? 0) * two) / (pivots[at] ?? tiny);
    two = one;
    one = vector[at] = solved;
  }
}

/** Orthonormal, for the leading eigenvalues in order, by inverse iteration. None depends on those after it. */
export function eigenvectorsOf(matrix: Tridiagonal, values: readonly number[]): Float64Array[] {
  const size = sizeOf(matrix) || 1;
  const vectors: Float64Array[] = [];
  for (const [at, value] of values.entries()) {
    const close = vectors.slice(values.findIndex((other) => other - value < 1e-4 * size));
    const vector = randomVector(matrix.diagonal.length, at);
    for (let round = 0; round < 4; round++) {
      // Just off the eigenvalue, so that all the vectors of a repeated one grow alike.
      solveShifted(matrix, value + 1e-13 * size, Number.EPSILON * size, vector);
      orthogonalise(vector, close);
      normalised(vector);
    }
    vectors.push(vector);
  }
  return vectors;
}
