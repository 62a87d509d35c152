/** A mode sets some code and its tests against other code and tests. Each end is read as a feature. */
import type { Feature, ModeShape } from '../../model/modes';
import { pageOf, type Paging, rounded } from '../outcome';
import { anyFileRef } from '../refs';
import { labelFrom, type Weighed } from './labels';
import type { CoverageMatrix } from './matrix';

/** A member weighs at least this share of the heaviest. */
const LEAST_WEIGHT = 0.5;
/** The far end is shown when its functions have this share of the squared loadings. */
const LEAST_OPPOSITE = 0.2;

/** With fewer, any word of a test's name would seem typical of them. */
const FEWEST_TESTS = 3;

type End = 1 | -1;

/** The heaviest first, and equal ones in their own order. */
function membersAt(end: End, weights: Float32Array): Weighed[] {
  const heaviest = weights.reduce((most, weight) => Math.max(most, end * weight), 0);
  const members: Weighed[] = [];
  for (let at = 0; at < weights.length && heaviest > 0; at++) {
    const weight = weights[at] ?? 0;
    if (end * weight >= (LEAST_WEIGHT - 1e-6) * heaviest) members.push({ at, weight });
  }
  return members.sort((a, b) => end * (b.weight - a.weight));
}

function filesOf(matrix: CoverageMatrix, functions: readonly Weighed[]): [string, number][] {
  const whole = functions.reduce((sum, { weight }) => sum + weight ** 2, 0);
  const shares = new Map<string, number>();
  for (const { at, weight } of functions) {
    const { path } = matrix.functionNamed(at);
    if (path !== undefined) shares.set(path, (shares.get(path) ?? 0) + weight ** 2 / whole);
  }
  return [...shares].sort((a, b) => b[1] - a[1]);
}

function featureAt(end: End, shape: ModeShape, matrix: CoverageMatrix, paging: Paging): Feature {
  const [functions, tests] = [membersAt(end, shape.loadings), membersAt(end, shape.scores)];
  const { vocabularies, snapshot } = matrix;
  const label = labelFrom(
    vocabularies.functions.distinctiveIn(functions),
    vocabularies.tests.distinctiveIn(tests.length < FEWEST_TESTS ? [] : tests),
  );
  return {
    label: label || matrix.functionNamed(functions[0]?.at ?? 0).name,
    symbols: pageOf(functions, paging, ({ at, weight }) => ({
      ...matrix.functionRef(at),
      loading: rounded(weight),
    })),
    tests: pageOf(tests, paging, ({ at, weight }) => ({ ...matrix.testRef(at), score: rounded(weight) })),
    files: pageOf(filesOf(matrix, functions), paging, ([path, share]) => ({
      ...anyFileRef(snapshot, path),
      share: rounded(share),
    })),
  };
}

export function featuresOf(
  shape: ModeShape,
  matrix: CoverageMatrix,
  paging: Paging,
): Feature & { opposite?: Feature } {
  const against = shape.loadings.reduce((sum, loading) => (loading < 0 ? sum + loading ** 2 : sum), 0);
  return {
    ...featureAt(1, shape, matrix, paging),
    ...(against >= LEAST_OPPOSITE && { opposite: featureAt(-1, shape, matrix, paging) }),
  };
}
