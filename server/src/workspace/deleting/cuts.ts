/** Turns the spans that must go into edits that leave tidy text. */
import type { Definition, Span, TextEdit } from '../../model/layout';

export type Cut = Span & Pick<Definition, 'block'>;

export const isWithin = (inner: Span, outer: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

/** Neighbours in a list or in a block become one span. */
function merged(spans: readonly Span[], text: string): Span[] {
  const result: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && (start <= last.end || /^\s*,?\s*$/.test(text.slice(last.end, start))))
      last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}

/** An item of a list takes one comma with it. */
function withComma(text: string, { start, end }: Span): Span {
  const after = /^[ \t]*,[ \t]*/.exec(text.slice(end, end + 80))?.[0];
  if (after) return { start, end: end + after.length };
  const before = text.slice(0, start).trimEnd();
  return before.endsWith(',') ? { start: before.length - 1, end } : { start, end };
}

/** A span with nothing but a comment beside it takes its lines, and the blank ones that it would leave in excess. */
function withLines(text: string, { start, end }: Span): Span {
  const lineStart = text.lastIndexOf('\n', start - 1) + 1;
  const rest = /^[ \t]*(?:(?:\/\/|#(?!\[))[^\n]*)?(?:\r?\n|$)((?:[ \t]*\r?\n)*)/.exec(text.slice(end));
  if (!rest || text.slice(lineStart, start).trim() !== '') return { start, end };
  const [whole, below = ''] = rest;
  const head = text.slice(0, lineStart);
  const above = head.slice(head.indexOf('\n', head.trimEnd().length) + 1);
  const next = text.slice(end + whole.length);
  const closes = next === '' || /^[ \t]*(?:[})\]]|end\b)/.test(next);
  const opens = /(?:^|[{(:])$/.test(head.trimEnd().slice(-1));
  // The larger gap stays, unless it would touch the start or the end of what is around it.
  const takesAbove = closes || below.length > above.length;
  const takesBelow = opens || !takesAbove;
  return {
    start: takesAbove ? lineStart - above.length : lineStart,
    end: end + whole.length - (takesBelow ? 0 : below.length),
  };
}

export function editsFor(text: string, all: readonly Cut[]): TextEdit[] {
  const cuts = all.filter((cut) => !all.some((it) => isWithin(cut, it) && !isWithin(it, cut)));
  const isCut = (span: Span): boolean => cuts.some((cut) => isWithin(span, cut));
  const emptied = cuts.flatMap(({ block }) => (block?.statements.every(isCut) ? block : []));
  const edits = merged(cuts, text).map((span): TextEdit => {
    const block = emptied.find(({ statements: [first] }) => first && isWithin(first, span));
    return block
      ? { ...span, text: block.placeholder }
      : { ...withLines(text, withComma(text, span)), text: '' };
  });
  return edits.map((edit, at) => ({ ...edit, start: Math.max(edit.start, edits[at - 1]?.end ?? 0) }));
}

export function applied(text: string, edits: readonly TextEdit[]): string {
  return edits.reduceRight(
    (result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end),
    text,
  );
}
