import type { Draft } from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import type { Reader } from '../reader';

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
  /** Whether it is a decorator, of `facts.owner`. */
  decorates: boolean;
}

/** By the callee's last name. */
export type CallNoters = Record<string, (reader: Reader, call: Call) => void>;

export const forEach = (names: string, note: CallNoters[string]): CallNoters =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, note]));
