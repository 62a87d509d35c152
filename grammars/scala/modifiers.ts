/** What stands before a definition: its modifiers and its annotations. */
import { UNKNOWN, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import type { Annotation, AnnotationValue } from '../jvm/annotations';
import { PACKAGE_PRIVATE } from '../jvm/packages';
import type { Reader } from './reader';
import { classNamed, lastNameIn } from './types';

export const says = (node: SyntaxNode, word: string): boolean =>
  node.has(word) || !!node.childOfType('modifiers')?.has(word);

/** Who can use it, and whether the compiler may pick it by its type. */
export function traitsOf(reader: Reader, node: SyntaxNode): number {
  const { container, type, reach } = reader.home;
  const isImplicit = says(node, 'implicit') || node.type === 'given_definition';
  if (isImplicit) reader.holdImplicits.add(container);
  const picked = isImplicit ? Trait.Implicit : 0;
  const written = (node.childOfType('modifiers') ?? node).childOfType('access_modifier');
  // After a class's name, it is its constructor's.
  const access = written && written.start < (node.child('name')?.start ?? node.end) ? written : undefined;
  if (!container) return picked | Trait.Private | (says(node, 'override') ? Trait.Implicit : 0);
  if (!access?.has('private')) return picked | ((!node.childOfType('annotation') && reach) || Trait.Exported);
  const isShared = container !== type || (access.first !== undefined && access.first.text !== '[this]');
  return picked | (isShared ? PACKAGE_PRIVATE : Trait.Private);
}

function valuesIn(reader: Reader, node: SyntaxNode): AnnotationValue[] {
  if (node.type === 'call_expression' && node.first?.text === 'Array')
    return node.child('arguments')?.children.flatMap((it) => valuesIn(reader, it)) ?? [];
  return [{ text: reader.textOf(reader.read(node)), written: node.text, at: node }];
}

/** Reads them as code of the builder's owner, and gives them to `target`. */
export function readAnnotations(
  reader: Reader,
  definition: SyntaxNode,
  target?: DraftDeclaration,
): Annotation[] {
  return definition.children.flatMap((node) => {
    const written = node.type === 'annotation' ? node.child('name') : undefined;
    if (!written) return [];
    const path = written.type === 'generic_type' ? (written.first ?? written) : written;
    const term = classNamed(reader, path, UseKind.Mention) ?? UNKNOWN;
    if (path !== written) reader.type(written.child('type_arguments'));
    if (target) reader.facts.annotate(target, path.text, node, term);
    const values = new Map<string, AnnotationValue[]>();
    for (const argument of node.child('arguments')?.children ?? []) {
      const isNamed = argument.type === 'assignment_expression';
      const element = isNamed ? (argument.first?.text ?? '') : 'value';
      values.set(element, [
        ...(values.get(element) ?? []),
        ...valuesIn(reader, (isNamed && argument.children[1]) || argument),
      ]);
    }
    return { name: lastNameIn(written).text, at: node, values };
  });
}
