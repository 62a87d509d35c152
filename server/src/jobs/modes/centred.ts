/**
 * A binary matrix less its column means, which is never written out. Equal rows are merged, and so are equal
 * columns; scaling each by the root of its count keeps the singular values.
 */
import { lineAt, lineCount, type Lines, type Merged, merged, transposed } from './lines';

export interface Side extends Merged {
  size: number;
  roots: Float64Array;
  /** The mean that a cell loses is its row's centre times its column's, over the count of tests. Whole numbers. */
  centres: Float64Array;
}

export interface Centred {
  tests: number;
  rows: Side;
  columns: Side;
  /** The sum of the squares of all cells, and so of all singular values. */
  energy: number;
}

function sideOf(lines: Merged, centreOf: (line: Int32Array) => number): Side {
  const size = lines.weights.length;
  return {
    ...lines,
    size,
    roots: Float64Array.from(lines.weights, Math.sqrt),
    centres: Float64Array.from({ length: size }, (_, at) => centreOf(lineAt(lines.lines, at))),
  };
}

/** Transposing loses the empty lines at the end. */
function padded({ starts, items }: Lines, count: number): Lines {
  return { starts: Int32Array.from({ length: count + 1 }, (_, at) => starts[at] ?? items.length), items };
}

export function centred(matrix: Lines): Centred {
  const tests = lineCount(matrix);
  const profiles = merged(matrix);
  const columns = sideOf(merged(transposed(profiles.lines)), (line) =>
    line.reduce((sum, row) => sum + (profiles.weights[row] ?? 0), 0),
  );
  const lines = padded(transposed(columns.lines), profiles.weights.length);
  const spread = columns.centres.reduce(
    (sum, ones, at) => sum + (columns.weights[at] ?? 0) * ones * (tests - ones),
    0,
  );
  return { tests, rows: sideOf({ ...profiles, lines }, () => 1), columns, energy: tests && spread / tests };
}

export const sideAcross = ({ rows, columns }: Centred, side: Side): Side => (side === rows ? columns : rows);

/** The matrix, or its transpose, times a vector of the other side. Writes into `product`, and spoils `vector`. */
export function multiply(matrix: Centred, side: Side, vector: Float64Array, product: Float64Array): void {
  const { roots, centres, size } = sideAcross(matrix, side);
  let shift = 0;
  for (let at = 0; at < size; at++) {
    const scaled = (vector[at] ?? 0) * (roots[at] ?? 0);
    vector[at] = scaled;
    shift += scaled * (centres[at] ?? 0);
  }
  shift /= matrix.tests;
  const { starts, items } = side.lines;
  for (let line = 0; line < side.size; line++) {
    const end = starts[line + 1] ?? 0;
    let at = starts[line] ?? 0;
    // Two sums, so that one addition need not wait for the other.
    let even = 0;
    let odd = 0;
    for (; at + 1 < end; at += 2) {
      even += vector[items[at] ?? 0] ?? 0;
      odd += vector[items[at + 1] ?? 0] ?? 0;
    }
    if (at < end) even += vector[items[at] ?? 0] ?? 0;
    product[line] = (side.roots[line] ?? 0) * (even + odd - shift * (side.centres[line] ?? 0));
  }
}
