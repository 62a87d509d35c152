import { Override, type IndexedFile, type LinkedSymbol } from '../model/linked';
import type { SymbolTable } from './symbol-table';

export const sameStructure = (a: IndexedFile, b: IndexedFile | undefined): boolean =>
  a === b ||
  (a.path === b?.path &&
    a.linked.structure === b.linked.structure &&
    a.role.test === b.role.test &&
    a.ambient === b.ambient);

/** The nodes of every name whose guesses or overrides may differ between two snapshots' symbols. */
export function namesAffected(before: SymbolTable, after: SymbolTable): Set<number> {
  const names = new Set<number>();
  const add = (symbol: LinkedSymbol | undefined): void => {
    if (symbol) names.add(symbol.nameNode);
  };
  for (const [table, other] of [
    [before, after],
    [after, before],
  ] as const) {
    for (const file of table.files) {
      const { symbols, overrides } = file.linked;
      const counterpart = other.at(symbols[0]?.node ?? -1);
      if (counterpart && sameStructure(file, other.fileOf(counterpart))) continue;
      symbols.forEach(add);
      for (let at = 0; at < overrides.length; at += Override.Width)
        add(table.at(overrides[at + Override.Base] ?? -1));
    }
  }
  return names;
}
