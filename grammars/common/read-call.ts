import type { Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';

/** A call that has been read. */
export interface Call {
  node: SyntaxNode;
  /** The callee's last name, and what it means. */
  name: string;
  callee: Draft;
  /** For a method: what it is called on, as written and as meant. */
  object: SyntaxNode | undefined;
  receiver: Draft | undefined;
  args: readonly SyntaxNode[];
  /** The values of the first arguments. */
  values: readonly Draft[];
  result: Draft;
}
