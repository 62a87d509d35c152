/** Finds a definition's doc comment or docstring in the text around it. */
import type { GraphSymbol } from '../../../model/snapshot';
import { headOf } from './parameter-changes';

export interface DocLine {
  line: number;
  /** With spaces in place of the comment's markers, so that columns stand. */
  text: string;
}

export interface DocComment {
  lines: DocLine[];
  /** The marker that starts it. */
  style: string;
}

const LINE_MARKER = /^\s*(\/\/[/!]?|#+(?![[!]))/;
const ANNOTATION = /^\s*(?:@\w|#?\[.*\]\s*$|template\s*<)/;
const DIRECTIVE = /^\s*#(?:if|ifn?def|else|elif|endif|pragma)\b/;
const OPENS_BODY = /:\s*(?:#.*)?$/;
const MOST_LINES_AFTER_HEAD = 8;

const blanked = (text: string, marker: RegExp): string => text.replace(marker, (it) => ' '.repeat(it.length));

function linesFrom(lines: readonly string[], first: number, last: number, marker: RegExp): DocLine[] {
  return lines.slice(first - 1, last).map((text, at) => ({ line: first + at, text: blanked(text, marker) }));
}

function commentAbove(lines: readonly string[], symbol: GraphSymbol): DocComment | undefined {
  const at = (line: number): string => lines[line - 1] ?? '';
  const endsBlock = (line: number): boolean => /\*\/\s*$/.test(at(line));
  const isLeadIn = (line: number): boolean =>
    DIRECTIVE.test(at(line)) ||
    (!LINE_MARKER.test(at(line)) &&
      !endsBlock(line) &&
      (line >= symbol.startLine || ANNOTATION.test(at(line))));
  let last = symbol.line - 1;
  while (last > 0 && isLeadIn(last)) last--;
  // A blank line or a note to a linter often stands between a doc block and its definition.
  let end = last;
  while (end > 0 && (isLeadIn(end) || /^\s*(?:\/\/(?!\/)|$)/.test(at(end)))) end--;
  let first = end;
  if (endsBlock(end)) {
    while (first > 0 && !at(first).includes('/*')) first--;
    while (first > 1 && /^\s*\*/.test(at(first))) first--;
    if ((end === last ? /^\s*\/\*/ : /^\s*\/\*[*!]/).test(at(first)))
      return { style: '/*', lines: linesFrom(lines, first, end, /^\s*(?:\/\*+!?|\*+(?!\/))|\*+\/\s*$/g) };
  }
  const style = LINE_MARKER.exec(at(last))?.[1];
  if (style === undefined) return undefined;
  for (first = last; LINE_MARKER.test(at(first - 1));) first--;
  return { style, lines: linesFrom(lines, first, last, LINE_MARKER) };
}

function docstring(lines: readonly string[], symbol: GraphSymbol): DocComment | undefined {
  const { lastLine } = headOf(lines, symbol);
  const following = lines.slice(lastLine - 1, Math.min(symbol.endLine, lastLine + MOST_LINES_AFTER_HEAD));
  const opener = following.findIndex((text) => OPENS_BODY.test(text) || /[{;]\s*$/.test(text));
  if (!OPENS_BODY.test(following[opener] ?? '')) return undefined;
  const start = following.findIndex((text, at) => at > opener && !/^\s*(?:#|$)/.test(text));
  const style = /^\s*[ru]?("""|''')/i.exec(following[start] ?? '')?.[1];
  if (style === undefined) return undefined;
  const first = lastLine + start;
  const [, inside = ''] = lines
    .slice(first - 1, symbol.endLine)
    .join('\n')
    .split(style);
  const last = first + inside.split('\n').length - 1;
  return { style, lines: linesFrom(lines, first, last, new RegExp(`(?:^\\s*[ruRU])?${style}`, 'g')) };
}

export function docCommentOf(lines: readonly string[], symbol: GraphSymbol): DocComment | undefined {
  return docstring(lines, symbol) ?? commentAbove(lines, symbol);
}
