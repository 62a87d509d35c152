import type { FactsBuilder } from '../../server/src/extract/builder';
import { UNKNOWN, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';

/** `expected` is the type that the context wants, from which a callback's parameters take theirs. */
export type Handler = (reader: Reader, node: SyntaxNode, expected?: Draft) => Draft | undefined;
export type Handlers = Record<string, Handler>;

export interface Export {
  container: DraftDeclaration;
  name: string;
  local: string;
}

/** Walks one file. A node with no handler is read for what is inside it. */
export class Reader {
  /** The function being read, and the type expected of what it returns. */
  frame: { declaration: DraftDeclaration; expected: Draft | undefined } | undefined;
  /** Exports of local names, which may be declared further down. */
  readonly exports: Export[] = [];
  /** Undefined for a script, whose top-level names are global. */
  moduleSystem: 'es' | 'commonjs' | undefined;

  constructor(
    readonly facts: FactsBuilder,
    /** Whether a compiler checks this file, so that fields and signatures are declared. */
    readonly typed: boolean,
    private readonly handlers: ReadonlyMap<string, Handler>,
    private readonly typeHandlers: ReadonlyMap<string, Handler>,
  ) {}

  read(node: SyntaxNode | undefined, expected?: Draft): Draft {
    if (!node) return UNKNOWN;
    const handler = this.handlers.get(node.type);
    if (handler) return handler(this, node, expected) ?? UNKNOWN;
    this.readAll(node.children);
    return UNKNOWN;
  }

  readAll(nodes: readonly SyntaxNode[]): void {
    for (const node of nodes) this.read(node);
  }

  type(node: SyntaxNode): Draft {
    const handler = this.typeHandlers.get(node.type);
    if (handler) return handler(this, node) ?? UNKNOWN;
    for (const child of node.children) this.type(child);
    return UNKNOWN;
  }

  optionalType(node: SyntaxNode | undefined): Draft | undefined {
    return node && this.type(node);
  }

  typeArguments(node: SyntaxNode): Draft[] | undefined {
    return node.childOfType('type_arguments')?.children.map((argument) => this.type(argument));
  }
}
