import type { GraphSymbol, OpenSite, SourceFile } from '../model/snapshot';
import type { Revision } from './revision';

/**
 * A server knows one build. These are the definitions that other builds may have in place of those that it named:
 * what syntax could not choose among, overloads excepted, and the namesakes that the language takes for variants.
 */
export function variantsOf(
  revision: Revision,
  site: OpenSite,
  named: readonly GraphSymbol[],
  textOf: (file: SourceFile) => string,
): GraphSymbol[] {
  const { language, snapshot } = revision;
  const { servers } = language;
  const textAt = (path: string): string => {
    const file = snapshot.files.get(path);
    return file && file.skipped === undefined ? textOf(file) : '';
  };
  const found = new Map<string, GraphSymbol>();
  const overloads = new Set<string>();
  for (const symbol of servers?.isVariant ? named : []) {
    for (const other of revision.namesakesOf(symbol)) {
      if (other.id === symbol.id) continue;
      if (servers?.isVariant?.(symbol, other, textAt)) found.set(other.id, other);
      else if (other.path === symbol.path) overloads.add(other.id);
    }
  }
  for (const id of site.variants ?? []) {
    const symbol = overloads.has(id) ? undefined : revision.published.graph.symbolById(id);
    if (symbol) found.set(id, symbol);
  }
  for (const { id } of named) found.delete(id);
  return [...found.values()];
}
