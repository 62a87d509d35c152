/**
 * Reads an expression as chains of names, members and calls, with no parser. It serves for template languages that
 * are only nearly JavaScript, and for expressions that the grammar rejects.
 */
import type { FactsBuilder } from '../../../server/src/extract/builder';
import { member, resultOf, UNKNOWN, type Draft } from '../../../server/src/extract/draft';
import type { Span } from '../../../server/src/extract/syntax';
import { UseKind } from '../../../server/src/model/facts';

const TOKEN =
  /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|[\p{L}_$][\p{L}\d_$]*|\d[\w.]*|\.\.\.|[?!]?\.|\|\||[=!<>]=+|=>|\S/gu;
const NAME = /^[\p{L}_$]/u;
const KEYWORDS = new Set(['true', 'false', 'null', 'undefined', 'typeof', 'void', 'in', 'new', 'return']);
const isDot = (token: string | undefined): boolean => token === '.' || token === '?.' || token === '!.';

function kindBefore(next: string | undefined, afterNext: string | undefined): UseKind {
  if (next === '(' || (isDot(next) && afterNext === '(')) return UseKind.Call;
  if (isDot(next)) return UseKind.Mention;
  return next === '=' ? UseKind.Write : UseKind.Read;
}

/** `meaningOf` says what a bare name stands for. A name after a single `|` is a pipe or a filter, and is passed over. */
export function readChains(facts: FactsBuilder, span: Span, meaningOf: (name: string) => Draft): void {
  const tokens = [...facts.tree.text.slice(span.start, span.end).matchAll(TOKEN)];
  const opened: { bracket: string; before: Draft | undefined }[] = [];
  let current: Draft | undefined;
  for (const [at, { 0: token, index }] of tokens.entries()) {
    const [previous, next] = [tokens[at - 1]?.[0], tokens[at + 1]?.[0]];
    const place = { start: span.start + index, end: span.start + index + token.length };
    if (NAME.test(token)) {
      const isKey = next === ':' && opened.at(-1)?.bracket === '{' && (previous === '{' || previous === ',');
      if (isDot(previous)) current = member(current ?? UNKNOWN, token);
      else current = isKey || previous === '|' || KEYWORDS.has(token) ? undefined : meaningOf(token);
      if (current) facts.use(kindBefore(next, tokens[at + 2]?.[0]), current, place, token);
    } else if ('([{'.includes(token)) {
      opened.push({ bracket: token, before: current });
      current = undefined;
    } else if (')]}'.includes(token)) {
      const of = opened.pop()?.before;
      if (of && token === ']' && next === '(') facts.useComputed(of, '', place);
      current = of && (token === ')' ? resultOf(of) : { op: 'index', of });
    } else if (!isDot(token)) {
      if (token.length > 2 && /^['"]/.test(token)) facts.noteString(token.slice(1, -1), place);
      current = undefined;
    }
  }
}
