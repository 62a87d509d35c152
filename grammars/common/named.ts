import type { FactsBuilder } from '../../server/src/extract/builder';
import type { Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import type { UseKind } from '../../server/src/model/facts';

/** What a name or a chain of members names. */
export interface Named {
  term: Draft;
  /** Where the last name stands, and its text. */
  at: SyntaxNode;
  name: string;
}

/** Makes a language's `readNamed` from its `named`: it records the use of the last name, and gives its value. */
export function namedReader<Reader extends { facts: FactsBuilder }>(
  named: (reader: Reader, node: SyntaxNode) => Named | undefined,
): (reader: Reader, node: SyntaxNode, kind: UseKind) => Draft | undefined {
  return (reader, node, kind) => {
    const found = named(reader, node);
    return found && reader.facts.narrowed(node, reader.facts.use(kind, found.term, found.at, found.name));
  };
}
