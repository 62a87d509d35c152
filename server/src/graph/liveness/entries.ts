/** What runs without anything in the graph calling it. */
import { Trait } from '../../model/facts';
import type { IndexedFile, LinkedSymbol } from '../../model/linked';
import type { Structure } from '../structure';
import { has, type SymbolTable } from '../symbol-table';
import { labelsIn } from './matcher';
import { matcherOf } from './patterns';

const REPORTED_KINDS = new Set(['function', 'method', 'class']);
const PUBLIC_API = "part of the library's public API";

/** Whether it can be dead code. Variables and types are never reported, and so keep alive what they name. */
export function isReportable(symbol: LinkedSymbol): boolean {
  return REPORTED_KINDS.has(symbol.kind) || has(symbol, Trait.Getter);
}

/** Whether it is a method that can satisfy an interface from outside the workspace without saying so. */
export const mayFitOutside = (symbol: LinkedSymbol): boolean =>
  symbol.shape < 0 &&
  symbol.kind === 'method' &&
  has(symbol, Trait.Structural) &&
  !has(symbol, Trait.Bodyless);

/** Whether a macro or the like has been given it, in a way that no rule can tell more of. */
export const isRegistered = (table: SymbolTable, symbol: LinkedSymbol): boolean =>
  has(symbol, Trait.Decorated) && !labelsIn(table.fileOf(symbol)).annotations.has(symbol.node);

function holdsTests(structure: Structure, symbol: LinkedSymbol): boolean {
  return symbol.kind === 'class' && structure.membersOf(symbol).some(({ kind }) => kind === 'test');
}

/** Why something outside the graph runs the symbol whenever the symbol around it is in use. */
export function conventionFor(
  structure: Structure,
  symbol: LinkedSymbol,
  isClosed: (node: number) => boolean,
): string | undefined {
  const { table } = structure;
  if (symbol.kind === 'test') return 'a test';
  if (!isReportable(symbol)) return undefined;
  if (has(symbol, Trait.Implicit))
    return mayFitOutside(symbol) ? 'a method of a well-known interface' : 'called by the language itself';
  if (isRegistered(table, symbol)) return 'handed to a decorator, which may register it';
  if (table.fileOf(symbol).role.test && (has(symbol, Trait.TestHook) || holdsTests(structure, symbol))) {
    return 'run by the test runner';
  }
  const parent = table.at(symbol.parent);
  if (!parent || has(symbol, Trait.Private)) return undefined;
  if (symbol.name === 'main' && parent.parent < 0) return 'a main function';
  return has(parent, Trait.OutsideBase) && !isClosed(parent.node)
    ? 'a method that a base class from outside the workspace may call'
    : undefined;
}

/** Whether the symbol is live whenever the symbol around it is. */
export function isKept(
  structure: Structure,
  symbol: LinkedSymbol,
  isClosed: (node: number) => boolean,
): boolean {
  if (!isReportable(symbol) || has(symbol, Trait.Handed)) return true;
  return conventionFor(structure, symbol, isClosed) !== undefined;
}

/** Why all that a file offers is an entry point, if it is. */
function reasonToOffer({ linked, role, entry }: IndexedFile): string | undefined {
  if (linked.publishes === 'nothing') return undefined;
  const listed =
    linked.publishes === 'listed' && role.kind === 'library' && !role.privateModule && !role.test;
  return entry ?? (listed ? PUBLIC_API : undefined);
}

function namedInSettings(file: IndexedFile, module: LinkedSymbol | undefined): LinkedSymbol[] {
  const { entryPoints } = file.root.settings;
  if (entryPoints.length === 0) return [];
  const match = matcherOf(entryPoints);
  return file.linked.symbols.filter((symbol) => {
    const how = match(file, symbol);
    return (
      how === 'symbol' || (how === 'file' && symbol.parent === module?.node && !has(symbol, Trait.Private))
    );
  });
}

function handedMethods(structure: Structure, { linked, role }: IndexedFile): LinkedSymbol[] {
  return linked.reflections.flatMap((reflection) => {
    const type = reflection.among === 'handed' ? structure.table.at(reflection.type) : undefined;
    if (!type || (role.test && !structure.table.inTest(type))) return [];
    return structure.membersOf(type).filter(mayFitOutside);
  });
}

/** The entry points by node, each with its reason. Top-level code is not among them. */
export function entryPointsOf(structure: Structure, files: readonly IndexedFile[]): Map<number, string> {
  const entries = new Map<number, string>();
  const opened = new Set<number>();
  const typesPublished = new Set<number>();
  const publish = (symbol: LinkedSymbol | undefined, reason: string): void => {
    if (!symbol || symbol.parent < 0 || entries.has(symbol.node)) return;
    entries.set(symbol.node, reason);
    if (symbol.callable || symbol.kind === 'property') return;
    for (const type of [symbol.node, ...(symbol.ancestors ?? [])]) {
      if (typesPublished.size === typesPublished.add(type).size) continue;
      for (const member of structure.childrenOf(type))
        if (!has(member, Trait.Private)) publish(member, reason);
    }
  };
  for (const file of files) {
    for (const [node, reason] of file.linked.entries) publish(structure.table.at(node), reason);
  }
  for (const file of files) {
    const reason = reasonToOffer(file);
    const module = structure.table.at(file.linked.symbols[0]?.node ?? -1);
    if (reason && module) for (const symbol of structure.offeredBy(module, opened)) publish(symbol, reason);
    for (const symbol of namedInSettings(file, module)) publish(symbol, 'an entry point in callscope.json');
  }
  for (const file of files) {
    for (const member of handedMethods(structure, file))
      publish(member, `a method of a type that ${file.path} hands to outside code`);
  }
  return entries;
}
