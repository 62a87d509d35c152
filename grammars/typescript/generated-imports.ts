import { member } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { keyName, stringValue } from './nodes';
import type { Reader } from './reader';

/** Nuxt's `#imports` and `#components` spell out what the build would import anyway. False for any other import. */
export function readGeneratedImport({ facts }: Reader, node: SyntaxNode): boolean {
  const specifier = stringValue(node.child('source'));
  if (specifier !== '#imports' && specifier !== '#components') return false;
  const list = node.childOfType('import_clause')?.childOfType('named_imports');
  for (const { first, children } of list?.children ?? []) {
    const name = keyName(first) ?? '';
    facts.scope.bind(
      children.at(-1)?.text ?? name,
      specifier === '#imports' ? { op: 'global', name } : member(facts.import(name, 'component'), 'default'),
    );
  }
  return list !== undefined;
}
