/** Reads code that has no syntax tree, as in a macro's body: its names, its chains of members, and its calls. */
import { builtin, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { Span } from '../../server/src/extract/syntax';
import { ANY_COUNT, typeKey, UseKind } from '../../server/src/model/facts';
import { useCall } from './constructions';
import { qualifierNamed } from './names';
import { notePasting, usePasted } from './pasting';
import type { Reader } from './reader';
import { global, pointee, pointerTo } from './terms';
import { isKeyword, looksLikeMacro, TAG_WORDS, TYPE_WORDS } from './text/keywords';
import { after, afterAngles, paired, partsIn, tokenAt, tokenize, type Token } from './text/tokens';

const MAX_DEPTH = 100;

/** A value, and the name that gave it while the use of that name is still to be recorded. */
interface Operand {
  term: Draft;
  at?: Token;
}

class LooseReader {
  private position = 0;
  private depth = 0;
  /** Variables that the code itself declares. */
  private readonly locals = new Set<string>();

  /** `parameters` is given for the body of a macro. */
  constructor(
    private readonly reader: Reader,
    private readonly tokens: readonly Token[],
    private readonly parameters?: ReadonlyMap<string, Draft>,
  ) {}

  /** The value is known only when the tokens are a single operand. */
  read(from: number, to: number): Draft {
    if (this.depth >= MAX_DEPTH) return UNKNOWN;
    this.depth++;
    const values: Draft[] = [];
    for (this.position = from; this.position < to;) values.push(this.readOperand(to));
    this.depth--;
    const [value = UNKNOWN, second = UNKNOWN] = values;
    if (values.length !== 2) return values.length === 1 ? value : UNKNOWN;
    const { text } = this.at(from);
    return text === '*' ? pointee(second) : text === '&' ? pointerTo(second) : UNKNOWN;
  }

  /** Undefined when they cannot be counted. */
  readArguments(open: number): Draft[] | undefined {
    const parts = partsIn(this.tokens, open);
    const values = parts.map(([from, to]) => this.read(from, to));
    this.position = after(this.tokens, open);
    const expands = parts.some(([, to]) => /^(?:\.\.\.|__VA_ARGS__)$/.test(this.at(to - 1).text));
    return expands ? undefined : values;
  }

  private at(position: number): Token {
    return tokenAt(this.tokens, position);
  }

  private isKeyword(word: string): boolean {
    return isKeyword(word, this.reader.dialect.isC);
  }

  private settle({ term, at }: Operand, kind: UseKind): Draft {
    if (at) this.reader.facts.use(kind, term, at, at.text);
    return term;
  }

  private readPasted(): Operand {
    const pieces = [this.at(this.position - 1)];
    for (; this.at(this.position).text === '##'; this.position += 2) pieces.push(this.at(this.position + 1));
    const isOpen = ({ text }: { text: string }): boolean =>
      !!this.parameters?.has(text) || text.startsWith('__');
    if (pieces.some(isOpen)) usePasted(this.reader, pieces, isOpen);
    return { term: UNKNOWN };
  }

  private readName(token: Token, before: Token): Operand {
    const { text } = token;
    const next = this.at(this.position);
    if (next.text === '##') return this.readPasted();
    if (text === 'this')
      return { term: this.reader.place.self ? pointerTo(this.reader.place.self) : UNKNOWN };
    if (this.isKeyword(text) || text === '__VA_ARGS__') return { term: UNKNOWN };
    if (TAG_WORDS.has(before.text)) return { term: this.reader.name(typeKey(text)), at: token };
    if (TYPE_WORDS.has(before.text) && next.text !== '(') this.locals.add(text);
    const given = this.parameters?.get(text) ?? (this.locals.has(text) ? UNKNOWN : undefined);
    if (given) return { term: given, at: given === UNKNOWN ? undefined : token };
    if (before.text === '.' || before.text === '->') return { term: member(UNKNOWN, text), at: token };
    if (before.text === '::') return { term: global(text), at: token };
    if (next.text === '::') return { term: qualifierNamed(this.reader, text), at: token };

    return { term: this.reader.name(text), at: token };
  }

  private readStart(): Operand {
    const start = this.position++;
    const token = this.at(start);
    if (token.kind === 'word') return this.readName(token, this.at(start - 1));
    if (token.kind === 'string')
      return { term: token.text.startsWith('"') ? pointerTo(builtin('const char')) : UNKNOWN };
    if (token.text === '#') this.position++;
    if (token.text !== '(' || token.reach === 0) return { term: UNKNOWN };
    const end = after(this.tokens, start);
    const inner = this.at(start + 1).text === '*' ? start + 2 : start + 1;
    // `(*f)(x)` calls `f`, whereas `(type)(x)` calls nothing.
    const isCallee = this.at(end).text === '(' && inner > start + 1;
    const operand = isCallee ? this.readChain(end - 1, inner) : { term: this.read(start + 1, end - 1) };
    if (this.position < end - 1) this.read(this.position, end - 1);
    this.position = end;
    return operand;
  }

  private readChain(to: number, from = this.position): Operand {
    this.position = from;
    const first = this.at(from);
    let operand = this.readStart();
    if (
      (first.kind === 'mark' && first.text !== '(') ||
      (this.isKeyword(first.text) && first.text !== 'this')
    )
      return operand;
    while (this.position < to) {
      const next = this.continued(operand, to);
      if (!next) break;
      operand = next;
    }
    return operand;
  }

  private continued(operand: Operand, to: number): Operand | undefined {
    const open = this.position;
    const [{ text, reach, kind }, name] = [this.at(open), this.at(open + 1)];
    if (text === '(' && reach > 0) return this.readCall(operand, open);
    const ends = [';', ''].includes(this.at(after(this.tokens, open + 1)).text);
    const isType =
      operand.at &&
      this.reader.hasClasses &&
      !looksLikeMacro(operand.at.text) &&
      !this.parameters?.has(operand.at.text);
    if (isType && kind === 'word' && !this.isKeyword(text) && name.text === '(' && ends) {
      // `Type name(arguments);`
      this.locals.add(text);
      return this.readCall(operand, open + 1);
    }
    if (text === '[' && reach > 0) {
      this.readArguments(open);
      return { term: { op: 'index', of: this.settle(operand, UseKind.Mention) } };
    }
    const end = operand.at && this.reader.hasClasses ? afterAngles(this.tokens, open) : open;
    if (end > open && end < to && ['(', '::'].includes(this.at(end).text)) {
      this.read(open + 1, end - 1);
      this.position = end;
      return operand;
    }
    if (!['.', '->', '::'].includes(text) || name.kind !== 'word') return undefined;
    const of = this.settle(operand, UseKind.Mention);
    this.position += 2;
    if (this.at(this.position).text === '##') return this.readPasted();
    if (this.parameters?.has(name.text) || this.isKeyword(name.text)) return { term: UNKNOWN };
    return { term: member(text === '->' ? pointee(of) : of, name.text), at: name };
  }

  private readCall({ term, at }: Operand, open: number): Operand {
    const values = this.readArguments(open);
    if (!at) return { term: UNKNOWN };
    const parts = partsIn(this.tokens, open);
    notePasting(
      this.reader,
      at.text,
      parts.map(([from]) => this.at(from)),
    );
    const of = useCall(this.reader, { term, at, name: at.text }, values);
    return { term: { op: 'call', of, at: values?.length ?? ANY_COUNT } };
  }

  private readOperand(to: number): Draft {
    return this.settle(this.readChain(to), UseKind.Read);
  }
}

export function readTokens(reader: Reader, tokens: Token[], parameters?: ReadonlyMap<string, Draft>): Draft {
  return new LooseReader(reader, paired(tokens), parameters).read(0, tokens.length);
}

/** The tokens of the text that the parser was given for a span. */
export function tokensIn({ source }: Reader, { start, end }: Span): Token[] {
  const { code } = tokenize(source.rewritten(start, end));
  return code.map((token) => ({ ...token, start: token.start + start, end: token.end + start }));
}

/** Reads a parenthesis that the parser took for something else as a list of arguments. */
export function readArgumentText(reader: Reader, list: Span): Draft[] | undefined {
  return new LooseReader(reader, paired(tokensIn(reader, list))).readArguments(0);
}
