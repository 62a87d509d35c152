import { declared, resultOf, type Argument, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, Trait, UseKind } from '../../server/src/model/facts';
import { noteDecorator } from './crossings/decorated';
import { readComponentMetadata } from './markup/angular';
import { named } from './names';
import type { Reader } from './reader';

export const decoratorsOf = (node: SyntaxNode): SyntaxNode[] =>
  node.children.filter(({ type }) => type === 'decorator');

function readDecorator(reader: Reader, expression: SyntaxNode, passed: Argument[] | undefined): void {
  const { facts } = reader;
  const [factory, list] = [expression.child('function'), expression.child('arguments')];
  const found = named(reader, factory ?? expression);
  if (!found) reader.read(factory ?? expression);
  const given = list?.children.map((argument, position) => ({ value: reader.read(argument), position }));
  facts.annotate(facts.owner, found ? (factory ?? expression).text : '', expression, found?.term);
  if (!found) return;
  const metadata = list?.first;
  if (metadata?.type === 'object' && /^(?:Component|Directive)$/.test(found.name))
    readComponentMetadata(facts, metadata, facts.owner);
  facts.use(UseKind.Decorate, found.term, found.at, found.name, ANY_COUNT, given ?? passed);
  if (list && passed) facts.use(UseKind.Decorate, resultOf(found.term), list, '', ANY_COUNT, passed);
}

export function readDecorators(reader: Reader, decorators: SyntaxNode[], target: DraftDeclaration): void {
  const passed = target.kind === 'method' ? [{ value: declared(target), position: 0 }] : undefined;
  for (const { first: expression } of decorators) {
    if (!expression) continue;
    target.traits |= Trait.Decorated;
    reader.facts.within(target, undefined, () => {
      readDecorator(reader, expression, passed);
      noteDecorator(reader, expression, target);
    });
  }
}
