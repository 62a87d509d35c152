/** Splits markup into tags and expressions. It builds no tree and rejects nothing, so any text can be scanned. */
import type { Span } from '../../../server/src/extract/syntax';
import { closingBracket } from './brackets';

export interface Attribute {
  /** Empty for `{...rest}` and `{name}`. */
  name: string;
  start: number;
  /** Without its quotes. */
  value?: Span;
  /** What stands between single braces in it. */
  expressions: Span[];
}

export interface Tag {
  is: 'tag';
  name: string;
  /** Of its name. */
  start: number;
  attributes: Attribute[];
  /** Whether no end tag follows. */
  closed: boolean;
  /** The text inside an element that holds no markup. */
  content?: Span;
}

export type Token = Tag | { is: 'end'; name: string } | ({ is: 'expression' | 'block' | 'comment' } & Span);

export interface Dialect {
  /** `{x}`, also inside tags, or `{{ x }}`. */
  braces: 'single' | 'double';
  /** Whether it has blocks such as `@if (x) {` and `{count, plural,`. */
  blocks?: boolean;
  /** Asked when the tag is reached, for elements besides scripts and styles. */
  holdsText?: (tag: Tag) => boolean;
}

const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
const TAG_NAME = /[A-Za-z][^\s/>{]*/y;
const END_TAG = /<\/([^\s<>]*)\s*>/y;
const GAP = /(?:\s|\/(?!>))*/y;
const ATTRIBUTE_NAME = /(?:\[[^\]\s]{0,200}\]|[^\s=>/]|\/(?!>))+/y;
const EQUALS = /\s*=\s*/y;
const BARE_VALUE = /(?:[^\s>/]|\/(?!>))*/y;
/** What a server's template puts inside an attribute's value, with quotes of its own. */
const SERVER_TAG = /\{%[^\n]{0,300}?%\}|\{\{[^\n<>]{0,300}?\}\}/y;
const BLOCK = /@(?:(?:else\s+)?if|for|switch|case|defer|placeholder|loading)\s*\(|@let\s[^;]{0,2000}/y;
const PLURAL = /\{[^{},]{1,200}(?=,\s*(?:plural|select)\s*,)/y;
const BLOCK_END = /\{\/\w+\s*(?=\})/y;

export class Scanner {
  private at: number;
  private readonly text: string;

  constructor(
    text: string,
    { start, end }: Span,
    private readonly dialect: Dialect,
  ) {
    this.text = text.slice(0, end);
    this.at = start;
  }

  *tokens(): Generator<Token> {
    const opener = this.dialect.blocks ? /[<{@]/g : /[<{]/g;
    for (;;) {
      opener.lastIndex = this.at;
      const found = opener.exec(this.text);
      if (!found) return;
      this.at = found.index;
      const token = found[0] === '<' ? this.markup() : found[0] === '{' ? this.expression() : this.block();
      if (token) yield token;
      else this.at = found.index + 1;
    }
  }

  /** Moves past what the pattern matches here. */
  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  /** From `start` up to `closer`, or to the end of the text. Moves past it. */
  private upTo(closer: string, start: number): Span {
    const found = this.text.indexOf(closer, start);
    const end = found < 0 ? this.text.length : found;
    this.at = end + closer.length;
    return { start, end };
  }

  /** What stands inside the bracket at `open`. Moves past it. */
  private bracketed(open: number): Span {
    const end = closingBracket(this.text, open);
    this.at = end + 1;
    return { start: open + 1, end };
  }

  private expression(): Token | undefined {
    const { at, dialect } = this;
    if (dialect.braces === 'double' && this.text[at + 1] === '{')
      return { is: 'expression', ...this.upTo('}}', at + 2) };
    const pattern = dialect.braces === 'single' ? BLOCK_END : dialect.blocks ? PLURAL : undefined;
    if (pattern && this.take(pattern)) return { is: 'expression', start: at + 1, end: this.at };
    return dialect.braces === 'single' ? { is: 'expression', ...this.bracketed(at) } : undefined;
  }

  private block(): Token | undefined {
    const start = this.at;
    const found = this.take(BLOCK)?.[0];
    if (!found) return undefined;
    return { is: 'block', start, end: found.startsWith('@let') ? this.at : this.bracketed(this.at - 1).end };
  }

  private markup(): Token | undefined {
    const { at } = this;
    if (this.text.startsWith('<!--', at)) return { is: 'comment', ...this.upTo('-->', at + 2) };
    const ended = this.take(END_TAG)?.[1];
    if (ended !== undefined) return { is: 'end', name: ended };
    this.at++;
    const name = this.take(TAG_NAME)?.[0];
    return name === undefined ? undefined : this.tag(name, at + 1);
  }

  private tag(name: string, start: number): Tag {
    const attributes: Attribute[] = [];
    for (this.take(GAP); !/^[/>]?$/.test(this.text.charAt(this.at)); this.take(GAP))
      attributes.push(this.attribute());
    const closed = this.text[this.at] === '/' || VOID.test(name);
    this.upTo('>', this.at);
    const tag: Tag = { is: 'tag', name, start, attributes, closed };
    const isCode = /^(?:script|style|SCRIPT|STYLE)$/.test(name);
    if (closed || !(isCode || this.dialect.holdsText?.(tag))) return tag;
    return { ...tag, closed: true, content: this.upTo(`</${name}`, this.at) };
  }

  private attribute(): Attribute {
    const { text, at: start } = this;
    const single = this.dialect.braces === 'single';
    if (single && text[start] === '{') return { name: '', start, expressions: [this.bracketed(start)] };
    const name = this.take(ATTRIBUTE_NAME)?.[0] ?? '';
    const expressions: Span[] = [];
    if (!this.take(EQUALS)) return { name, start, expressions };
    const from = this.at;
    const opener = text.charAt(from);
    if (opener !== '"' && opener !== "'") {
      if (single && opener === '{') expressions.push(this.bracketed(from));
      this.take(BARE_VALUE);
      return { name, start, value: { start: from, end: this.at }, expressions };
    }
    for (this.at++; this.at < text.length && text[this.at] !== opener;) {
      if (single && text[this.at] === '{') expressions.push(this.bracketed(this.at));
      else if (!this.take(SERVER_TAG)) this.at++;
    }
    return { name, start, value: { start: from + 1, end: Math.min(this.at++, text.length) }, expressions };
  }
}

export const attributeOf = ({ attributes }: Tag, name: string): Attribute | undefined =>
  attributes.find((it) => it.name === name);

export const textOf = (text: string, span: Span | undefined): string =>
  span ? text.slice(span.start, span.end) : '';

/** The `{{ x }}` inside an attribute's value. */
export function interpolationsIn(text: string, value: Span): Span[] {
  return [...textOf(text, value).matchAll(/\{\{([^]{0,2000}?)\}\}/g)].map(({ index, 1: code = '' }) => ({
    start: value.start + index + 2,
    end: value.start + index + 2 + code.length,
  }));
}
