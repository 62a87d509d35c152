import type { Decomposition } from '../../model/modes';
import { centred } from './centred';
import type { Lines } from './lines';
import { shapesOf } from './shapes';
import { LIMITS, spectrumOf } from './spectrum';
import { suiteFacts } from './suite';

export interface Request {
  rows: Lines;
  /** For how many modes the tests and functions are wanted. */
  shapes: number;
  /** By row. */
  seconds: readonly (number | undefined)[];
  /** The columns that are written inside a test. They are no reason to run it. */
  partsOfTests?: readonly number[];
}

export function decompose(
  { rows, shapes, seconds, partsOfTests }: Request,
  report: (share: number) => void,
): Decomposition {
  const matrix = centred(rows);
  const spectrum = spectrumOf(matrix, { ...LIMITS, report });
  const { dimensionality, exact, values, complete } = spectrum;
  return {
    dimensionality,
    exact,
    values,
    complete,
    total: matrix.energy,
    shapes: shapesOf(matrix, spectrum, shapes),
    ...suiteFacts(rows, matrix.rows.classOf, seconds, new Set(partsOfTests)),
  };
}
