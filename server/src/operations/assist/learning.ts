/** What a model settles is used only once something else agrees. */
import { isDeepStrictEqual } from 'node:util';
import type { ReviewContext } from '../../analysis/review/context';
import { compareText } from '../../analysis/words';
import { type DocLink, type Learned, type LearnedBook, topicOf } from '../../model/learned';
import type { Asker } from './asker';
import { isSeenInCoverage, standsIn } from './by-coverage';
import { challenged } from './claims';
import type { Cited } from './prompts';
import { documentHash } from './passages';

type Claim = Learned['claim'];

/** The rest wait for a second run, or for coverage. */
const MOST_CHALLENGES = 6;
const MOST_LAPSED = 100;

function stands(claim: Claim, context: ReviewContext): boolean {
  if (claim.about === 'doc') return documentHash(context, claim.section.path) === claim.section.hash;
  return standsIn(context.after, claim);
}

/** The oldest of those that have lapsed. The rest are kept, as a file may return to what it was. */
export function outlived(book: LearnedBook, context: ReviewContext): Claim[] {
  const lapsed = book.all().filter(({ claim }) => !stands(claim, context));
  return lapsed
    .sort((a, b) => compareText(b.run, a.run))
    .slice(MOST_LAPSED)
    .map(({ claim }) => claim);
}

export function confirmedLinks(book: LearnedBook, context: ReviewContext): DocLink[] {
  return book
    .all()
    .flatMap(({ claim, confirmedBy }) =>
      confirmedBy && claim.about === 'doc' && stands(claim, context) ? claim : [],
    );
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

/** What to store of this run's claims, and what to forget because coverage or the challenger refuted it. */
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
    if (claim.about === 'call' && isSeenInCoverage(claim, context.after)) {
      if (claim.verdict === 'wrong') refuted.push(claim);
      else learned.push({ claim, ...by, confirmedBy: 'coverage' });
    } else if (before && before.run !== by.run && isDeepStrictEqual(before.claim, claim)) {
      learned.push({ ...before, confirmedBy: before.confirmedBy ?? 'second-run' });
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
