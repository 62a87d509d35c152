import type { Affected, ImpactResult } from '../model/results';
import type { Dependent, GraphSymbol, Snapshot } from '../model/snapshot';
import { entryPointDoubts } from './links';
import { doubtIf, type Filter, meanConfidence, type Outcome } from './outcome';
import { pageDoubts, pageOf, type Paging, rounded } from './outcome';
import { siteOf, symbolRef } from './refs';
import { observedTest, rowsRunning } from './selection/observed';
import { partsOf } from './selection/touched';
import { count } from './words';

export interface Reach extends Filter {
  /** Without it, any distance. */
  depth?: number;
}

export function dependents(snapshot: Snapshot, subject: GraphSymbol, reach: Reach): Dependent[] {
  const { minConfidence, depth = Infinity, scope } = reach;
  return snapshot.graph.dependentsOf(subject, { minConfidence, depth, production: scope === 'production' });
}

export function howAffected(snapshot: Snapshot, dependent: Dependent): Omit<Affected, 'symbol'> {
  const edge = snapshot.graph.edgeOf(dependent);
  const { depth, certain, confidence, via } = dependent;
  const site = siteOf(snapshot, edge);
  return { depth, certain, confidence: rounded(confidence), via: via.id, site, why: edge.why };
}

export function impact(
  snapshot: Snapshot,
  subject: GraphSymbol,
  query: Reach & Paging,
): Outcome<ImpactResult> {
  const { minConfidence, depth, scope } = query;
  const found = dependents(snapshot, subject, query);
  const addedBy = (wider: Partial<Reach>) =>
    dependents(snapshot, subject, { ...query, ...wider }).length - found.length;
  const leftOut = minConfidence > 0 ? addedBy({ minConfidence: 0 }) : 0;
  const further = depth === undefined ? 0 : addedBy({ depth: undefined });

  const isTest = (dependent: Dependent) => dependent.symbol.kind === 'test';
  const affected = pageOf(
    found.filter((dependent) => !isTest(dependent)),
    query,
    (dependent) => ({ symbol: symbolRef(snapshot, dependent.symbol), ...howAffected(snapshot, dependent) }),
  );
  const coverage = scope === 'all' ? snapshot.coverage : undefined;
  const rows = coverage ? rowsRunning(snapshot, partsOf(snapshot, subject)) : [];
  const observed = coverage && pageOf(rows, query, (row) => observedTest(snapshot, row));
  const seen = new Set(rows.map(({ symbol }) => symbol?.id));
  const tests = pageOf(found.filter(isTest), query, (test) => ({
    ...symbolRef(snapshot, test.symbol),
    ...howAffected(snapshot, test),
    ...(coverage && { observed: seen.has(test.symbol.id) }),
  }));

  const guessed = found.filter((dependent) => !dependent.certain);
  const guessedTests = guessed.filter(isTest).length;
  const uncertain = { affected: guessed.length - guessedTests, tests: guessedTests };

  const weak = `Left out ${count(leftOut, 'symbol')} that only guesses below confidence ${minConfidence} lead to`;
  const deep = `Left out ${count(further, 'symbol')} beyond depth ${depth}; a higher --depth shows more.`;
  const shown = found.slice(0, query.offset + query.limit);
  return {
    status: 'ok',
    result: {
      symbol: symbolRef(snapshot, subject),
      affected,
      tests,
      ...(observed && { observed }),
      uncertain,
      leftOut,
    },
    confidence: meanConfidence(found),
    doubts: [
      ...pageDoubts(affected, 'affected symbol'),
      ...pageDoubts(tests, 'test'),
      ...(observed ? [...pageDoubts(observed, 'observed test'), ...coverage.doubts()] : []),
      ...doubtIf(leftOut > 0, 'below-min-confidence', `${weak}; --min-confidence 0 follows them.`),
      ...doubtIf(further > 0, 'depth-limit', deep),
      ...doubtIf(
        scope === 'production',
        'tests-out-of-scope',
        'Tests were not followed; --scope all lists them.',
      ),
      ...(subject.kind === 'module' ? [] : entryPointDoubts(snapshot, subject)),
    ],
    restsOn: [
      ...snapshot.graph.edgesTo(subject),
      ...shown.filter((dependent) => !dependent.certain).map((dependent) => snapshot.graph.edgeOf(dependent)),
    ].filter((edge) => !edge.certain),
  };
}
