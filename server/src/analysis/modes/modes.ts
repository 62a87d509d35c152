import type { Doubt } from '../../model/answer';
import { areTied, type Decomposition, type Mode, type ModesPlot, type ModesResult } from '../../model/modes';
import { UsageError } from '../../model/session';
import { doubtIf, type Outcome, pageDoubts, pageOf, type Paging, rounded } from '../outcome';
import { count, grouped, someOf } from '../words';
import { featuresOf } from './features';
import type { CoverageMatrix } from './matrix';

export const LISTS = {
  cover: 'covering test',
  order: 'test',
  identical: 'group',
  outliers: 'outlier',
  core: 'function',
} as const;

export interface ModesQuestion extends Paging {
  /** One mode, whose functions, tests and files are paged in place of the modes. */
  mode?: number;
  leading: number;
  show?: keyof typeof LISTS;
  plot?: boolean;
}

export const pageOfModes = ({ mode, offset, limit }: ModesQuestion): Paging =>
  mode === undefined ? { offset, limit } : { offset: mode - 1, limit: 1 };

function modeAt(at: number, matrix: CoverageMatrix, found: Decomposition, members: Paging): Mode {
  const { values, total } = found;
  const [value = 0, shape] = [values[at], found.shapes[at]];
  if (!shape) throw new Error(`Mode ${at + 1} was not worked out.`);
  const isTied = areTied(values[at - 1] ?? 2 * value, value) || areTied(value, values[at + 1] ?? 0);
  const { label, ...feature } = featuresOf(shape, matrix, members);
  return {
    number: at + 1,
    label,
    energy: Math.min(1, value / total),
    cumulative: Math.min(1, values.slice(0, at + 1).reduce((sum, each) => sum + each) / total),
    singularValue: Math.sqrt(value),
    ...(isTied && { tied: true }),
    ...feature,
  };
}

function plotOf(matrix: CoverageMatrix, found: Decomposition, { offset, limit }: Paging): ModesPlot {
  const shapes = found.shapes.slice(offset, offset + limit);
  return {
    energies: found.values.map((value) => value / found.total),
    tests: matrix.coverage.tests.map((_, row) => {
      const { id, symbol } = matrix.testRef(row);
      const place = symbol && {
        root: symbol.root,
        file: symbol.file,
        line: symbol.line,
        column: symbol.column,
      };
      return { id, ...(place && { place }), scores: shapes.map(({ scores }) => rounded(scores[row] ?? 0)) };
    }),
  };
}

function resultOf(matrix: CoverageMatrix, found: Decomposition, question: ModesQuestion): ModesResult {
  const { dimensionality, exact, runs } = found;
  const tests = matrix.coverage.tests.length;
  const leading = { offset: 0, limit: question.leading };
  const members = question.mode === undefined ? leading : question;
  const columns = [...runs.keys()].filter((column) => runs[column]);
  columns.sort((a, b) => (runs[b] ?? 0) - (runs[a] ?? 0));
  return {
    dimensionality,
    exact,
    matrix: {
      tests,
      functions: columns.length,
      helpers: columns.filter((column) => matrix.isHelper(column)).length,
      totalEnergy: found.total,
    },
    modes: pageOf([...found.values.keys()], pageOfModes(question), (at) =>
      modeAt(at, matrix, found, members),
    ),
    cover: pageOf(found.cover, question, (row) => matrix.testId(row)),
    order: pageOf(found.order, question, ({ test, adds }) => ({ ...matrix.testRef(test), adds })),
    identical: pageOf(found.identical, question, (rows) => ({
      functions: matrix.functionsRunBy(rows[0] ?? 0),
      tests: pageOf(rows, { offset: 0, limit: Math.max(question.leading, question.limit) }, (row) =>
        matrix.testRef(row),
      ),
    })),
    outliers: pageOf(found.outliers, question, ({ test, rarity, alone }) => ({
      ...matrix.testRef(test),
      rarity: rounded(rarity),
      functions: matrix.functionsRunBy(test),
      alone,
    })),
    core: pageOf(columns, question, (column) => ({
      ...matrix.functionRef(column),
      tests: runs[column] ?? 0,
      share: rounded((runs[column] ?? 0) / tests),
    })),
    ...(question.plot && { plot: plotOf(matrix, found, pageOfModes(question)) }),
  };
}

function spectrumDoubts({ exact, complete, values, total }: Decomposition, result: ModesResult): Doubt[] {
  const held = `${(100 * values.reduce((sum, value) => sum + value / total, 0)).toFixed(1)}%`;
  const tied = result.modes.items.filter((mode) => mode.tied).map(({ number }) => number);
  return [
    ...doubtIf(
      total === 0,
      'no-variation',
      result.matrix.tests < 2
        ? 'Modes are differences between tests, so they need at least two.'
        : 'Every test runs the same functions, so there are no modes.',
    ),
    ...doubtIf(
      !complete,
      exact ? 'leading-modes' : 'lower-bound',
      `The matrix is too large to take apart whole. The first ${count(values.length, 'mode')} were found, and hold ${held} of the energy` +
        (exact
          ? '; the dimensionality is exact.'
          : `; the dimensionality is at least ${grouped(result.dimensionality)}, and may be much more.`),
    ),
    ...doubtIf(
      tied.length > 0,
      'tied-modes',
      `Modes of equal energy can be mixed in many ways, so other tools may give other functions and tests for ${someOf(tied, 6)}.`,
    ),
  ];
}

/** Of the list that was asked for. Each of the others says itself whether it is cut. */
function listDoubts(result: ModesResult, { mode, show }: ModesQuestion): Doubt[] {
  if (show) return pageDoubts(result[show], LISTS[show]);
  if (mode === undefined) return pageDoubts(result.modes, 'mode');
  return result.modes.items
    .flatMap((it) => (it.opposite ? [it, it.opposite] : it))
    .flatMap(({ symbols, tests }) => [...pageDoubts(symbols, 'function'), ...pageDoubts(tests, 'test')]);
}

export function modes(
  matrix: CoverageMatrix,
  found: Decomposition,
  question: ModesQuestion,
): Outcome<ModesResult> {
  if ((question.mode ?? 0) > found.values.length)
    throw new UsageError(`There is no mode ${question.mode ?? 0}: the last is ${found.values.length}.`);
  const result = resultOf(matrix, found, question);
  const { coverage } = matrix;
  const all = [...coverage.tests, ...coverage.functions];
  return {
    status: 'ok',
    result,
    confidence: rounded(1 - all.filter(({ stale }) => stale).length / Math.max(1, all.length)),
    doubts: [...spectrumDoubts(found, result), ...listDoubts(result, question), ...coverage.doubts()],
  };
}
