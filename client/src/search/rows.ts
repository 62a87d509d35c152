/** What the search's quick pick shows of an answer, as plain data. */
import type { Answer, SearchHit, SearchResult } from '../../../server/src/model/protocol';
import { fullPlace, inert, pathOf } from '../text';

export interface SearchRow {
  label: string;
  description?: string;
  detail?: string;
  hit?: SearchHit;
  action?: 'download' | 'choose';
}

const OFFERS: SearchRow[] = [
  {
    label: '$(cloud-download) Search by meaning too...',
    description: 'Downloads a small model once, if you agree',
    action: 'download',
  },
  { label: '$(folder-opened) Use a model from a folder...', action: 'choose' },
];

/** These are told in the quick pick's own terms, or do not concern a search. */
const TOLD_OTHERWISE = ['no-model', 'embedding', 'truncated', 'untrusted'];

export const noteRow = (message: string): SearchRow => ({ label: '', description: inert(message) });

export const lacksModel = ({ doubts }: Answer<unknown>): boolean =>
  doubts.some(({ code }) => code === 'no-model' || code === 'unusable-model');

export const isEmbedding = ({ result }: Answer<SearchResult>): boolean =>
  result?.embedded !== undefined && result.embedded.done < result.embedded.total;

function hitRow(hit: SearchHit): SearchRow {
  const isFile = hit.kind === 'module';
  const detail = hit.via ? `Linked with ${hit.via.slice(hit.via.indexOf('#') + 1)}` : hit.summary;
  return {
    label: inert(isFile ? pathOf(hit) : hit.qualifiedName),
    description: isFile ? 'file' : inert(fullPlace(hit)),
    detail: detail && inert(detail),
    hit,
  };
}

export function titleOf(answer: Answer<SearchResult>): string {
  if (!answer.result) return 'Search Code';
  const { mode, embedded } = answer.result;
  const share =
    embedded && isEmbedding(answer)
      ? `, ${Math.floor((100 * embedded.done) / embedded.total)}% prepared`
      : '';
  return `Search Code (${mode}${share})`;
}

/** With no text typed yet, only the offers of a model, and why there is none. */
export function rowsOf(answer: Answer<SearchResult>, text: string): SearchRow[] {
  const offers = lacksModel(answer) ? OFFERS : [];
  const page = text ? answer.result?.symbols : undefined;
  const doubts = answer.doubts.filter(({ code }) =>
    page || !answer.result ? !TOLD_OTHERWISE.includes(code) : code === 'unusable-model',
  );
  const notes = [
    ...(page?.total === 0 ? ['Nothing matches.'] : []),
    ...(page?.truncated ? [`Showing the best ${page.shown} of ${page.total.toLocaleString('en')}.`] : []),
    ...doubts.map(({ message }) => message),
  ];
  return [...(page?.items.map(hitRow) ?? []), ...offers, ...notes.map(noteRow)];
}
