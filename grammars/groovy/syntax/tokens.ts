/** Splits Groovy's text into tokens. */
import type { Span } from '../../../server/src/extract/syntax';

export interface Token extends Span {
  kind: 'name' | 'number' | 'string' | 'sign' | 'end';
  /** Empty for a string, so that none is taken for a keyword or a sign. */
  text: string;
  startsLine: boolean;
  /** For a string, the code inside it. */
  holes?: Span[];
  /** For an opening bracket, the index of the token that closes it. */
  closer?: number;
}

/** What is found on the way, besides tokens. */
export interface Findings {
  text: string;
  comments: Span[];
  errors: Span[];
}

const SPACE = /(?:[^\S\n]|\\\r?\n)+/y;
const COMMENT = /\/\/.*|^#!.*|\/\*[^]*?(?:\*\/|$)/y;
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/uy;
const NUMBER = /\d\w*(?:\.\d\w*)?(?:(?<=[eE])[+-]\d\w*)?/y;
/** Each `>` stands alone, since it may close type arguments. */
const SIGN =
  /\.\.\.|<?\.\.<?|<=>|==[=~]?|!==?|=~|\?\??\.|\*\.|\.[&@]|\?[:=]|->|::|\+\+|--|&&|\|\||(?:\*\*|<<|[-+*/%&|^<])=?|[^]/y;
const QUOTE = /'''|"""|\$\/|['"/]/y;
const PATH_HOLE = /\$[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}_][\p{L}\p{N}_]*)*/uy;
const PAIRS = new Map([
  [')', '('],
  [']', '['],
  ['}', '{'],
]);
const BEFORE_VALUE = new Set(['return', 'in', 'case', 'assert', 'else']);
const MAX_NESTED_STRINGS = 8;

const endsValue = (token: Token | undefined): boolean =>
  !!token &&
  (token.kind === 'sign' ? /^(?:[)\]}]|\+\+|--)$/.test(token.text) : !BEFORE_VALUE.has(token.text));

class Scanner {
  readonly tokens: Token[] = [];
  private readonly open: Token[] = [];
  private startsLine = true;

  constructor(
    private readonly found: Findings,
    public at: number,
    private readonly limit: number,
    /** How many strings are around it. */
    private readonly depth = 0,
  ) {}

  /** In a string, it stops at the brace that ends the hole. */
  scan(): this {
    const { text } = this.found;
    while (this.at < this.limit && !(this.depth > 0 && text[this.at] === '}' && this.open.length === 0)) {
      const start = this.at;
      if (text[start] === '\n') {
        this.startsLine = true;
        this.at++;
      } else if (this.take(COMMENT)) this.found.comments.push({ start, end: this.at });
      else if (!this.take(SPACE) && !this.takeString()) this.takeWord();
    }
    return this;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.found.text)?.[0];
    if (match) this.at += match.length;
    return match;
  }

  private add(kind: Token['kind'], start: number, holes?: Span[]): Token {
    const text = holes ? '' : this.found.text.slice(start, this.at);
    const token = { kind, text, start, end: this.at, startsLine: this.startsLine, holes };
    this.tokens.push(token);
    this.startsLine = false;
    return token;
  }

  private takeWord(): void {
    const start = this.at;
    const kind = this.take(NAME) ? 'name' : this.take(NUMBER) ? 'number' : (this.take(SIGN), 'sign');
    const token = this.add(kind, start);
    if (/^[([{]$/.test(token.text)) this.open.push(token);
    const opener = PAIRS.get(token.text);
    // A brace also closes the brackets that were left open inside it.
    while (opener === '{' && this.open.length > 1 && this.open.at(-1)?.text !== opener) this.open.pop();
    if (opener && this.open.at(-1)?.text === opener)
      Object.assign(this.open.pop() ?? {}, { closer: this.tokens.length - 1 });
  }

  private takeString(): boolean {
    const { text, errors } = this.found;
    const start = this.at;
    const divides = text[start] === '/' && !this.startsLine && endsValue(this.tokens.at(-1));
    const quote = divides ? undefined : this.take(QUOTE);
    if (!quote) return false;
    const closing = quote === '$/' ? '/$' : quote;
    const isOneLine = quote === '"' || quote === "'";
    const holes: Span[] = [];
    while (
      this.at < this.limit &&
      !text.startsWith(closing, this.at) &&
      !(isOneLine && text[this.at] === '\n')
    ) {
      const escapes = quote.endsWith('/')
        ? /^(?:\\\/|\$\$|\$\/(?!\$))/.test(text.slice(this.at, this.at + 3)) &&
          (quote === '/') === (text[this.at] === '\\')
        : text[this.at] === '\\';
      if (escapes) this.at += 2;
      else if (quote.startsWith("'") || text[this.at] !== '$' || !this.takeHole(holes)) this.at++;
    }
    if (text.startsWith(closing, this.at)) this.at += closing.length;
    else errors.push({ start, end: (this.at = Math.min(this.at, this.limit)) });
    this.add('string', start, holes);
    return true;
  }

  private takeHole(holes: Span[]): boolean {
    const start = this.at + 1;
    if (this.take(PATH_HOLE)) return holes.push({ start, end: this.at }) > 0;
    if (this.found.text[start] !== '{' || this.depth >= MAX_NESTED_STRINGS) return false;
    const { at } = new Scanner(
      { ...this.found, comments: [], errors: [] },
      start + 1,
      this.limit,
      this.depth + 1,
    ).scan();
    this.at = Math.min(at + 1, this.limit);
    return holes.push({ start, end: this.at }) > 0;
  }
}

/** The last token is of the kind `end`. */
export function tokensOf(found: Findings, { start, end }: Span): Token[] {
  const { tokens } = new Scanner(found, start, end).scan();
  return [...tokens, { kind: 'end', text: '', start: end, end, startsLine: true }];
}
