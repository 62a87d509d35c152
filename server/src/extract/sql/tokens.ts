/** Splits SQL of any dialect into the tokens that tell where its tables are named. */

export interface Token {
  /** A `word` may be a keyword; a `name` was quoted; a `value` is a literal, a placeholder or a hole. */
  is: 'word' | 'name' | 'value' | 'mark';
  /** A word in lower case; a name without its quotes. */
  text: string;
  written: string;
  offset: number;
}

const COMMENT = String.raw`--[^\n]*|/\*[^]*?(?:\*/|$)`;
const QUOTED_NAME = String.raw`"[^"\n]*"|\x60[^\x60\n]*\x60|\[[\p{L}_][\p{L}\p{N}_ ]*\]`;
const LITERAL = String.raw`'[^'\\]*(?:\\[^][^'\\]*)*(?:'|\\?$)|\d[\w.]*`;
const PLACEHOLDER = String.raw`\?\d*|\$\d+|(?<!:)[:@]\w+|%(?:\(\w+\))?[a-zA-Z]|[#$]?\{[^{}\n]*\}+`;
const WORD = String.raw`[\p{L}_][\p{L}\p{N}_$]*`;
/** A word with a hole or a placeholder in it is computed. */
const COMPUTED = String.raw`\w*(?:(?:\0|%(?:\(\w+\))?s|\$?\{\w*\})\w*)+`;
const TOKEN = new RegExp(
  `(${COMMENT})|(${QUOTED_NAME})|((?<!\\w)${COMPUTED}|${LITERAL}|${PLACEHOLDER})|(${WORD})|\\S`,
  'gu',
);
const HAS_HOLE = /[\0%{]/;

export function tokensOf(sql: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: written, 1: comment, 2: quoted, 3: value, 4: word, index: offset } of sql.matchAll(TOKEN)) {
    if (comment) continue;
    if (word) tokens.push({ is: 'word', text: word.toLowerCase(), written, offset });
    else if (quoted && !HAS_HOLE.test(quoted))
      tokens.push({ is: 'name', text: quoted.slice(1, -1), written, offset });
    else tokens.push({ is: (quoted ?? value) ? 'value' : 'mark', text: written, written, offset });
  }
  return tokens;
}
