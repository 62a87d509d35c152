import type { Span } from '../../../server/src/extract/syntax';
import { isKeyword } from './keywords';
import { after, tokenAt, type Directive, type Token } from './tokens';

const SPACE = 32;

/** A function whose head is a macro, as in `TEST(Suite, Name) {`. */
export interface MacroHead extends Span {
  macro: Token;
  arguments: Token[][];
}

/** A file's text on its way to the parser, and what was taken out of it. Every offset is kept. */
export class Source {
  /** The code that the parser is to see. */
  tokens: Token[] = [];
  directives: Directive[] = [];
  /** Code that the parser does not see, and that is read token by token. */
  readonly asides: Token[][] = [];
  /** By the offset of the name that the parser sees in their place. */
  readonly macroHeads = new Map<number, MacroHead>();
  /** The offsets of declared names that an attribute or a framework makes entry points. */
  readonly entries = new Set<number>();
  /** The offsets of declared names that a macro may make `static`. */
  readonly statics = new Set<number>();
  private readonly characters: Uint16Array;

  constructor(
    readonly text: string,
    readonly isC: boolean,
  ) {
    this.characters = new Uint16Array(text.length);
    Buffer.from(this.characters.buffer).write(text, 'utf16le');
  }

  rewritten(start = 0, end = this.text.length): string {
    return Buffer.from(this.characters.buffer).toString('utf16le', 2 * start, 2 * end);
  }

  at(position: number): Token {
    return tokenAt(this.tokens, position);
  }

  isName(position: number): boolean {
    const { kind, text } = this.at(position);
    return kind === 'word' && !isKeyword(text, this.isC);
  }

  /** The position of the first such token outside any bracket; `to` when there is none. */
  find(text: string, from: number, to: number): number {
    let at = from;
    while (at < to && this.at(at).text !== text) at = after(this.tokens, at);
    return Math.min(at, to);
  }

  blank({ start, end }: Span): void {
    if (end > start) this.characters.fill(SPACE, start, end);
  }

  write(offset: number, text: string): void {
    for (let at = 0; at < text.length; at++) this.characters[offset + at] = text.charCodeAt(at);
  }

  hide(from: number, to: number): void {
    for (let at = from; at < to; at++) this.blank(this.at(at));
  }

  /** Whether the parser is to see the token, or something in its place. */
  shows(position: number): boolean {
    return this.characters[this.at(position).start] !== SPACE;
  }

  /** Hides tokens from the parser, without losing the calls and names in them. */
  setAside(from: number, to: number): void {
    this.hide(from, to);
    if (to > from) this.asides.push(this.tokens.slice(from, to));
  }
}
