import { count, shortened } from '../../analysis/words';
import type { SearchHit, SearchResult } from '../../model/search';
import { faint, type Line, row, strong, type View } from '../text/view';

function sourceLines({ source, range }: SearchHit): Line[] {
  if (!source) return [];
  const { text, omittedLines } = source;
  const lines = text === '' ? [] : text.split('\n').map((line) => line.replaceAll('\t', '  '));
  const rest = `… ${count(omittedLines, 'more line')}, to line ${range.endLine}`;
  return [...lines, ...(omittedLines > 0 ? [faint(rest)] : []), ''];
}

export function searchText({ mode, symbols }: SearchResult, view: View, { text }: { text: string }): Line[] {
  const asked = `"${shortened(text, 100)}" (mode: ${mode})`;
  if (symbols.total === 0) return [`Nothing matches ${asked}.`];
  const rows = symbols.items.flatMap((hit) => {
    const title =
      hit.kind === 'module'
        ? [view.path(hit), faint('file')]
        : [view.name(hit), faint(hit.kind), view.place(hit)];
    const note = hit.via ? `linked with ${view.nameOfId(hit.via)}` : shortened(hit.summary ?? '', 80);
    return [row(1, faint(hit.score.toFixed(2)), ...title, faint(note)), ...sourceLines(hit)];
  });
  return [
    strong(`${count(symbols.total, 'hit')} for ${asked}`),
    '',
    ...(rows.at(-1) === '' ? rows.slice(0, -1) : rows),
  ];
}
