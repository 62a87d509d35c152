/** Which methods are tests, and what their annotations make the runner call. */
import { chosen, member } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { valuesOf, type Annotation } from '../jvm/annotations';
import { importedAs } from '../jvm/packages';
import { isTestAnnotation } from '../jvm/tests';
import { annotationNames } from './annotations';
import { hasModifier } from './modifiers';
import type { ClassFrame, Reader } from './reader';

const SPOCK_BLOCK = /(?:^|[{;])[ \t]*(?:given|setup|when|then|expect|where)[ \t]*:/m;
const FACTORY = /^(?:([\w.$]+)#)?([\w$]+)/;
const NAMES_METHODS = /^(?:MethodSource|EnabledIf|DisabledIf)$/;

/** JUnit 3 goes by names, in a class that derives from its own. */
export function isTest(
  reader: Reader,
  node: SyntaxNode,
  name: string,
  annotations: readonly string[],
): boolean {
  if (annotations.some(isTestAnnotation)) return true;
  const owner = reader.ownClass;
  if (!owner || hasModifier(node, 'static') || hasModifier(node, 'private')) return false;
  // TestNG takes an annotated class's public methods, and Spock those that have its blocks.
  if (annotationNames(owner.node).includes('Test'))
    return annotations.length === 0 && (reader.isDynamic || hasModifier(node, 'public'));
  const isDerived = owner.node.child('superclass') !== undefined;
  if (reader.isDynamic && SPOCK_BLOCK.test(node.child('body')?.text ?? '')) return isDerived;
  return isDerived && name.startsWith('test') && !node.child('parameters')?.first;
}

/** JUnit calls the factories that a test or its class names; without a name, the one that is named like the test. */
export function useFactories(
  reader: Reader,
  { self }: ClassFrame,
  annotations: readonly Annotation[],
  test = '',
): void {
  for (const annotation of annotations) {
    if (!NAMES_METHODS.test(annotation.name)) continue;
    const values = valuesOf(annotation, 'value');
    if (values.length === 0)
      reader.facts.use(UseKind.Implicit, chosen(member(self, test), []), annotation.at, '');
    for (const { text, at } of values) {
      const [, path, name] = typeof text === 'string' ? (FACTORY.exec(text) ?? []) : [];
      const owner = path === undefined ? self : importedAs(path.split(/[.$]/), typeKey);
      if (name) reader.facts.use(UseKind.Implicit, member(owner, name), at, '');
    }
  }
}
