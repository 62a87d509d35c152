/** What the comments and docstrings of a symbol or a file say. */
import type { GraphSymbol } from '../../model/snapshot';
import { docCommentOf } from '../review/docs/comments';
import { shortened } from '../words';

const LEGAL = /copyright|licen[sc]e|spdx-|all rights reserved/i;
const DIRECTIVE =
  /^\s*(?:!|-\*-|<reference|@ts-|\+build|[\w-]+-(?:disable|enable|ignore)\b|[a-z_]+:\S|[a-z]+_[a-z_]+:)/;
/** A tag, a directive, a heading such as `Args:`, or a fence: where the description ends. */
const DETAILS =
  /^\s*(?:[@\\]\w|:\w[^:]*:(?!`)|\.\. |```|>>>|#+ |<(?:param|returns|example|exception|typeparam)\b|\w+:\s*$)/;
const DESCRIBING_TAG = /^\s*[@\\](?:description|desc|summary|brief|file(?:overview)?|module)\b/;
const OPENING_COMMENT =
  /^\s*(?:\/\*[^]*?\*\/|[ru]?"""[^]*?"""|[ru]?'''[^]*?'''|(?:[ \t]*(?:\/\/|#(?![[a-z])).*\n)+)/;
const MARKERS = /^\s*(?:\/\*+!?|\*+(?!\/)|\/\/[/!]?|#+|[ru]?"""|[ru]?''')|(?:\*+\/|"""|''')\s*$/g;
const MOST_OPENING_LINES = 120;
const LONGEST_LINE = 500;

/** The comments that a file starts with, but for its licence. */
function openingOf(lines: readonly string[]): string[] {
  let rest = `${lines.slice(0, MOST_OPENING_LINES).join('\n')}\n`;
  const found: string[] = [];
  for (let block = OPENING_COMMENT.exec(rest); block; block = OPENING_COMMENT.exec(rest)) {
    if (!LEGAL.test(block[0])) found.push(...block[0].split('\n').map((line) => line.replace(MARKERS, '')));
    rest = rest.slice(block[0].length);
  }
  return found;
}

export function docLinesOf(lines: readonly string[], symbol: GraphSymbol): string[] {
  const found =
    symbol.kind === 'module'
      ? openingOf(lines)
      : (docCommentOf(lines, symbol)?.lines ?? []).map(({ text }) => text);
  if (symbol.startLine < MOST_OPENING_LINES && /copyright\s+(?:\(c\)|©|\d)/i.test(found.join(' '))) return [];
  return found.filter((line) => !DIRECTIVE.test(line)).map((line) => line.slice(0, LONGEST_LINE));
}

/** The sentences before the tags and examples, without markup. */
export function descriptionIn(docLines: readonly string[]): string {
  const untagged = docLines.map((line) => line.replace(DESCRIBING_TAG, ''));
  const end = untagged.findIndex((line) => DETAILS.test(line));
  return untagged
    .slice(0, end < 0 ? undefined : end)
    .join('\n')
    .trim()
    .replace(/(?<=[\p{L}\p{N}])[ \t]*\n\s*\n/gu, '. ')
    .replace(/<see\w* \w+="([^"]*)"\s*\/>|\{@\w+ ([^{}]*)\}/g, '$1$2')
    .replace(
      /https?:\/\/\S+|<\/?(?:summary|remarks|para|p|c|code|b|i|em|br)\s*\/?>|:\w+:(?=`)|[`~]|[-=*]{3,}/g,
      '',
    )
    .replace(/\s+/g, ' ')
    .trim();
}

export function firstSentence(description: string): string {
  return shortened(/^.*?(?<!\b(?:e\.g|i\.e))(?:[.!?](?= )|。)/.exec(description)?.[0] ?? description, 160);
}
