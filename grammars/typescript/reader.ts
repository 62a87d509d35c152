import type { FactsBuilder } from '../../server/src/extract/builder';
import type { Draft, DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { LocalValues } from '../common/local-values';
import { Walker, type HandlerOf, type HandlersOf, type HandlerTable } from '../common/walker';

export type Handler = HandlerOf<Reader>;
export type Handlers = HandlersOf<Reader>;

interface Export {
  container: DraftDeclaration;
  name: string;
  local: string;
}

export class Reader extends Walker<Reader> {
  /** The function being read, and the type expected of what it returns. */
  frame: { declaration: DraftDeclaration; expected: Draft | undefined } | undefined;
  /** Exports of local names, which may be declared further down. */
  readonly exports: Export[] = [];
  /** Undefined for a script, whose top-level names are global. */
  moduleSystem: 'es' | 'commonjs' | undefined;
  /** By a constant's name, the arguments of the `path.join` that makes it. */
  readonly joinedPaths = new Map<string, readonly SyntaxNode[]>();
  readonly locals = new LocalValues(this.facts);

  constructor(
    facts: FactsBuilder,
    /** Whether a compiler checks this file, so that fields and signatures are declared. */
    readonly typed: boolean,
    handlers: HandlerTable<Reader>,
    typeHandlers: HandlerTable<Reader>,
  ) {
    super(facts, handlers, typeHandlers);
  }

  typeArguments(node: SyntaxNode): Draft[] | undefined {
    return node.childOfType('type_arguments')?.children.map((argument) => this.type(argument));
  }
}
