/** Imports, and what a module offers to its importers. */
import { member } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { stringValue } from './nodes';
import type { Handlers, Reader } from './reader';

const dotted = (node: SyntaxNode | undefined): string => node?.text.replaceAll(/[\s\\]/g, '') ?? '';

/** Collects the names of `__all__ = […]`, and of `__all__ += […]` when `adds`. */
export function readPublicNames(
  { facts }: Reader,
  target: SyntaxNode,
  value: SyntaxNode | undefined,
  adds = false,
): void {
  if (facts.scope.kind !== 'module' || target.text !== '__all__' || !value) return;
  const names = ['list', 'tuple', 'expression_list'].includes(value.type)
    ? value.children.map(stringValue)
    : [undefined];
  const before = adds ? facts.publicNames : [];
  // A list that is partly computed is no list: every public name may be in it.
  facts.publicNames = before && names.every((name) => name !== undefined) ? [...before, ...names] : undefined;
}

/** Every top-level name can be imported. */
export function finishModule({ facts }: Reader): void {
  if (/^__all__\.(?:append|extend)\(/m.test(facts.tree.text)) facts.publicNames = undefined;
  for (const name of facts.moduleScope.bindings.keys()) facts.addMember(facts.module, name, facts.name(name));
  for (const declaration of facts.declarations) {
    if (declaration.parent !== 0) continue;
    if (facts.publicNames?.includes(declaration.name)) declaration.traits &= ~Trait.Private;
    if (!(declaration.traits & Trait.Private)) declaration.traits |= Trait.Exported;
  }
}

export const importHandlers: Handlers = {
  import_statement(reader, node) {
    for (const item of node.children) {
      const [path, alias] = [dotted(item.child('name') ?? item), item.child('alias')?.text];
      const module = reader.facts.loads.add(reader.facts.import(path), item);
      const top = path.split('.')[0] ?? path;
      reader.define(alias ?? top, alias ? module : reader.facts.import(top));
    }
    return undefined;
  },
  import_from_statement(reader, node) {
    const { facts } = reader;
    const module = facts.import(dotted(node.child('module_name')));
    const taken = node.children.filter(({ field }) => field === 'name');
    facts.loads.add(module, node, { names: taken.map((item) => dotted(item.child('name') ?? item)) });
    for (const item of node.children) {
      const name = dotted(item.child('name') ?? item);
      if (item.type === 'wildcard_import') (facts.module.bases ??= []).unshift(module);
      else if (item.field === 'name') reader.define(item.child('alias')?.text ?? name, member(module, name));
    }
    return undefined;
  },
  future_import_statement: () => undefined,
};
