/**
 * Reduces a symmetric matrix to a tridiagonal one by reflections. Libraries in JavaScript also build every
 * eigenvector, and walk down columns; this keeps one triangle, and reads it once a step, along its rows.
 */
import type { Tridiagonal } from './tridiagonal';
import { addTimes, dot, norm, scale } from './vectors';

/** Where a row starts in a lower triangle that is stored row after row. */
export const rowStart = (row: number): number => (row * (row + 1)) / 2;

/** The last reflection's change, `A -= u wᵀ + w uᵀ`, is made while the next one's `product = A next` is summed. */
interface Sweep {
  u: Float64Array;
  w: Float64Array;
  next: Float64Array;
  product: Float64Array;
}

function sweepRow(cells: Float64Array, row: number, from: number, { u, w, next, product }: Sweep): void {
  const start = rowStart(row);
  let sum = 0;
  for (let at = from; at <= row; at++) {
    const cell = (cells[start + at] ?? 0) - (u[row] ?? 0) * (w[at] ?? 0) - (w[row] ?? 0) * (u[at] ?? 0);
    cells[start + at] = cell;
    sum += cell * (next[at] ?? 0);
    if (at < row) product[at] = (product[at] ?? 0) + cell * (next[row] ?? 0);
  }
  product[row] = (product[row] ?? 0) + sum;
}

/**
 * `sweepRow` for four rows, left of the first one's diagonal. Nearly all of the time is spent here. It is a closure
 * because V8 then takes the arrays for constants, which is nearly twice as fast.
 */
function fourRowSweep(cells: Float64Array, sweep: Sweep): (row: number) => void {
  const { u, w, next, product } = sweep;
  return (row) => {
    const [a, b, c, d] = [
      rowStart(row) | 0,
      rowStart(row + 1) | 0,
      rowStart(row + 2) | 0,
      rowStart(row + 3) | 0,
    ];
    const [uA, uB, uC, uD] = [u[row] ?? 0, u[row + 1] ?? 0, u[row + 2] ?? 0, u[row + 3] ?? 0];
    const [wA, wB, wC, wD] = [w[row] ?? 0, w[row + 1] ?? 0, w[row + 2] ?? 0, w[row + 3] ?? 0];
    const [nA, nB, nC, nD] = [next[row] ?? 0, next[row + 1] ?? 0, next[row + 2] ?? 0, next[row + 3] ?? 0];
    let [sumA, sumB, sumC, sumD] = [0, 0, 0, 0];
    for (let at = 0; at < row; at++) {
      const uAt = u[at] ?? 0;
      const wAt = w[at] ?? 0;
      const nextAt = next[at] ?? 0;
      const cellA = (cells[(a + at) | 0] ?? 0) - (uA * wAt + wA * uAt);
      cells[(a + at) | 0] = cellA;
      sumA += cellA * nextAt;
      const cellB = (cells[(b + at) | 0] ?? 0) - (uB * wAt + wB * uAt);
      cells[(b + at) | 0] = cellB;
      sumB += cellB * nextAt;
      const cellC = (cells[(c + at) | 0] ?? 0) - (uC * wAt + wC * uAt);
      cells[(c + at) | 0] = cellC;
      sumC += cellC * nextAt;
      const cellD = (cells[(d + at) | 0] ?? 0) - (uD * wAt + wD * uAt);
      cells[(d + at) | 0] = cellD;
      sumD += cellD * nextAt;
      product[at] = (product[at] ?? 0) + (cellA * nA + cellB * nB) + (cellC * nC + cellD * nD);
    }
    product[row] = (product[row] ?? 0) + sumA;
    product[row + 1] = (product[row + 1] ?? 0) + sumB;
    product[row + 2] = (product[row + 2] ?? 0) + sumC;
    product[row + 3] = (product[row + 3] ?? 0) + sumD;
  };
}

function sweeperOf(cells: Float64Array, sweep: Sweep): (rows: number) => void {
  const sweepFourRows = fourRowSweep(cells, sweep);
  return (rows) => {
    let row = 0;
    for (; row + 4 <= rows; row += 4) {
      sweepFourRows(row);
      for (let each = row; each < row + 4; each++) sweepRow(cells, each, row, sweep);
    }
    for (; row < rows; row++) sweepRow(cells, row, 0, sweep);
  };
}

/** Left of the diagonal, a row ends up holding the `v` of the reflection `I - v vᵀ` that cleared it. */
const mirrorOf = (cells: Float64Array, row: number) => cells.subarray(rowStart(row), rowStart(row) + row);

/** Makes `line` the mirror that reflects it onto its last axis, and returns where on that axis it lands. */
function toMirror(line: Float64Array, negligible: number): number {
  const length = norm(line);
  if (length <= negligible) {
    line.fill(0);
    return 0;
  }
  const last = line[line.length - 1] ?? 0;
  const image = last > 0 ? -length : length;
  line[line.length - 1] = last - image;
  scale(line, 1 / Math.sqrt(length * (length + Math.abs(last))));
  return image;
}

/** `cells` is the lower triangle. It is overwritten with what `reflectBack` needs. */
export function tridiagonalise(
  cells: Float64Array,
  size: number,
  report: (share: number) => void,
): Tridiagonal {
  const blank = () => new Float64Array(size);
  const [diagonal, beside] = [blank(), blank()];
  const sweep = { u: blank(), w: blank(), next: blank(), product: blank() };
  const sweepRows = sweeperOf(cells, sweep);
  const negligible = Number.EPSILON * norm(cells);
  for (let row = size - 1; row >= 0; row--) {
    report(1 - (row / size) ** 3);
    sweepRow(cells, row, 0, sweep);
    diagonal[row] = cells[rowStart(row) + row] ?? 0;
    if (row === 0) break;
    const mirror = mirrorOf(cells, row);
    beside[row - 1] = toMirror(mirror, negligible);
    sweep.next.set(mirror);
    sweep.product.fill(0);
    sweepRows(row);
    addTimes(sweep.product, -dot(mirror, sweep.product) / 2, mirror);
    sweep.u.set(mirror);
    sweep.w.set(sweep.product);
  }
  return { diagonal, beside };
}

/** Turns eigenvectors of the tridiagonal matrix into those of the first one. */
export function reflectBack(cells: Float64Array, size: number, vectors: readonly Float64Array[]): void {
  for (let row = 1; row < size; row++) {
    const mirror = mirrorOf(cells, row);
    for (const vector of vectors) addTimes(vector, -dot(mirror, vector), mirror);
  }
}
