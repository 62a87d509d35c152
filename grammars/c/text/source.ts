import type { Span } from '../../../server/src/extract/syntax';
import { isKeyword } from './keywords';
import { tokenAt, type Directive, type Token } from './tokens';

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
  private readonly characters: Buffer;

  constructor(
    readonly text: string,
    readonly isC: boolean,
  ) {
    this.characters = Buffer.from(text, 'utf16le');
  }

  rewritten(start = 0, end = this.text.length): string {
    return this.characters.toString('utf16le', 2 * start, 2 * end);
  }

  at(position: number): Token {
    return tokenAt(this.tokens, position);
  }

  isName(position: number): boolean {
    const { kind, text } = this.at(position);
    return kind === 'word' && !isKeyword(text);
  }

  blank({ start, end }: Span): void {
    if (end > start) this.characters.fill(' ', 2 * start, 2 * end, 'utf16le');
  }

  write(offset: number, text: string): void {
    this.characters.write(text, 2 * offset, 'utf16le');
  }

  hide(from: number, to: number): void {
    for (let at = from; at < to; at++) this.blank(this.at(at));
  }

  /** Hides tokens from the parser, without losing the calls and names in them. */
  setAside(from: number, to: number): void {
    this.hide(from, to);
    if (to > from) this.asides.push(this.tokens.slice(from, to));
  }
}
