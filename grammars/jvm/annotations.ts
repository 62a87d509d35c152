/** An annotation without its syntax, so that frameworks are read once for all the languages of the JVM. */
import type { Text } from '../../server/src/extract/crossings';
import type { Span } from '../../server/src/extract/syntax';

export interface AnnotationValue {
  /** For a string. A constant is a draft in it. */
  text: Text;
  /** As it stands in the source. */
  written: string;
  at: Span;
}

export interface Annotation {
  /** Its last name. */
  name: string;
  at: Span;
  /** By element, which is `value` when none is named. An array gives several. */
  values: ReadonlyMap<string, readonly AnnotationValue[]>;
}

export const annotationNamed = (annotations: readonly Annotation[], name: string): Annotation | undefined =>
  annotations.find((it) => it.name === name);

/** The values of the first of the elements that is given. */
export function valuesOf(
  annotation: Annotation | undefined,
  ...elements: string[]
): readonly AnnotationValue[] {
  return elements.map((it) => annotation?.values.get(it)).find((it) => it?.length) ?? [];
}
