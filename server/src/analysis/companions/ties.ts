/** How the graph ties other files to some symbols of one file. */
import { DEFAULT_MIN_CONFIDENCE } from '../../model/confidence';
import type { Edge, GraphSymbol, Snapshot } from '../../model/snapshot';

/** Each is a number of distinct symbols. */
export interface Tie {
  /** Those of the other file that call the subject. */
  callers: number;
  /** Those that call or name it. */
  users: number;
  /** Those that the subject calls or names. */
  used: number;
  /** Its tests that reach the subject. */
  tests: number;
}

export const NO_TIE: Readonly<Tie> = { callers: 0, users: 0, used: 0, tests: 0 };

/** Further off, nearly every test reaches nearly everything. */
const TEST_DEPTH = 3;

const isBelieved = (edge: Edge): boolean => edge.confidence >= DEFAULT_MIN_CONFIDENCE;

/** By workspace path, without the symbols' own file. */
export function tiesOf({ graph }: Snapshot, symbols: readonly GraphSymbol[]): Map<string, Tie> {
  const ties = new Map<string, Tie>();
  const note = (kind: keyof Tie, others: readonly GraphSymbol[]): void => {
    for (const path of new Map(others.map((it) => [it.id, it.path])).values()) {
      if (path === symbols[0]?.path) continue;
      const tie = ties.get(path) ?? { ...NO_TIE };
      tie[kind]++;
      ties.set(path, tie);
    }
  };
  const uses = symbols.flatMap((it) => graph.edgesTo(it).filter(isBelieved));
  const limits = { minConfidence: DEFAULT_MIN_CONFIDENCE, depth: TEST_DEPTH, production: false };
  note(
    'callers',
    uses.flatMap(({ kind, from }) => (kind === 'call' ? from : [])),
  );
  note(
    'users',
    uses.map(({ from }) => from),
  );
  note(
    'used',
    symbols.flatMap((it) => graph.edgesFrom(it).filter(isBelieved)).map(({ to }) => to),
  );
  note(
    'tests',
    graph.dependentsOfAll(symbols, limits).flatMap(({ symbol }) => (symbol.kind === 'test' ? symbol : [])),
  );
  return ties;
}
