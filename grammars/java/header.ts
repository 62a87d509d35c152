/** A file's package and imports, and what a module declares. */
import { either, Scope, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { declarePackage, fieldKey, importedAs, packageAt } from '../jvm/packages';
import { readAnnotations } from './annotations';
import { isName, stepsOf } from './names';
import type { Handlers, Reader } from './reader';
import { typeNamed } from './types';

const pathOf = (node: SyntaxNode | undefined): string[] =>
  stepsOf(node?.children.find(isName)).map(({ text }) => text);

function readImport(reader: Reader, node: SyntaxNode, scope: Scope): Draft[] {
  const steps = pathOf(node);
  if (steps.length === 0 || node.has('module')) return [];
  reader.imports.push(steps.join('.'));
  reader.facts.packages.add(steps.slice(0, -1).join('.'));
  if (node.childOfType('asterisk')) {
    reader.facts.packages.add(steps.join('.'));
    return [packageAt(steps)];
  }
  const name = node.child('alias')?.text ?? steps.at(-1) ?? '';
  // A static import brings whatever has that name: a type, a field, or methods.
  const isStatic = node.has('static');
  if (!isStatic || /^\p{Lu}.*\p{Ll}/u.test(name)) scope.bind(typeKey(name), importedAs(steps, typeKey));
  if (!isStatic) return [];
  scope.bind(fieldKey(name), importedAs(steps, fieldKey));
  scope.bind(name, importedAs(steps, String));
  if (!/\p{Ll}/u.test(name) && !scope.bindings.has(typeKey(name)))
    scope.bind(typeKey(name), importedAs(steps, typeKey));
  return [];
}

/** Runs `read` inside the file's package, where a single import hides the package's own, and those the wildcards. */
export function inPackage(reader: Reader, read: (nodes: readonly SyntaxNode[]) => void): void {
  const { facts } = reader;
  const { root } = facts.tree;
  const header = root.childOfType('package_declaration');
  const steps = pathOf(header);
  const scope = new Scope('class', facts.moduleScope);
  const wildcards = root.children.flatMap((it) =>
    it.type === 'import_declaration' ? readImport(reader, it, scope) : [],
  );
  scope.sources = [packageAt(steps), ...(wildcards.length > 0 ? [either(wildcards)] : [])];
  facts.within(declarePackage(facts, steps), scope, () => {
    if (header) readAnnotations(reader, header, undefined);
    read(root.children.filter((it) => it !== header && it.type !== 'import_declaration'));
  });
}

export const headerHandlers: Handlers = {
  /** The module system makes the providers of a service. */
  module_declaration(reader, node) {
    for (const directive of node.child('body')?.children ?? []) {
      if (!/^(?:provides|uses)_/.test(directive.type)) continue;
      for (const name of directive.children) typeNamed(reader, stepsOf(name), UseKind.Mention);
    }
    return undefined;
  },
};
