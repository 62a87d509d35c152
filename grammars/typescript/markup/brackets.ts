/** Finds where an expression inside markup ends, without parsing it. */
import type { Span } from '../../../server/src/extract/syntax';

// A quote after a letter is an apostrophe, and `//` after a colon is a URL: expressions may hold markup.
const STRING = /(?<![\p{L}\d])(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")/uy;
const COMMENT = /(?<!:)\/\/.*|\/\*[^]*?(?:\*\/|$)/y;
const REGEX = /(?<=[(,=:[!&|?{;]\s{0,8})\/(?!>)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y;
const TEMPLATE_TEXT = /(?:[^`\\$]|\\[^]|\$(?!\{))*/y;

function endOf(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** Where the string, comment or regular expression at `at` ends. */
function endOfLiteral(text: string, at: number): number | undefined {
  if (text[at] === '/') return endOf(COMMENT, text, at) ?? endOf(REGEX, text, at);
  return text[at] === '"' || text[at] === "'" ? endOf(STRING, text, at) : undefined;
}

/** The offset of each character of code from `start` on, leaving out literals and what templates hold. */
function* codeOffsets(text: string, start: number): Generator<number> {
  // For each open brace inside a template, whether its text goes on after it.
  const resumes: boolean[] = [];
  for (let at = start; at < text.length;) {
    const character = text[at];
    if (character === '`' || (character === '}' && resumes.at(-1))) {
      if (character === '}') resumes.pop();
      at = endOf(TEMPLATE_TEXT, text, at + 1) ?? text.length;
      if (text[at] === '$') resumes.push(true);
      at += text[at] === '$' ? 2 : 1;
      continue;
    }
    const end = endOfLiteral(text, at);
    if (resumes.length === 0 && end === undefined) yield at;
    else if (character === '{') resumes.push(false);
    else if (character === '}') resumes.pop();
    at = end ?? at + 1;
  }
}

/** The offset of the bracket that closes the `{` or `(` at `open`; the end of the text when none does. */
export function closingBracket(text: string, open: number): number {
  const opener = text[open];
  const closer = opener === '{' ? '}' : ')';
  let depth = 0;
  for (const at of codeOffsets(text, open)) {
    if (text[at] === opener) depth++;
    else if (text[at] === closer && --depth === 0) return at;
  }
  return text.length;
}

/** Each match of a sticky pattern that stands outside all brackets and literals. */
export function outermost(text: string, { start, end }: Span, pattern: RegExp): Span[] {
  const code = text.slice(start, end);
  const found: Span[] = [];
  let depth = 0;
  for (const at of codeOffsets(code, 0)) {
    const matched = depth === 0 ? endOf(pattern, code, at) : undefined;
    if (matched !== undefined) found.push({ start: start + at, end: start + matched });
    if ('([{'.includes(code.charAt(at))) depth++;
    else if (')]}'.includes(code.charAt(at))) depth--;
  }
  return found;
}
