/** Over the length of `a`. Four products are summed apart, so that one addition in four waits for the last. */
export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  let at = 0;
  for (; at + 3 < a.length; at += 4) {
    const first = (a[at] ?? 0) * (b[at] ?? 0) + (a[at + 1] ?? 0) * (b[at + 1] ?? 0);
    sum += first + ((a[at + 2] ?? 0) * (b[at + 2] ?? 0) + (a[at + 3] ?? 0) * (b[at + 3] ?? 0));
  }
  for (; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}

export const norm = (vector: Float64Array): number => Math.sqrt(dot(vector, vector));

/** `target += factor * vector`, over the length of `vector`. */
export function addTimes(target: Float64Array, factor: number, vector: Float64Array): void {
  for (let at = 0; at < vector.length; at++) target[at] = (target[at] ?? 0) + factor * (vector[at] ?? 0);
}

export function scale(vector: Float64Array, factor: number): Float64Array {
  for (let at = 0; at < vector.length; at++) vector[at] = (vector[at] ?? 0) * factor;
  return vector;
}

export const normalised = (vector: Float64Array): Float64Array => scale(vector, 1 / norm(vector));

/** The same numbers for the same seed, so that an answer can be repeated. */
export function randomVector(size: number, seed: number): Float64Array {
  let state = Math.imul(seed + 1, 0x2545f491);
  return new Float64Array(size).map(() => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) / 2 ** 31;
  });
}

type Four = [Float64Array, Float64Array, Float64Array, Float64Array];

/** Four at once read `target` a quarter as often, and their sums do not wait for each other. */
function removeFour(target: Float64Array, [a, b, c, d]: Four): void {
  let ofA = 0;
  let ofB = 0;
  let ofC = 0;
  let ofD = 0;
  for (let at = 0; at < target.length; at++) {
    const value = target[at] ?? 0;
    ofA += value * (a[at] ?? 0);
    ofB += value * (b[at] ?? 0);
    ofC += value * (c[at] ?? 0);
    ofD += value * (d[at] ?? 0);
  }
  for (let at = 0; at < target.length; at++) {
    const along = ofA * (a[at] ?? 0) + ofB * (b[at] ?? 0) + (ofC * (c[at] ?? 0) + ofD * (d[at] ?? 0));
    target[at] = (target[at] ?? 0) - along;
  }
}

/** Takes from `target` all that lies along the orthonormal `basis`, and returns the length that is left. */
export function orthogonalise(target: Float64Array, basis: readonly Float64Array[]): number {
  let length = norm(target);
  // A pass that removes much leaves rounding errors that are large beside the rest. A second removes those.
  for (let pass = 0; pass < 2; pass++) {
    let at = 0;
    for (; at + 4 <= basis.length; at += 4) removeFour(target, basis.slice(at, at + 4) as Four);
    for (const vector of basis.slice(at)) addTimes(target, -dot(target, vector), vector);
    const before = length;
    length = norm(target);
    if (length > 0.7 * before) break;
  }
  return length;
}
