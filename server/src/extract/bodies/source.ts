import type { Named, Position } from '../../model/bodies';
import type { FactsBuilder } from '../builder';
import type { DraftDeclaration } from '../draft';
import type { Span, SyntaxNode } from '../syntax';
import type { BodySyntax, Roles } from './syntax';

/** One function of a parsed file. */
export interface FunctionSource {
  facts: FactsBuilder;
  syntax: BodySyntax;
  roles: Roles;
  declaration: DraftDeclaration;
  /** The declaration's text, with its decorators. */
  whole: Span;
  node: SyntaxNode;
  body: SyntaxNode;
  /** From the start of the declaration to its body. */
  head: string;
  comments: readonly Span[];
  /** Whether a node is another symbol's function, which is measured by itself. */
  isOther: (node: SyntaxNode) => boolean;
}

export function positionOf({ lines }: FactsBuilder, offset: number): Position {
  const line = lines.lineAt(offset);
  return { line, column: lines.columnAt(offset, line) };
}

export function namedAt(facts: FactsBuilder, node: SyntaxNode): Named {
  return { ...positionOf(facts, node.start), name: node.text };
}
