/** Each mode's tests and functions, with the choices that an SVD leaves open made the same way every time. */
import { areTied, type ModeShape } from '../../model/modes';
import { type Centred, multiply, type Side, sideAcross } from './centred';
import type { Spectrum } from './spectrum';
import { addTimes, dot, normalised, scale } from './vectors';

/** Turning more modes of one energy than this would take longer than finding them. */
const MOST_TURNED = 200;

/** The first of the largest, whatever rounding did to equal ones. */
function firstLargest(sizes: Float64Array): number {
  const most = sizes.reduce((a, b) => Math.max(a, b), 0);
  return sizes.findIndex((size) => size >= most * (1 - 1e-6));
}

/**
 * Any mixture of modes of equal energy is a mode too, and most mean nothing. This turns them so that each in turn
 * points as nearly as it can at one line.
 */
function turnApart(tied: readonly Float64Array[], { weights, size }: Side): void {
  for (let first = 0; first < tied.length - 1; first++) {
    const rest = tied.slice(first);
    const reach = new Float64Array(size).map(
      (_, at) => rest.reduce((sum, vector) => sum + (vector[at] ?? 0) ** 2, 0) / (weights[at] ?? 1),
    );
    const line = firstLargest(reach);
    const mirror = normalised(Float64Array.from(rest, (vector) => vector[line] ?? 0));
    mirror[0] = (mirror[0] ?? 0) + ((mirror[0] ?? 0) < 0 ? -1 : 1);
    const mixture = new Float64Array(size);
    rest.forEach((vector, at) => addTimes(mixture, mirror[at] ?? 0, vector));
    scale(mixture, -2 / dot(mirror, mirror));
    rest.forEach((vector, at) => addTimes(vector, mirror[at] ?? 0, mixture));
  }
}

/** The runs of equal values that start among the first `count`. */
function tiesIn(values: readonly number[], count: number): { from: number; to: number }[] {
  const ties = [];
  for (let from = 0, to = 1; from < Math.min(count, values.length); from = to++) {
    while (to < values.length && areTied(values[from] ?? 0, values[to] ?? 0)) to++;
    if (to - from > 1 && to - from <= MOST_TURNED) ties.push({ from, to });
  }
  return ties;
}

/** A mode points towards its heaviest functions; when both ends weigh the same, towards the first of them. */
function signOf(loadings: Float64Array, { weights }: Side): number {
  const cubes = loadings.map((loading, at) => (weights[at] ?? 0) * loading ** 3);
  const [skew, weight] = [cubes.reduce((a, b) => a + b, 0), cubes.reduce((a, b) => a + Math.abs(b), 0)];
  return Math.sign(
    Math.abs(skew) > 1e-6 * weight ? skew : (loadings[firstLargest(loadings.map(Math.abs))] ?? 1),
  );
}

export function shapesOf(matrix: Centred, spectrum: Spectrum, count: number): ModeShape[] {
  const { rows, columns } = matrix;
  const { side, values } = spectrum;
  const ties = tiesIn(values, count);
  const vectors = spectrum.vectors(Math.max(count, ties.at(-1)?.to ?? 0));
  for (const { from, to } of ties) turnApart(vectors.slice(from, to), side);

  const across = sideAcross(matrix, side);
  const unmerged = (vector: Float64Array, { roots }: Side) =>
    vector.map((cell, at) => cell / (roots[at] ?? 1));
  const spread = (vector: Float64Array, { classOf }: Side, factor: number) =>
    new Float32Array(classOf.length).map((_, at) => factor * (vector[classOf[at] ?? 0] ?? 0));
  return vectors.slice(0, count).map((vector, at) => {
    const partner = new Float64Array(across.size);
    multiply(matrix, across, vector.slice(), partner);
    normalised(partner);
    const [left, right] = side === rows ? [vector, partner] : [partner, vector];
    const loadings = unmerged(right, columns);
    const sign = signOf(loadings, columns);
    return {
      scores: spread(unmerged(left, rows), rows, sign * Math.sqrt(values[at] ?? 0)),
      loadings: spread(loadings, columns, sign),
    };
  });
}
