import type { DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import type { Annotation, AnnotationValue } from '../jvm/annotations';
import { textOf } from './literals';
import { stepsOf } from './names';
import type { Handler, Handlers, Reader } from './reader';
import { typeNamed } from './types';

/** So common, and so plainly harmless, that rules need not see them. */
const UNRECORDED = new Set(['Override', 'SuppressWarnings', 'Deprecated', 'Nullable', 'NonNull', 'NotNull']);
const LISTS = new Set(['element_value_array_initializer', 'list_literal']);

const isAnnotation = ({ type }: SyntaxNode): boolean => type === 'annotation' || type === 'marker_annotation';

function readValues(reader: Reader, node: SyntaxNode | undefined): AnnotationValue[] {
  if (!node) return [];
  if (LISTS.has(node.type)) return node.children.flatMap((it) => readValues(reader, it));
  return [{ text: textOf(reader.read(node)), written: node.text, at: node }];
}

function readAnnotation(reader: Reader, node: SyntaxNode, target: DraftDeclaration | undefined): Annotation {
  const steps = stepsOf(node.child('name'));
  const name = steps.at(-1)?.text ?? '';
  const term = typeNamed(reader, steps, UseKind.Mention);
  if (target && !UNRECORDED.has(name))
    reader.facts.annotate(target, steps.map(({ text }) => text).join('.'), node, term);
  const values = new Map<string, AnnotationValue[]>();
  for (const argument of node.child('arguments')?.children ?? []) {
    const key = argument.type === 'element_value_pair' ? argument.child('key') : undefined;
    values.set(key?.text ?? 'value', readValues(reader, key ? argument.child('value') : argument));
  }
  return { name, at: node, values };
}

/** Those on the declaration `node`. Framework rules see them on `target`. */
export function readAnnotations(
  reader: Reader,
  node: SyntaxNode,
  target: DraftDeclaration | undefined,
): Annotation[] {
  const { children } = node.childOfType('modifiers') ?? node;
  return children.filter(isAnnotation).map((it) => readAnnotation(reader, it, target));
}

/** The last names of those on the declaration `node`, without reading them. */
export function annotationNames(node: SyntaxNode): string[] {
  const written = node.childOfType('modifiers')?.children.filter(isAnnotation) ?? [];
  return written.map((it) => stepsOf(it.child('name')).at(-1)?.text ?? '');
}

const unattached: Handler = (reader, node) => void readAnnotation(reader, node, undefined);

export const annotationHandlers: Handlers = { annotation: unattached, marker_annotation: unattached };
