/** What a model settles is used only once something else agrees. */
import { isDeepStrictEqual } from 'node:util';
import type { ReviewContext } from '../../analysis/review/context';
import type { Lesson } from '../../model/feedback';
import { type DocLink, type Learned, type LearnedBook, topicOf } from '../../model/learned';
import type { Snapshot } from '../../model/snapshot';
import type { Asker } from './asker';
import { challenged } from './claims';
import type { Cited } from './prompts';
import { documentHash } from './passages';

type Claim = Learned['claim'];

/** The rest wait for a second run, or for coverage. */
const MOST_CHALLENGES = 6;

function stands(claim: Claim, context: ReviewContext): boolean {
  if (claim.about === 'doc') return documentHash(context, claim.section.path) === claim.section.hash;
  return [claim.site, claim.target].every(({ path, hash }) => context.after.files.get(path)?.hash === hash);
}

export function confirmedLinks(book: LearnedBook, context: ReviewContext): DocLink[] {
  return book
    .all()
    .flatMap(({ claim, confirmedBy }) =>
      confirmedBy && claim.about === 'doc' && stands(claim, context) ? claim : [],
    );
}

/** Some test ran the caller and the target, and nothing else that is known to call the target. */
function isSeenInCoverage({ verdict, site, target }: Lesson, { coverage, graph }: Snapshot): boolean {
  const symbol = graph.symbolById(target.id);
  if (verdict !== 'right' || !coverage || !symbol || coverage.stateOf(symbol) !== 'executed') return false;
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

function stated(claim: Claim, { after, texts }: ReviewContext): { message: string; citations: Cited[] } {
  const id = claim.about === 'call' ? claim.target.id : claim.symbol;
  const symbol = after.graph.symbolById(id);
  const places = [claim.about === 'call' ? claim.site : claim.section, ...(symbol ? [symbol] : [])];
  const isRight = claim.verdict === 'right';
  return {
    message:
      claim.about === 'call'
        ? `The call at column ${claim.site.column} of the first citation ${isRight ? 'can reach' : 'never reaches'} ${id}.`
        : `The section that starts at the first citation ${isRight ? 'describes' : 'does not describe'} ${id}.`,
    citations: places.map(({ path, line }) => ({
      file: path,
      line,
      text: texts.after.at(path, line).trim(),
    })),
  };
}

/** What to store of this run's claims, and what to forget because the challenger refuted it. */
export async function weighed(
  claims: readonly Claim[],
  by: Pick<Learned, 'model' | 'run'>,
  { book, context, asker }: { book: LearnedBook; context: ReviewContext; asker: Asker },
): Promise<{ learned: Learned[]; refuted: Claim[] }> {
  const earlier = new Map(book.all().map((it) => [topicOf(it.claim), it]));
  const [learned, refuted]: [Learned[], Claim[]] = [[], []];
  let challenges = 0;
  for (const claim of claims) {
    const before = earlier.get(topicOf(claim));
    if (before && before.run !== by.run && isDeepStrictEqual(before.claim, claim)) {
      learned.push({ ...before, confirmedBy: before.confirmedBy ?? 'second-run' });
    } else if (claim.about === 'call' && isSeenInCoverage(claim, context.after)) {
      learned.push({ claim, ...by, confirmedBy: 'coverage' });
    } else {
      const verdict =
        challenges++ < MOST_CHALLENGES
          ? await challenged({ ...stated(claim, context), edits: [] }, asker)
          : 'unsure';
      if (verdict === 'refuted') refuted.push(claim);
      else learned.push({ claim, ...by, ...(verdict === 'upheld' && { confirmedBy: 'challenger' }) });
    }
  }
  return { learned, refuted };
}
