/** What differs between the symbols of two snapshots, so that the fans which it cannot touch are kept. */
import { isDeepStrictEqual } from 'node:util';
import { Trait } from '../model/facts';
import { Override, type IndexedFile, type LinkedSymbol } from '../model/linked';
import { has, type SymbolTable } from './symbol-table';

export const sameNumbers = (a: ArrayLike<number> = [], b: ArrayLike<number> = []): boolean => {
  if (a === b) return true;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length && at === b.length;
};

const sameRole = (a: IndexedFile, b: IndexedFile): boolean =>
  a.path === b.path &&
  a.role.test === b.role.test &&
  a.ambient === b.ambient &&
  a.role.autoImported === b.role.autoImported;

export const sameStructure = (a: IndexedFile, b: IndexedFile | undefined): boolean =>
  a === b || (b !== undefined && sameRole(a, b) && a.linked.structure === b.linked.structure);

const sameSymbol = (a: LinkedSymbol, b: LinkedSymbol | undefined): boolean =>
  a.kind === b?.kind &&
  a.callable === b.callable &&
  a.parent === b.parent &&
  a.traits === b.traits &&
  a.fewest === b.fewest &&
  a.most === b.most &&
  a.shape === b.shape &&
  sameNumbers(a.ancestors, b.ancestors) &&
  sameNumbers(a.constructors, b.constructors);

/** Undefined when a type, an override or the order differs, so that any of the file's symbols may matter. */
function changedSymbols(
  file: IndexedFile,
  other: IndexedFile,
  otherTable: SymbolTable,
): LinkedSymbol[] | undefined {
  if (!sameRole(file, other) || !sameNumbers(file.linked.overrides, other.linked.overrides)) return undefined;
  const changed = file.linked.symbols.filter((it) => !sameSymbol(it, otherTable.at(it.node)));
  const own = new Set(file.linked.symbols.map(({ node }) => node));
  const inOrder = sameNumbers(
    [...own].filter((node) => otherTable.has(node)),
    other.linked.symbols.map(({ node }) => node).filter((node) => own.has(node)),
  );
  return inOrder && changed.every(({ callable, kind }) => callable || kind === 'variable')
    ? changed
    : undefined;
}

/** Calls `visit` with each file of either table that the other does not have as it is, and its version there. */
export function eachDifference(
  before: SymbolTable,
  after: SymbolTable,
  visit: (
    file: IndexedFile,
    counterpart: IndexedFile | undefined,
    table: SymbolTable,
    other: SymbolTable,
  ) => void,
): void {
  for (const [table, other] of [
    [before, after],
    [after, before],
  ] as const) {
    table.files.forEach((file, at) => {
      if (file === other.files[at]) return;
      const module = other.at(file.linked.symbols[0]?.node ?? -1);
      const counterpart = module && other.fileOf(module);
      if (counterpart !== file) visit(file, counterpart, table, other);
    });
  }
}

interface Difference {
  /** The nodes of every name whose guesses or overrides may differ. */
  names: Set<number>;
  /** Whether only functions and variables came, went or changed. */
  typesStand: boolean;
}

export function differenceBetween(before: SymbolTable, after: SymbolTable): Difference {
  const names = new Set<number>();
  let typesStand = true;
  eachDifference(before, after, (file, counterpart, table, other) => {
    if (sameStructure(file, counterpart)) return;
    const { symbols, overrides } = file.linked;
    const changed = counterpart && changedSymbols(file, counterpart, other);
    typesStand &&=
      changed?.some((it) => has(it, Trait.Structural) && !it.callable) === false &&
      isDeepStrictEqual(file.linked.shapes, counterpart?.linked.shapes);
    for (const { nameNode } of changed ?? symbols) names.add(nameNode);
    for (let at = 0; !changed && at < overrides.length; at++) {
      const symbol = at % Override.Width === Override.Within ? undefined : table.at(overrides[at] ?? -1);
      if (symbol) names.add(symbol.nameNode);
    }
  });
  return { names, typesStand };
}
