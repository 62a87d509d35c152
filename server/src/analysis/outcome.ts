import type { Answer, Doubt, Page, Scope } from '../model/answer';
import type { Edge } from '../model/snapshot';
import { count, grouped } from './words';

/** What an analysis found, before the doubts about the workspace as a whole are added. */
export interface Outcome<T> extends Omit<Answer<T>, 'scope' | 'index'> {
  /** The uncertain edges that the result rests on or left out; `all` when any call could change it. */
  restsOn?: readonly Edge[] | 'all';
}

export interface Paging {
  limit: number;
  offset: number;
}

export interface Filter {
  scope: Scope;
  minConfidence: number;
}

/** Only the items on the page are presented, so a long list costs little. */
export function pageOf<T, Shown>(
  all: readonly T[],
  paging: Paging,
  present: (item: T) => Shown,
): Page<Shown> {
  const { offset, limit } = paging;
  const items = all.slice(offset, offset + limit).map(present);
  return { total: all.length, offset, shown: items.length, truncated: items.length < all.length, items };
}

export function doubtIf(holds: boolean, code: string, message: string): Doubt[] {
  return holds ? [{ code, message }] : [];
}

export function pageDoubts(page: Page<unknown>, noun: string, plural?: string): Doubt[] {
  const next = page.offset + page.shown;
  const rest = next < page.total ? `--offset ${next} or a higher --limit` : '--offset 0';
  const shown = `Showing ${grouped(page.shown)} of ${count(page.total, noun, plural)}`;
  return doubtIf(page.truncated, 'truncated', `${shown}; ${rest} shows more.`);
}

export function rounded(share: number): number {
  return Math.round(share * 1000) / 1000;
}

/** The expected share of the items that is right. An empty list claims nothing wrong. */
export function meanConfidence(items: readonly { confidence: number }[]): number {
  if (items.length === 0) return 1;
  return rounded(items.reduce((sum, item) => sum + item.confidence, 0) / items.length);
}

export function cannotTell(code: string, message: string): Outcome<never> {
  return { status: 'unavailable', confidence: 0, doubts: [{ code, message }] };
}
