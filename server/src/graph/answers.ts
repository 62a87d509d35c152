/** What a language server's answers do to the targets of sites. */
import { groundOf, isCertain, isLikelyReceiver, Reason } from '../model/confidence';
import { Trait } from '../model/facts';
import { isCall, NO_NODE, Site, SiteKind, Slot, type IndexedFile, type LinkedSymbol } from '../model/linked';
import type { FileAnswers, SiteAnswer } from '../model/snapshot';
import { isGuess, isSettled, keyOf, sitesOf, type TargetRow } from './open-sites';
import { has } from './symbol-table';

type Lookup = (id: string) => LinkedSymbol | undefined;

/** What the call is dispatched from. Syntax may know a narrower receiver, or that there is no dispatch. */
function receiverOf(symbol: LinkedSymbol, before: readonly TargetRow[]): number {
  if (symbol.kind !== 'method' && symbol.kind !== 'property') return NO_NODE;
  const known = before.find(([node, reason]) => node === symbol.node && reason === Reason.Variant);
  return known?.[2] ?? (symbol.shape >= 0 ? symbol.node : symbol.parent);
}

function namedTargets(
  named: readonly LinkedSymbol[],
  alsoOutside: boolean,
  before: readonly TargetRow[],
): TargetRow[] {
  const constructors = named.filter(({ kind }) => kind === 'constructor');
  // A class and its constructors are one answer, as are a getter and its setter.
  const wholes = new Set(
    named
      .filter((it) => !has(it, Trait.Setter) || !named.some((other) => has(other, Trait.Getter)))
      .map((it) => (it.kind === 'constructor' ? it.parent : it.node)),
  );
  const hasClass = named.some(({ kind }) => kind === 'class');
  const count = hasClass ? named.filter(({ kind }) => kind === 'class').length : wholes.size;
  const reason = count > 1 || alsoOutside ? Reason.TypedUnion : Reason.Typed;
  const overloaded = new Set(constructors.map(({ name }) => name)).size < constructors.length;
  return named.flatMap((symbol): TargetRow[] => {
    if (symbol.kind === 'constructor') {
      const own: TargetRow = [symbol.node, overloaded ? Reason.TypedUnion : reason, NO_NODE];
      return hasClass ? [own] : [own, [symbol.parent, reason, NO_NODE]];
    }
    const rows: TargetRow[] = [[symbol.node, reason, receiverOf(symbol, before)]];
    if (has(symbol, Trait.Reassigned) || (symbol.callable && has(symbol, Trait.Decorated)))
      rows.push([symbol.node, Reason.Flow, Slot.Value]);
    return rows;
  });
}

/** What runs when a class is named without a constructor. */
function impliedConstructors(
  named: readonly LinkedSymbol[],
  reason: number,
  lookUp: (node: number) => LinkedSymbol | undefined,
): TargetRow[] {
  if (named.some(({ kind }) => kind === 'constructor')) return [];
  return named.flatMap(({ constructors = [] }) => {
    // Those of one name are overloads or variants, whereas `__new__` and `__init__` both run.
    const overloaded = new Set(constructors.map((node) => lookUp(node)?.name)).size < constructors.length;
    return constructors.map((node): TargetRow => [node, overloaded ? Reason.Variant : reason, NO_NODE]);
  });
}

/** Whether a target that syntax found still stands once a server has named these symbols, or none of ours. */
function survives([, reason]: TargetRow, named: readonly LinkedSymbol[]): boolean {
  // A prototype that was not paired with its body says nothing against the body.
  const isUnpaired = named.some((it) => has(it, Trait.Forward) && !has(it, Trait.Virtual));
  if (isCertain(reason) || isUnpaired) return true;
  if (isGuess(reason)) return false;
  // The outside member may be one that the workspace overrides, or a field that holds one of its functions.
  if (named.length === 0) return true;
  // Variants are in the answer, and dispatch is derived from it.
  return !isLikelyReceiver(reason) && groundOf(reason).evidence !== 'dispatch';
}

/** Once the member is known to have a body, other types' fields of its name are out, but not what replaces it. */
function narrowed(row: TargetRow, named: readonly LinkedSymbol[]): TargetRow {
  const [node, reason, detail] = row;
  const isAnyField = reason === Reason.Flow && detail === Slot.Field;
  return isAnyField && !named.some((it) => has(it, Trait.Bodyless)) ? [node, reason, Slot.Value] : row;
}

interface SymbolLookups {
  byId: Lookup;
  byNode: (node: number) => LinkedSymbol | undefined;
}

/** Undefined when the answer changes nothing. */
function targetsAfter(
  answer: SiteAnswer,
  before: readonly TargetRow[],
  symbols: SymbolLookups,
): TargetRow[] | undefined {
  if (answer.is === 'unsettled') return undefined;
  if (answer.is === 'outside') return before.filter((row) => survives(row, []));
  const named = answer.ids.flatMap((id) => symbols.byId(id) ?? []);
  if (named.length < answer.ids.length) return undefined;
  const typed = namedTargets(named, answer.alsoOutside ?? false, before);
  const variants = answer.variants?.flatMap((id) => symbols.byId(id) ?? []) ?? [];
  const namesOnlyClasses = named.every(({ kind }) => kind === 'class');
  // Syntax has narrowed the constructors by their arguments, which a bare class does not.
  const isKnown =
    namesOnlyClasses && before.some(([node, reason]) => isCertain(reason) && node === named[0]?.node);
  if (isKnown) return undefined;
  const rows: TargetRow[] = [
    ...before.filter(([, reason]) => isCertain(reason)),
    ...typed,
    ...impliedConstructors(
      named,
      answer.anyConstructor ? Reason.Variant : (typed[0]?.[1] ?? Reason.Typed),
      symbols.byNode,
    ),
    ...variants.map((it): TargetRow => [it.node, Reason.Variant, receiverOf(it, before)]),
    ...before.filter((row) => survives(row, named)).map((row) => narrowed(row, named)),
  ];
  const same = (a: TargetRow, b: TargetRow): boolean =>
    a[0] === b[0] && (a[1] < Reason.Name ? b[1] < Reason.Name : a[1] === b[1] && a[2] === b[2]);
  return rows.filter((row, at) => rows.findIndex((other) => same(row, other)) === at);
}

export function applyAnswers(file: IndexedFile, answers: FileAnswers, symbols: SymbolLookups): IndexedFile {
  const sites = file.linked.sites.slice();
  const names = file.linked.names.split('\n');
  const targets: number[] = [];
  for (const { site, cells, rows } of sitesOf(file)) {
    const [line = 0, column = 0, kind = 0, , name = 0] = cells;
    // An implicit call has no name, and may stand at the same place as one that has.
    const answer = !names[name] || isSettled(rows) ? undefined : answers.get(keyOf(line, column));
    const after = answer && targetsAfter(answer, rows, symbols);
    for (const row of after ?? rows) targets.push(site, ...row);
    if (answer?.is === 'outside' && isCall(kind) && (kind === SiteKind.Call || after?.length === 0))
      sites[site * Site.Width + Site.Kind] = SiteKind.OutsideCall;
  }
  return { ...file, linked: { ...file.linked, sites, targets: Int32Array.from(targets) } };
}
