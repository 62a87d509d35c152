/** What stands before a declaration: its modifiers and its annotations. */
import { UNKNOWN, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import type { Annotation, AnnotationValue } from '../jvm/annotations';
import { PACKAGE_PRIVATE } from '../jvm/packages';
import type { Reader } from './reader';
import { typeAt } from './types';

/** Marks for the rules what its author says is used from where no tool looks. */
const UNUSED = 'kotlin.KnownUnused';

export class Modifiers {
  private readonly nodes: readonly SyntaxNode[];

  constructor(declaration: SyntaxNode) {
    this.nodes = declaration.childOfType('modifiers')?.children ?? [];
  }

  get annotations(): SyntaxNode[] {
    return this.nodes.filter(({ type }) => type === 'annotation');
  }

  has(word: string): boolean {
    return this.nodes.some((it) => it.has(word));
  }

  /** The first string that the annotation is given, or an empty one. Undefined without the annotation. */
  annotated(name: string): string | undefined {
    const found = this.annotations.find((it) => pathIn(it).at(-1)?.text === name);
    return found && (/"(.*?)"/.exec(found.text)?.[1] ?? '');
  }

  /** Who can use it, and whether the compiler needs it though nothing names it. */
  traits({ home }: Reader): number {
    const isNeeded = this.has('actual') || this.has('operator');
    const needed = (isNeeded ? Trait.Implicit : 0) | (this.has('expect') ? Trait.Bodyless : 0);
    if (!home.container || this.has('private')) return needed | Trait.Private;
    if (this.has('internal')) return needed | PACKAGE_PRIVATE;
    // A public class may inherit it, and a framework may want it to be public.
    const isOwn = !this.has('override') && this.annotations.length === 0;
    return needed | ((isOwn && home.reach) || Trait.Exported);
  }
}

/** An annotation is a type with arguments or, where it was made a statement, a call. */
function pathIn(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node || node.type === 'identifier') return node ? [node] : [];
  if (node.type === 'user_type' || node.type === 'navigation_expression')
    return node.children.flatMap(pathIn);
  if (node.type === 'type_arguments' || node.type === 'type_modifiers') return [];
  return pathIn(node.children.find(({ type }) => type !== 'use_site_target'));
}

function argumentsIn(annotation: SyntaxNode): readonly SyntaxNode[] {
  const loose = annotation.childOfType('parenthesized_expression');
  return loose ? [loose] : (annotation.children.at(-1)?.childOfType('value_arguments')?.children ?? []);
}

function valuesIn(reader: Reader, node: SyntaxNode | undefined): AnnotationValue[] {
  if (!node) return [];
  if (node.type === 'collection_literal') return node.children.flatMap((it) => valuesIn(reader, it));
  if (node.type === 'call_expression' && node.first?.text === 'arrayOf')
    return node.children.at(-1)?.children.flatMap((it) => valuesIn(reader, it.children.at(-1))) ?? [];
  return [{ text: reader.textOf(reader.read(node)), written: node.text, at: node }];
}

/** Reads them as code of the builder's owner, and gives them to `target`. */
export function readAnnotations(
  reader: Reader,
  nodes: readonly SyntaxNode[],
  target?: DraftDeclaration,
): Annotation[] {
  return nodes.map((node) => {
    const path = pathIn(node);
    const term = path.length > 0 ? typeAt(reader, path) : UNKNOWN;
    if (target) reader.facts.annotate(target, path.map(({ text }) => text).join('.'), node, term);
    if (target && /^@Suppress\b[^]*"unused"/i.test(node.text)) reader.facts.annotate(target, UNUSED, node);
    const values = new Map<string, AnnotationValue[]>();
    for (const argument of argumentsIn(node)) {
      const element = argument.has('=') ? (argument.first?.text ?? '') : 'value';
      values.set(element, [...(values.get(element) ?? []), ...valuesIn(reader, argument.children.at(-1))]);
    }
    return { name: path.at(-1)?.text ?? '', at: node, values };
  });
}
