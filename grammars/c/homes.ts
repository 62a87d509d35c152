/** What a declaration is a member of: the place where it stands, or the class or namespace that its name gives. */
import { declared, instance, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { bareOf, pathOf } from './names';
import type { Reader } from './reader';

export interface Home {
  container: DraftDeclaration;
  /** False only when it surely belongs to no class. */
  isMember: boolean;
  className: string;
  /** The classes and namespaces that its qualified name brings into scope, innermost first. */
  around: Draft[];
}

/** `qualifier` is all of the declared name but its last step. */
export function homeOf(reader: Reader, qualifier: readonly (SyntaxNode | undefined)[]): Home {
  const { facts, place } = reader;
  const path = pathOf(reader, qualifier);
  if (!path) {
    const container = qualifier.length > 0 ? facts.module : (place.container ?? place.namespace);
    return { container, isMember: container.kind === 'class', className: container.name, around: [] };
  }
  facts.use(UseKind.Mention, path.term, path.at, path.name);
  const around: Draft[] = [];
  for (let term = path.term; term.op === 'member'; term = term.of) around.push(term.of);
  // Namespaces are no part of a qualified name, and are told from classes by their spelling alone.
  const names = qualifier.flatMap((step) => (step ? bareOf(step).text : []));
  const firstClass = names.findIndex((name, at) => at === names.length - 1 || /^[A-Z].*[a-z]/.test(name));
  const container = facts.declareExtension(names.slice(firstClass).join('.'), instance(path.term, path.args));
  const self: Draft = { op: 'ownClass', of: declared(container) };
  return { container, isMember: true, className: path.name, around: [self, ...around] };
}
