/** Files that change often and that much runs through. */
import type { Doubt, Scope } from '../../model/answer';
import { DEFAULT_MIN_CONFIDENCE } from '../../model/confidence';
import type { Coverage } from '../../model/coverage';
import type { RiskResult, RiskyFile } from '../../model/coverage-results';
import type { History } from '../../model/history';
import type { GraphSymbol, Guess, Snapshot, SourceFile } from '../../model/snapshot';
import { doubtIf, type Outcome, pageDoubts, pageOf, type Paging, rounded } from '../outcome';
import { fileRef, isInScope } from '../refs';
import { compareText, count } from '../words';

/** By the root's path. A doubt says why a root has none. */
export type Histories = ReadonlyMap<string, History | Doubt>;

interface RiskQuery extends Paging {
  scope: Scope;
  minConfidence?: number;
}

type Use = Pick<RiskyFile, 'basis' | 'use' | 'tests' | 'untested'>;

/** By workspace path. Each caller of each symbol counts once, a guessed one by its confidence. */
function staticUse({ graph }: Snapshot, { scope, minConfidence = DEFAULT_MIN_CONFIDENCE }: RiskQuery) {
  const callers = new Map<GraphSymbol, Map<GraphSymbol, number>>();
  const add = (from: GraphSymbol, { to, confidence }: Pick<Guess, 'to' | 'confidence'>): void => {
    if (from.path === to.path || (scope === 'production' && graph.inTest(from))) return;
    const known = callers.get(to) ?? new Map<GraphSymbol, number>();
    callers.set(to, known.set(from, Math.max(confidence, known.get(from) ?? 0)));
  };
  graph.walkCertain((from, to, isCall) => {
    if (isCall) add(from, { to, confidence: 1 });
  });
  graph.walkUncertain(minConfidence, (from, guesses) => {
    for (const guess of guesses) if (guess.isCall && guess.confidence >= minConfidence) add(from, guess);
  });
  const use = new Map<string, number>();
  for (const [{ path }, known] of callers)
    for (const confidence of known.values()) use.set(path, (use.get(path) ?? 0) + confidence);
  return use;
}

/** Undefined when the capture says nothing of the file. */
function observedUse(snapshot: Snapshot, coverage: Coverage, path: string, scope: Scope): Use | undefined {
  const tests = new Set<object>();
  let [use, untested, isMeasured] = [0, 0, false];
  for (const symbol of snapshot.graph.symbolsIn(path)) {
    if (!isInScope(snapshot, symbol, scope) || symbol.kind === 'test') continue;
    const [state, rows] = [coverage.stateOf(symbol), coverage.testsOf(symbol)];
    isMeasured ||= rows.length > 0 || state === 'executed' || state === 'not-executed';
    if (state === 'not-executed' && !snapshot.outlineOf(symbol).isBodyless) untested++;
    use += rows.length;
    for (const row of rows) tests.add(row);
  }
  return isMeasured ? { basis: 'coverage', use, tests: tests.size, untested } : undefined;
}

const highest = (values: Iterable<number>): number => [...values].reduce((a, b) => Math.max(a, b), 0) || 1;

export function risk(snapshot: Snapshot, histories: Histories, query: RiskQuery): Outcome<RiskResult> {
  const { coverage } = snapshot;
  const doubts = [...histories.values()].flatMap((it) => ('code' in it ? it : it.doubts));
  const commitsOf = ({ root, relativePath }: SourceFile): number => {
    const history = histories.get(root.path);
    return history && 'changes' in history ? (history.changes.get(relativePath)?.length ?? 0) : 0;
  };
  if (![...histories.values()].some((it) => 'commits' in it && it.commits.length > 0)) {
    const none = {
      code: 'no-history',
      message: 'Risk needs the history of git, and there is no commit yet.',
    };
    return { status: 'unavailable', confidence: 0, doubts: doubts.length > 0 ? doubts : [none] };
  }

  const linked = staticUse(snapshot, query);
  const files = [...snapshot.files.values()]
    .filter(
      (file) => commitsOf(file) > 0 && !file.role.generated && (query.scope === 'all' || !file.role.test),
    )
    .map((file) => {
      const observed = coverage && observedUse(snapshot, coverage, file.path, query.scope);
      const use: Use = observed ?? { basis: 'static', use: rounded(linked.get(file.path) ?? 0) };
      return { path: file.path, commits: commitsOf(file), ...use };
    });
  const most = {
    commits: highest(files.map(({ commits }) => commits)),
    coverage: highest(files.map(({ basis, use }) => (basis === 'coverage' ? use : 0))),
    static: highest(linked.values()),
  };
  const ranked = files
    .filter(({ use, untested }) => use > 0 || untested)
    .map((file) => ({
      ...file,
      score: Math.sqrt((file.commits / most.commits) * (file.use / most[file.basis])),
    }))
    .sort((a, b) => b.score - a.score || b.commits - a.commits || compareText(a.path, b.path));

  const guessed = ranked.filter(({ basis }) => basis === 'static').length;
  const basis =
    !coverage || (guessed > 0 && guessed === ranked.length) ? 'static' : guessed > 0 ? 'mixed' : 'coverage';
  const page = pageOf(ranked, query, ({ path, score, ...rest }) => ({
    ...fileRef(snapshot, path),
    score: rounded(score),
    ...rest,
  }));
  const fallback = coverage
    ? `The coverage says nothing of ${count(guessed, 'file')}, whose use is counted in the static graph.`
    : 'There is no coverage, so use is counted in the static graph. `callscope coverage capture` records what really runs.';
  return {
    status: 'ok',
    result: { basis, files: page },
    confidence: 1,
    doubts: [
      ...pageDoubts(page, 'file'),
      ...doubtIf(basis !== 'coverage', 'static-risk', fallback),
      ...doubts,
      ...(coverage?.doubts() ?? []),
    ],
  };
}
