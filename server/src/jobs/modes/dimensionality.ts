import { type Dimensionality, HELD_SHARE } from '../../model/modes';

/** Above the rounding errors of a sum of eigenvalues, so that a sum of exactly 90% counts as enough. */
const SLACK = 1e-11;

/** What is known of all the eigenvalues without finding any. */
export interface Totals {
  sum: number;
  sumOfSquares?: number;
  /** No more than this many are above zero. */
  most: number;
}

/** From the largest eigenvalues, in order. When they hold too little, it is bounded by what the others can hold. */
export function dimensionalityFrom(leading: readonly number[], totals: Totals): Dimensionality {
  let missing = (HELD_SHARE - SLACK) * totals.sum;
  let [rest, squares] = [totals.sum, (totals.sumOfSquares ?? Infinity) * (1 + SLACK)];
  for (const [taken, value] of leading.entries()) {
    if (missing <= 0) return { dimensionality: taken, exact: true };
    missing -= value;
    rest -= value;
    squares -= value ** 2;
  }
  if (missing <= 0) return { dimensionality: leading.length, exact: true };
  // No other is above the last; `n` of them sum to at most √(n × squares); the largest are at least average.
  const fewest = Math.ceil(Math.max(missing / (leading.at(-1) ?? rest), missing ** 2 / squares));
  const most = Math.ceil((missing / rest) * (totals.most - leading.length));
  return { dimensionality: leading.length + Math.min(fewest, most), exact: fewest >= most };
}
