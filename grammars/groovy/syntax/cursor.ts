import { Refusal, SyntaxNode, type Span } from '../../../server/src/extract/syntax';
import { tokensOf, type Findings, type Token } from './tokens';

const MAX_DEPTH = 500;

/** Ends the reading of a statement that makes no sense. */
export class Stumble extends Error {}

export type Child = SyntaxNode | undefined;

/** The steps that recurse into each other. Reaching them through the cursor keeps imports free of cycles. */
export interface Rules {
  expression(cursor: Cursor): SyntaxNode;
  /** Up to a closing brace, the next case or the end. */
  statements(cursor: Cursor): SyntaxNode[];
  annotation(cursor: Cursor): SyntaxNode;
  parameters(cursor: Cursor, end: string): SyntaxNode;
  classBody(cursor: Cursor): SyntaxNode;
  switch(cursor: Cursor): SyntaxNode;
}

/** A place among tokens, and the making of nodes that end there. */
export class Cursor {
  at = 0;
  /** Inside round or square brackets, the end of a line ends nothing. */
  inBrackets = false;
  private readonly tokens: readonly Token[];
  private readonly last: Token;

  constructor(
    readonly found: Findings,
    span: Span,
    readonly rules: Rules,
    private depth = 0,
  ) {
    this.tokens = tokensOf(found, span);
    this.last = { kind: 'end', text: '', start: span.end, end: span.end, startsLine: true };
  }

  /** A cursor over the code inside a string. */
  inside(span: Span): Cursor {
    return new Cursor(this.found, span, this.rules, this.depth + 1);
  }

  peek(ahead = 0): Token {
    return this.tokens[this.at + ahead] ?? this.last;
  }

  /** The token after the one that closes the bracket `ahead`. */
  afterBrackets(ahead = 0): Token {
    return this.tokens[(this.peek(ahead).closer ?? Infinity) + 1] ?? this.last;
  }

  get start(): number {
    return this.peek().start;
  }

  /** Whether the next token carries on what is before it. */
  get goesOn(): boolean {
    return this.peek().kind !== 'end' && (this.inBrackets || !this.peek().startsLine);
  }

  is(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  takes(text: string): boolean {
    return this.is(text) && ++this.at > 0;
  }

  expect(text: string): void {
    if (!this.takes(text)) throw new Stumble();
  }

  /** The next token, as a node. */
  leaf(type: string): SyntaxNode {
    const { start, end, kind } = this.peek();
    if (kind === 'end') throw new Stumble();
    this.at++;
    return new SyntaxNode(type, undefined, start, end, this.found.text);
  }

  name(type = 'identifier'): SyntaxNode {
    if (this.peek().kind !== 'name') throw new Stumble();
    return this.leaf(type);
  }

  /** A node from `start` to the last token taken. */
  node(type: string, start: number, children: readonly Child[] = [], tokens?: string[]): SyntaxNode {
    const node = new SyntaxNode(type, undefined, start, Math.max(start, this.peek(-1).end), this.found.text);
    node.children = children.filter((it) => it !== undefined);
    node.tokens = tokens;
    return node;
  }

  /** The same node in a role. `inset` leaves out that many characters at each end. */
  as(field: string, node: Child, type = node?.type ?? '', inset = 0): Child {
    if (!node) return undefined;
    const { start, end, children, tokens } = node;
    return Object.assign(new SyntaxNode(type, field, start + inset, end - inset, this.found.text), {
      children,
      tokens,
    });
  }

  /** Items with commas between them, up to `end`, which is taken too. */
  list<T>(end: string, read: () => T): T[] {
    return this.nested(true, () => {
      const items: T[] = [];
      while (!this.takes(end)) {
        items.push(read());
        if (!this.is(end)) this.expect(',');
      }
      return items;
    });
  }

  /** Each link of a chain makes the tree one level deeper. */
  checkChain(links: number): void {
    if (links + this.depth >= MAX_DEPTH) throw new Refusal(`it is nested more than ${MAX_DEPTH} levels deep`);
  }

  nested<T>(inBrackets: boolean, read: () => T): T {
    this.checkChain(0);
    const outer = this.inBrackets;
    this.inBrackets = inBrackets;
    this.depth++;
    try {
      return read();
    } finally {
      this.inBrackets = outer;
      this.depth--;
    }
  }

  /** Undefined, with nothing taken, when what follows is not what `read` wants. */
  attempt<T>(read: () => T | undefined): T | undefined {
    const { at } = this;
    try {
      const result = read();
      if (result !== undefined) return result;
    } catch (error) {
      if (!(error instanceof Stumble)) throw error;
    }
    this.at = at;
    return undefined;
  }

  /** Reads statements or members. One that makes no sense is reported and passed over, and the rest are kept. */
  sequence(read: () => SyntaxNode, isOver: () => boolean): SyntaxNode[] {
    const nodes: SyntaxNode[] = [];
    while (this.peek().kind !== 'end' && !isOver()) {
      if (this.takes(';')) continue;
      const { start } = this;
      const node = this.nested(false, () => this.attempt(read));
      if (node) nodes.push(node);
      else this.passOverLine(start);
    }
    return nodes;
  }

  private passOverLine(start: number): void {
    do this.at = (this.peek().closer ?? this.at) + 1;
    while (!this.peek().startsLine && !this.is('}') && !this.is(';'));
    this.found.errors.push({ start, end: this.peek(-1).end });
  }
}
