/** The preprocessor's view of a file: tokens and directives, without comments. */
import type { Span } from '../../../server/src/extract/syntax';

export interface Token extends Span {
  kind: 'word' | 'number' | 'string' | 'mark' | 'end';
  text: string;
  startsLine: boolean;
  /** For an opening bracket, how many tokens later it is closed. Otherwise 0. */
  reach: number;
  /** An attribute just before it says that the definition is used from outside the source. */
  afterEntryAttribute?: boolean;
}

export interface Directive extends Span {
  name: string;
  tokens: Token[];
  /** How many tokens of code come before it. */
  position: number;
}

const END: Token = { kind: 'end', text: '', start: -1, end: -1, startsLine: true, reach: 0 };
export const tokenAt = (tokens: readonly Token[], at: number): Token => tokens[at] ?? END;

const BLANK = String.raw`[^\S\n]+|\\\r?\n|\/\/(?:\\\r?\n|[^\n])*|\/\*[^]*?(?:\*\/|$)`;
const STRING = String.raw`(?:u8|[uUL])?(?:R"(?<fence>[^\s()\\]{0,16})\([^]*?(?:\)\k<fence>"|$)|"(?:[^"\\\n]|\\\r?[^])*")`;
const NUMBER = String.raw`\.?\d(?:[eEpP][+-]|'?[\w.])*|(?:u8|[uUL])?'(?:[^'\\\n]|\\.){1,10}'`;
const WORD = String.raw`[A-Za-z_$\u00c0-\uffff][\w$\u00c0-\uffff]*`;
const MARK = String.raw`::|->|##|\.\.\.|&&|\|\||\+\+|--|<<=?|[-+*/%&|^!=<>]=|[^]`;
const TOKEN = new RegExp(`(${BLANK})|(${STRING})|(${NUMBER})|(${WORD})|${MARK}`, 'y');

function kindOf(found: RegExpExecArray): Token['kind'] {
  return found[5] ? 'word' : found[4] ? 'number' : found[2] ? 'string' : 'mark';
}

export function tokenize(source: string): { code: Token[]; directives: Directive[] } {
  const [code, directives]: [Token[], Directive[]] = [[], []];
  let directive: Directive | undefined;
  let startsLine = true;
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(source); found; found = TOKEN.exec(source)) {
    const [text, start, end] = [found[0], found.index, TOKEN.lastIndex];
    if (text === '\n') {
      directive = undefined;
      startsLine = true;
      continue;
    }
    if (directive) directive.end = end;
    if (found[1]) continue;
    if (text === '#' && startsLine) {
      directives.push((directive = { name: '', tokens: [], start, end, position: code.length }));
    } else if (directive?.name === '') {
      directive.name = text;
    } else {
      (directive?.tokens ?? code).push({ kind: kindOf(found), text, start, end, startsLine, reach: 0 });
    }
    startsLine = false;
  }
  return { code, directives };
}

const OPENERS = new Map([
  [')', '('],
  [']', '['],
  ['}', '{'],
]);
export const isOpener = ({ text }: Token): boolean => text === '(' || text === '[' || text === '{';
export const isCloser = ({ text }: Token): boolean => text === ')' || text === ']' || text === '}';

/** Sets each bracket's reach. A brace closes any parenthesis that was left open inside it. */
export function paired(tokens: Token[]): Token[] {
  const open: number[] = [];
  for (const [at, token] of tokens.entries()) {
    token.reach = 0;
    if (isOpener(token)) open.push(at);
    if (!isCloser(token)) continue;
    while (token.text === '}' && open.length > 0 && tokenAt(tokens, open.at(-1) ?? 0).text !== '{')
      open.pop();
    const opener = tokenAt(tokens, open.at(-1) ?? -1);
    if (opener.text === OPENERS.get(token.text)) opener.reach = at - (open.pop() ?? at);
  }
  return tokens;
}

/** The position after the token, or after all that it opens. */
export const after = (tokens: readonly Token[], at: number): number => at + tokenAt(tokens, at).reach + 1;

const MAX_TEMPLATE_TOKENS = 400;
const NOT_IN_TEMPLATES = new Set([';', '{', '}', ')', ']', '<<', '']);

/** The position after the template arguments that open at `at`; `at` itself when there are none. */
export function afterAngles(tokens: readonly Token[], at: number): number {
  if (tokenAt(tokens, at).text !== '<') return at;
  let depth = 0;
  for (let next = at; next < at + MAX_TEMPLATE_TOKENS; next = after(tokens, next)) {
    const { text } = tokenAt(tokens, next);
    if (NOT_IN_TEMPLATES.has(text) && !(text === '{' && tokenAt(tokens, next).reach === 1)) break;
    if (text === '<') depth++;
    if (text === '>' && --depth === 0) return next + 1;
  }
  return at;
}

export type Range = [from: number, to: number];

/** What stands between the commas inside the bracket at `open`. */
export function partsIn(tokens: readonly Token[], open: number): Range[] {
  const end = after(tokens, open) - 1;
  const parts: Range[] = [];
  let from = open + 1;
  for (let at = from; at < end;) {
    const { kind, text } = tokenAt(tokens, at);
    if (text === ',') {
      parts.push([from, at]);
      from = at + 1;
    }
    at = kind === 'word' ? afterAngles(tokens, at + 1) : after(tokens, at);
  }
  return end > open + 1 ? [...parts, [from, end]] : [];
}
