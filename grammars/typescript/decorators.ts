import type { DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { named } from './names';
import type { Reader } from './reader';

export const decoratorsOf = (node: SyntaxNode): SyntaxNode[] =>
  node.children.filter(({ type }) => type === 'decorator');

export function readDecorators(reader: Reader, decorators: SyntaxNode[], target: DraftDeclaration): void {
  for (const { first: expression } of decorators) {
    if (!expression) continue;
    target.traits |= Trait.Decorated;
    reader.facts.within(target, undefined, () => {
      const callee = expression.child('function') ?? expression;
      const found = named(reader, callee);
      if (found) reader.facts.use(UseKind.Decorate, found.term, found.at, found.name);
      else reader.read(callee);
      reader.read(expression.child('arguments'));
    });
  }
}
