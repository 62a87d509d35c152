import type { Span } from '../model/layout';

export type { Span };

const NO_NODES: readonly SyntaxNode[] = [];

/** A named node of a parsed file, copied out of WebAssembly memory. Comments are not in the tree. */
export class SyntaxNode {
  children: readonly SyntaxNode[] = NO_NODES;
  /** Its keywords and operators, in order. Brackets, commas and the like are left out. */
  tokens: string[] | undefined = undefined;

  constructor(
    readonly type: string,
    /** Its role in its parent. */
    readonly field: string | undefined,
    readonly start: number,
    readonly end: number,
    private readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get first(): SyntaxNode | undefined {
    return this.children[0];
  }

  child(field: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.field === field) return child;
    return undefined;
  }

  childOfType(type: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.type === type) return child;
    return undefined;
  }

  has(token: string): boolean {
    return this.tokens?.includes(token) ?? false;
  }
}

export interface SyntaxTree {
  text: string;
  root: SyntaxNode;
  comments: Span[];
  /** What the grammar could not read, or had to make up. */
  errors: Span[];
}

/** Thrown when a file is past a limit. Its message is the reason shown to users. */
export class Refusal extends Error {
  constructor(
    message: string,
    /** Whether the file is not source that people wrote, so that nothing is lost with it. */
    readonly notSource = false,
  ) {
    super(message);
  }
}

/** Turns offsets into lines and columns that start at 1. Expects `\n` at every line end. */
export class LineMap {
  private readonly starts = [0];

  constructor(text: string) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.starts.push(at + 1);
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.starts.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  columnAt(offset: number, line: number): number {
    return offset - (this.starts[line - 1] ?? 0) + 1;
  }
}
