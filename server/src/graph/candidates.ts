/** Who may be meant by a guess, a dispatch or an escape. */
import { GROUNDS, Reason, shareAmong, TEST_CANDIDATE_SHARE } from '../model/confidence';
import { Trait } from '../model/facts';
import { NameDetail, NO_NODE, type LinkedSymbol } from '../model/linked';
import type { Structure } from './structure';
import { has } from './symbol-table';

export interface Candidate {
  node: number;
  reason: Reason;
  /** What the confidence of the site's own reason is multiplied by. */
  share: number;
}

/** A set of candidates that many sites can share. */
export interface FanKey {
  reason: Reason;
  node: number;
  detail: number;
  fromTest: boolean;
}

/** Shares a reason's confidence out. From production code, what is in test files hardly counts. */
export function weigh(
  { table }: Structure,
  symbols: readonly LinkedSymbol[],
  reason: Reason,
  fromTest: boolean,
  scale = 1,
): Candidate[] {
  const isRemote = (symbol: LinkedSymbol): boolean => !fromTest && table.inTest(symbol);
  const near = symbols.filter((symbol) => !isRemote(symbol)).length;
  return symbols.map((symbol) => ({
    node: symbol.node,
    reason,
    share:
      scale *
      (isRemote(symbol)
        ? TEST_CANDIDATE_SHARE * shareAmong(reason, symbols.length)
        : shareAmong(reason, near)),
  }));
}

function accepts(symbol: LinkedSymbol, detail: number): boolean {
  if (detail === NameDetail.Write) return symbol.kind === 'property' && !has(symbol, Trait.Getter);
  if (has(symbol, Trait.Setter)) return false;
  if (detail === NameDetail.Read) return true;
  if (!symbol.callable) return symbol.kind === 'class';
  if (detail === NameDetail.AnyCall || has(symbol, Trait.Getter)) return true;
  return detail >= symbol.fewest && (symbol.most < 0 || detail <= symbol.most);
}

function namedIn(structure: Structure, nameNode: number, prefix = false): LinkedSymbol[] {
  const { table } = structure;
  const { languageId, name } = table.nodes.nameAt(nameNode);
  const symbols = prefix ? structure.symbolsWithPrefix(name) : structure.symbolsNamed(name);
  return symbols.filter((symbol) => table.fileOf(symbol).languageId === languageId);
}

function byDispatch(structure: Structure, { node, detail, fromTest }: FanKey): Candidate[] {
  const { table } = structure;
  const member = table.get(node);
  const declared = structure.overridesOf(node, detail === node ? undefined : detail);
  const anyDeclared = new Set(structure.overridesOf(node));
  const shaped = structure.structuralMatches(member, detail).filter((it) => !anyDeclared.has(it.node));
  return [
    ...weigh(
      structure,
      declared.flatMap((it) => table.at(it) ?? []),
      Reason.Override,
      fromTest,
      GROUNDS[Reason.Override].confidence,
    ),
    ...weigh(structure, shaped, Reason.Structural, fromTest, GROUNDS[Reason.Structural].confidence),
  ];
}

function matching(structure: Structure, { reason, node, detail }: FanKey): readonly LinkedSymbol[] {
  const { table } = structure;
  switch (reason) {
    case Reason.Escape:
      return table.at(node)
        ? structure.offeredBy(table.get(node)).filter(({ kind }) => kind !== 'module')
        : [];
    case Reason.Computed:
      return namedIn(structure, node, true).filter(
        (it) =>
          it.callable &&
          structure.isMember(it) &&
          (detail === NO_NODE || structure.related(it.parent, detail)),
      );
    case Reason.TopLevelName:
      return namedIn(structure, node).filter(
        (it) =>
          (it.callable || it.kind === 'class') &&
          table.at(it.parent)?.kind === 'module' &&
          !has(it, Trait.Private) &&
          (detail === NameDetail.Read || table.fileOf(it).ambient),
      );
    default:
      return namedIn(structure, node).filter((it) => structure.isMember(it) && accepts(it, detail));
  }
}

export function candidatesOf(structure: Structure, key: FanKey): Candidate[] {
  if (key.reason === Reason.Override) return byDispatch(structure, key);
  return weigh(structure, [...new Set(matching(structure, key))], key.reason, key.fromTest);
}
