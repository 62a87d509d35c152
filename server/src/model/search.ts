/** The public shapes of `search`. */
import type { Page, SymbolRef } from './answer';

export type SearchMode = 'words' | 'semantic' | 'hybrid';

export interface SearchHit extends SymbolRef {
  /** From 0 to 1. It orders the hits of one answer, and is no probability. */
  score: number;
  /** The first sentence of its documentation. */
  summary?: string;
  /** When it is listed only for a certain link with a better hit: that hit's id. */
  via?: string;
  /** Its saved lines from `range.startLine` on, and how many more there are than the budget had room for. */
  source?: { text: string; omittedLines: number };
}

export interface SearchResult {
  mode: SearchMode;
  /** Unless the mode is `words`: how many summaries the model has read so far. */
  embedded?: { done: number; total: number };
  symbols: Page<SearchHit>;
}
