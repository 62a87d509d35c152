/** A page of hits, and what may be wrong with it. */
import { doubtIf, type Outcome, pageDoubts, pageOf, type Paging, rounded } from '../../analysis/outcome';
import { fileOf, symbolRef, workspacePath } from '../../analysis/refs';
import { withSources } from '../../analysis/search/excerpts';
import type { Match } from '../../analysis/search/matches';
import { count, grouped, someOf } from '../../analysis/words';
import { linesOf } from '../../common/text';
import type { Doubt } from '../../model/answer';
import type { SearchHit, SearchMode, SearchResult } from '../../model/search';
import type { Snapshot } from '../../model/snapshot';
import { readSaved } from '../saved-text';
import type { Found } from './gather';

export const DEFAULT_SOURCE_BUDGET = 7000;

/** How often the first five held the answer to a held-out question, and the score below which it seldom is. */
const MEASURED: Record<SearchMode, { confidence: number; weak: number }> = {
  words: { confidence: 0.47, weak: 0.15 },
  semantic: { confidence: 0.7, weak: 0.3 },
  hybrid: { confidence: 0.8, weak: 0.22 },
};

interface SourceWish {
  source?: boolean;
  budget?: number;
}

/** Undefined when no source is wanted. A budget alone asks for it. */
export function budgetOf({ source, budget }: SourceWish): number | undefined {
  return (source ?? budget !== undefined) ? (budget ?? DEFAULT_SOURCE_BUDGET) : undefined;
}

function hitOf(snapshot: Snapshot, { id, score, gist, via }: Match): SearchHit {
  const symbol = snapshot.graph.symbolById(id);
  if (!symbol) throw new Error(`Search found ${id}, which is not in its snapshot.`);
  return {
    ...symbolRef(snapshot, symbol),
    score: rounded(score),
    ...(gist && { summary: gist }),
    ...(via && { via }),
  };
}

function doubtsAbout({
  embedded: { done, total } = { done: 0, total: 0 },
  mode,
  unread,
  cacheTrouble,
  fallback,
}: Found): Doubt[] {
  return [
    ...(fallback ? [fallback] : []),
    ...doubtIf(
      done < total,
      'embedding',
      `The model has read ${grouped(done)} of ${count(total, 'summary', 'summaries')} so far, and the rest were ` +
        `${mode === 'hybrid' ? 'searched by words alone' : 'not searched'}. Ask again later for a fuller answer.`,
    ),
    ...doubtIf(
      unread.length > 0,
      'file-changed',
      `Only names were searched in what changed during the search: ${someOf(unread)}. Ask again.`,
    ),
    ...doubtIf(
      cacheTrouble !== undefined,
      'search-cache',
      `The cache of search cannot be written, so the next run starts over: ${cacheTrouble}.`,
    ),
  ];
}

export function searchOutcome(found: Found, query: Paging & SourceWish): Outcome<SearchResult> {
  const { snapshot, mode, embedded, matches } = found;
  const page = pageOf(matches, query, (match) => hitOf(snapshot, match));
  const budget = budgetOf(query);
  const unread = new Set(found.unread);
  const savedLines = (hit: SearchHit): string[] | undefined => {
    const file = fileOf(snapshot, workspacePath(snapshot, hit));
    const saved = readSaved(file.absolutePath);
    if (saved?.hash === file.hash) return linesOf(saved.text);
    unread.add(file.path);
    return undefined;
  };
  const items = budget === undefined ? page.items : withSources(page.items, budget, savedLines);
  const symbols = { ...page, items, shown: items.length, truncated: items.length < page.total };
  const isWeak = matches.length > 0 && found.strength < MEASURED[mode].weak;
  const shown = `${grouped(items.length)} of ${count(page.total, 'hit')}`;
  return {
    status: 'ok',
    result: { mode, ...(embedded && { embedded }), symbols },
    confidence: MEASURED[mode].confidence / (isWeak ? 2 : 1),
    doubts: [
      ...doubtsAbout({ ...found, unread: [...unread] }),
      ...doubtIf(
        isWeak,
        'weak-match',
        'Even the best hit is a weak match. The code may not exist, or other words may find it.',
      ),
      ...(items.length < page.shown
        ? [
            {
              code: 'truncated',
              message: `The budget has room for ${shown}; --offset ${page.offset + items.length} or a higher --budget shows more.`,
            },
          ]
        : pageDoubts(symbols, 'hit')),
    ],
  };
}
