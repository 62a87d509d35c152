/**
 * The largest eigenvalues of a matrix that is too large to write out. One run of Lanczos's method sees a repeated
 * eigenvalue once. So what a run finds is set aside, and the next starts afresh in what is left: its largest
 * eigenvalue shows that nothing above it was missed.
 */
import { dimensionalityFrom, type Totals } from './dimensionality';
import { eigenvaluesOf, eigenvectorsOf, type Tridiagonal } from './tridiagonal';
import { addTimes, dot, normalised, orthogonalise, randomVector, scale } from './vectors';

interface Eigenpair {
  value: number;
  vector: Float64Array;
}

interface Problem {
  size: number;
  totals: Totals;
  times(vector: Float64Array, product: Float64Array): void;
  /** Of `times`, in multiplications. */
  cost: number;
}

interface Budget {
  /** How many eigenvalues to find, even when the dimensionality needs fewer or is out of reach. */
  wanted: number;
  /** The most vectors to hold at once. */
  vectors: number;
  multiplications: number;
  /** Told the share of those that is spent. */
  report: (share: number) => void;
}

/** An eigenvalue is off by at most its residual, and as a rule by about the square of that. */
const RESIDUAL = 1e-7;
/** Of the total: less is rounding error. */
const NOTHING = 1e-13;
const SAME = 1e-9;

const descending = (a: number, b: number) => b - a;

/** Overwrites the first vectors of `basis` with these combinations of all of them, a stretch at a time. */
function combine(basis: readonly Float64Array[], combinations: readonly Float64Array[]): void {
  const STRETCH = 32;
  const size = basis[0]?.length ?? 0;
  const across = Array.from({ length: STRETCH }, () => new Float64Array(basis.length));
  for (let from = 0; from < size; from += STRETCH) {
    const stretch = across.slice(0, size - from);
    basis.forEach((vector, at) => stretch.forEach((line, step) => (line[at] = vector[from + step] ?? 0)));
    for (const [at, combination] of combinations.entries())
      basis[at]?.set(
        stretch.map((line) => dot(line, combination)),
        from,
      );
  }
}

class Search {
  private readonly found: Eigenpair[] = [];
  /** Nothing that is not found yet is above this. */
  private ceiling = Infinity;
  private spent = 0;
  private readonly spare: Float64Array[] = [];

  constructor(
    private readonly problem: Problem,
    private readonly budget: Budget,
  ) {}

  all(): Eigenpair[] {
    for (let seed = 0; this.ceiling > 0; seed++) {
      if (this.isEnough(this.leading().map(({ value }) => value)) || !this.run(seed)) break;
    }
    return this.leading();
  }

  private leading(): Eigenpair[] {
    return this.found
      .filter(({ value }) => value >= this.ceiling * (1 - SAME))
      .sort((a, b) => b.value - a.value);
  }

  private isEnough(leading: readonly number[]): boolean {
    if (leading.length < this.budget.wanted) return false;
    const { dimensionality, exact } = dimensionalityFrom(leading, this.problem.totals);
    return exact || dimensionality > this.budget.vectors * 0.75;
  }

  /** Whether these, with what was found before, would do if none of them is repeated. */
  private wouldDo(values: readonly number[]): boolean {
    const floor = (values.at(-1) ?? Infinity) * (1 - SAME);
    const before = this.found.map(({ value }) => value).filter((value) => value >= floor);
    return values.length > 0 && this.isEnough([...before, ...values].sort(descending));
  }

  /** False when it found nothing. */
  private run(seed: number): boolean {
    const { problem, found } = this;
    const nothing = NOTHING * problem.totals.sum;
    const held = found.map(({ vector }) => vector);
    const [diagonal, beside]: [number[], number[]] = [[], []];
    const next = randomVector(problem.size, seed);
    if (orthogonalise(next, held) < 1e-8) this.ceiling = 0;
    if (this.ceiling === 0 || this.isSpent(held.length)) return false;
    normalised(next);

    for (let checkAt = 4; ;) {
      const vector = this.spare.pop() ?? new Float64Array(problem.size);
      vector.set(next);
      problem.times(vector, next);
      addTimes(next, -(beside.at(-1) ?? 0), held.at(-1) ?? vector);
      const along = dot(next, vector);
      addTimes(next, -along, vector);
      held.push(vector);
      const left = orthogonalise(next, held);
      diagonal.push(along);
      this.spent += problem.cost + 2 * held.length * problem.size;
      this.budget.report(Math.min(1, this.spent / this.budget.multiplications));

      const mustEnd = left <= nothing || this.isSpent(held.length);
      if (mustEnd || diagonal.length >= checkAt) {
        checkAt = diagonal.length + Math.max(4, diagonal.length / 16);
        const small = { diagonal: Float64Array.from(diagonal), beside: Float64Array.from([...beside, 0]) };
        const ritz = eigenvaluesOf(small);
        const unsettled = ritz.findIndex(
          ({ value, last }) => Math.abs(left * last) > RESIDUAL * value + nothing,
        );
        const settled = ritz.slice(0, unsettled < 0 ? ritz.length : unsettled).map(({ value }) => value);
        const values = settled.filter((value) => value > 10 * nothing);
        if (mustEnd || values.length < settled.length || this.wouldDo(values)) {
          if (settled.length > 0) this.ceiling = values[0] ?? 0;
          this.keep(small, values, held.slice(found.length));
          return values.length > 0;
        }
      }
      beside.push(left);
      scale(next, 1 / left);
    }
  }

  private isSpent(vectors: number): boolean {
    return vectors >= this.budget.vectors || this.spent > this.budget.multiplications;
  }

  private keep(small: Tridiagonal, values: readonly number[], basis: Float64Array[]): void {
    combine(basis, eigenvectorsOf(small, values));
    for (const [at, vector] of basis.entries()) {
      const value = values[at];
      if (value === undefined) this.spare.push(vector);
      else this.found.push({ value, vector });
    }
  }
}

/** The largest first, with none missing between them. */
export const leadingEigenpairs = (problem: Problem, budget: Budget): Eigenpair[] =>
  new Search(problem, budget).all();
