import { member, UNKNOWN } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { Timing } from '../../server/src/model/loads';
import { keyName, stringValue } from './nodes';
import type { Reader } from './reader';

/** A bundler gives a worker's constructor or an address, and none of the file's exports. */
const WRAPPED = /[?&](?:worker|sharedworker|url)\b|^worker-loader[?!]/;

/**
 * Reads an import of what the build makes, and is false for any other. Nuxt's `#imports` and `#components` spell
 * out what it would import anyway.
 */
export function readGeneratedImport({ facts }: Reader, node: SyntaxNode): boolean {
  const specifier = stringValue(node.child('source'));
  const wrapper = node.childOfType('import_clause')?.childOfType('identifier');
  if (wrapper && specifier && WRAPPED.test(specifier)) {
    const module = facts.import(specifier.replace(/^.*!/, ''));
    facts.use(UseKind.Read, facts.loads.add(module, node, { timing: Timing.Later }), wrapper, '');
    facts.scope.bind(wrapper.text, UNKNOWN);
    return true;
  }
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
