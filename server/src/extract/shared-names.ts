import { extensionKey, Trait } from '../model/facts';
import type { FactsBuilder } from './builder';
import type { DraftDeclaration } from './draft';

function addMembers(
  builder: FactsBuilder,
  container: DraftDeclaration,
  prefix: string,
  names: Set<string>,
): void {
  for (const [key, meaning] of container.members ?? []) {
    if (key.startsWith(extensionKey(''))) continue;
    const inner = builder.declarationOf(meaning);
    const isOpen =
      inner?.kind === 'namespace' && !(inner.traits & Trait.Symbol) && inner.parent === container.index;
    names.add(isOpen ? `${prefix}${key}.` : prefix + key);
    if (isOpen) addMembers(builder, inner, `${prefix}${key}.`, names);
  }
}

/** See `FileFacts.shares`. */
export function sharedNames(builder: FactsBuilder): string[] | undefined {
  const names = new Set<string>();
  if (builder.sharesMembers) addMembers(builder, builder.module, '', names);
  for (const { kind, name, members, conforms } of builder.declarations) {
    if (kind !== 'extension') continue;
    const type = extensionKey(name.slice(name.lastIndexOf('.') + 1));
    if (conforms) names.add(type);
    for (const key of members?.keys() ?? []) names.add(`${type}.${key}`);
  }
  return names.size > 0 ? [...names] : undefined;
}
