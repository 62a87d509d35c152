/** What coverage says of a model's guesses about calls. */
import type { Lesson } from '../../model/feedback';
import type { Session } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';

export const standsIn = ({ files }: Snapshot, { site, target }: Lesson): boolean =>
  [site, target].every(({ path, hash }) => files.get(path)?.hash === hash);

/** Some test ran the caller and the target, and nothing else that is known to call the target. */
export function isSeenInCoverage({ site, target }: Lesson, { coverage, graph }: Snapshot): boolean {
  const symbol = graph.symbolById(target.id);
  if (!coverage || !symbol || coverage.stateOf(symbol) !== 'executed') return false;
  const edges = graph.edgesTo(symbol);
  const own = edges.find(
    (it) => it.from.path === site.path && it.line === site.line && it.column === site.column,
  );
  if (!own || coverage.stateOf(own.from) !== 'executed') return false;
  const rivals = edges.filter((it) => it !== own);
  const explained = new Set(rivals.flatMap(({ from }) => coverage.testsOf(from)).map(({ id }) => id));
  const runCaller = new Set(coverage.testsOf(own.from).map(({ id }) => id));
  return coverage.testsOf(symbol).some((test) => {
    const callsItself = rivals.some(({ from }) => from.id === test.symbol?.id || from.path === test.path);
    return runCaller.has(test.id) && !explained.has(test.id) && !callsItself;
  });
}

/** Confirms the stored guesses that the coverage bears out, and forgets those that it contradicts. */
export async function weighByCoverage(session: Session): Promise<void> {
  const book = session.feedback.learned;
  if (book.all().length === 0) return;
  const snapshot = (await session.refresh()).withLessons([]);
  const seen = book
    .all()
    .filter(
      ({ claim }) => claim.about === 'call' && standsIn(snapshot, claim) && isSeenInCoverage(claim, snapshot),
    );
  book.forget(seen.flatMap(({ claim }) => (claim.verdict === 'wrong' ? claim : [])));
  book.record(
    seen.flatMap((it) =>
      it.claim.verdict === 'right' && !it.confirmedBy ? { ...it, confirmedBy: 'coverage' } : [],
    ),
  );
}
