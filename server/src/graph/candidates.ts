/** Who may be meant by a guess, a dispatch or an escape. */
import {
  GROUNDS,
  LEAST_OVERRIDE_CONFIDENCE,
  Reason,
  RIVALLED_OVERRIDE_SHARE,
  shareAmong,
  shareAtHub,
  REMOTE_CANDIDATE_SHARE,
  TEST_DOUBLE_SHARE,
} from '../model/confidence';
import { Trait } from '../model/facts';
import { NameDetail, type LinkedSymbol } from '../model/linked';
import { isOfMethodSet } from './method-sets';
import { structuralMatches } from './shapes';
import type { Structure } from './structure';
import { has } from './symbol-table';

export interface Candidate {
  node: number;
  reason: Reason;
  /** What the confidence of the site's own reason is multiplied by. */
  share: number;
  /** The same for the callers of the site's function, each of which brings about only some of the site's calls. */
  onward: number;
}

/** A set of candidates that many sites can share. */
export interface FanKey {
  reason: Reason;
  node: number;
  detail: number;
  fromTest: boolean;
}

/** With `Trait.Exported` it is private only to its package. */
const isPrivate = (symbol: LinkedSymbol): boolean =>
  has(symbol, Trait.Private) && !has(symbol, Trait.Exported);

/**
 * Shares a reason's confidence out. From production code, what is in test files hardly counts, and neither does a
 * private member beside public ones of its name. They stay candidates, since a cast can reach them.
 */
export function weigh(
  { table }: Structure,
  symbols: readonly LinkedSymbol[],
  reason: Reason,
  fromTest: boolean,
  scale = 1,
): Candidate[] {
  if (symbols.length === 0) return [];
  const prefersPublic = reason === Reason.Name && !symbols.every(isPrivate);
  const remote = symbols.map((it) => (!fromTest && table.inTest(it)) || (prefersPublic && isPrivate(it)));
  const nearShare = scale * shareAmong(reason, remote.filter((it) => !it).length || 1);
  const remoteShare = scale * REMOTE_CANDIDATE_SHARE * shareAmong(reason, symbols.length);
  const isHub = !fromTest && (reason === Reason.Flow || reason === Reason.Override);
  const hubShare = isHub ? scale * shareAtHub(symbols.length) : 0;
  return symbols.map(({ node }, at) => {
    const onward = remote[at] ? remoteShare : nearShare;
    return { node, reason, share: Math.max(onward, hubShare * (remote[at] ? TEST_DOUBLE_SHARE : 1)), onward };
  });
}

function accepts(symbol: LinkedSymbol, detail: number): boolean {
  if (detail === NameDetail.Write) return symbol.kind === 'property' && !has(symbol, Trait.Getter);
  if (has(symbol, Trait.Setter)) return false;
  if (detail === NameDetail.Read) return true;
  if (!symbol.callable) return symbol.kind === 'class';
  if (detail === NameDetail.AnyCall || has(symbol, Trait.Getter)) return true;
  return detail >= symbol.fewest && (symbol.most < 0 || detail <= symbol.most);
}

function weighOverrides(
  structure: Structure,
  member: LinkedSymbol,
  overrides: readonly LinkedSymbol[],
  fromTest: boolean,
): Candidate[] {
  const { table } = structure;
  const isRivalled = member.callable && !has(member, Trait.Bodyless);
  const scale = GROUNDS[Reason.Override].confidence * (isRivalled ? RIVALLED_OVERRIDE_SHARE : 1);
  return weigh(structure, overrides, Reason.Override, fromTest, scale).map((candidate) => {
    const inTest = table.inTest(table.get(candidate.node));
    if (inTest && !fromTest) return candidate;
    // A test mostly holds an object of the very class that it names.
    const isUnlikely = isRivalled && fromTest && !inTest;
    const raised = (share: number): number => Math.max(isUnlikely ? 0 : share, LEAST_OVERRIDE_CONFIDENCE);
    return { ...candidate, share: raised(candidate.share), onward: raised(candidate.onward) };
  });
}

function byDispatch(structure: Structure, { node, detail, fromTest }: FanKey): Candidate[] {
  const { table } = structure;
  const member = table.at(node);
  if (!member) return [];
  const declared = structure
    .overridesOf(node, detail === node ? undefined : detail)
    .flatMap((it) => table.at(it) ?? []);
  const shaped = structuralMatches(structure, member, detail).filter(
    (it) => !structure.overriddenBy(it.node).includes(node),
  );
  // A method set that a compiler checks is as good as a declaration, and far better than a shape that fits.
  const like = isOfMethodSet(structure, member) ? Reason.Override : Reason.Structural;
  const fitting = weigh(structure, shaped, like, fromTest, GROUNDS[like].confidence);
  for (const candidate of fitting) candidate.reason = Reason.Structural;
  return weighOverrides(structure, member, declared, fromTest).concat(fitting);
}

/** The functions and classes that a pasted name may be. After a star, the pattern is the name's end. */
function byPattern(structure: Structure, pattern: number): LinkedSymbol[] {
  const { nodes } = structure.table;
  const [key = '', text] = [nodes.keyAt(pattern), nodes.nameAt(pattern)];
  const [language, end] = [key.slice(0, -text.length), text.slice(1)];
  const names = text.startsWith('*')
    ? nodes.namesWhere((name) => name.endsWith(end) && name.startsWith(language))
    : nodes.namesStartingLike(pattern);
  return names
    .flatMap((name) => structure.symbolsNamed(name))
    .filter((it) => it.callable || it.kind === 'class');
}

function byPrefix(structure: Structure, { node, detail }: FanKey): LinkedSymbol[] {
  if (detail === NameDetail.Global) return byPattern(structure, node);
  const { table } = structure;
  const prefix = table.nodes.keyAt(node) ?? '';
  const type = table.at(detail);
  const groups = type
    ? [...structure.familyOf(type)].map((it) => structure.childrenOf(it))
    : table.nodes.namesStartingLike(node).map((name) => structure.symbolsNamed(name));
  const found: LinkedSymbol[] = [];
  for (const symbols of groups) {
    for (const it of symbols)
      if (it.callable && table.nodes.keyAt(it.nameNode)?.startsWith(prefix) && structure.isMember(it))
        found.push(it);
  }
  return found;
}

/** The symbols that a guess by name may mean. */
export function guessesFor(
  structure: Structure,
  reason: number,
  nameNode: number,
  detail: number,
): LinkedSymbol[] {
  const { table } = structure;
  const named = structure.symbolsNamed(nameNode);
  if (reason !== Reason.TopLevelName)
    return named.filter((it) => accepts(it, detail) && structure.isMember(it));
  return named.filter(
    (it) =>
      (it.callable || it.kind === 'class') &&
      table.at(it.parent)?.kind === 'module' &&
      !isPrivate(it) &&
      (detail === NameDetail.Read || table.fileOf(it).ambient || table.fileOf(it).role.autoImported),
  );
}

function matching(structure: Structure, key: FanKey): LinkedSymbol[] {
  if (key.reason === Reason.Computed) return byPrefix(structure, key);
  if (key.reason !== Reason.Escape) return guessesFor(structure, key.reason, key.node, key.detail);
  const owner = structure.table.at(key.node);
  return owner ? [...new Set(structure.offeredBy(owner))].filter(({ kind }) => kind !== 'module') : [];
}

export function candidatesOf(structure: Structure, key: FanKey): Candidate[] {
  if (key.reason === Reason.Override) return byDispatch(structure, key);
  return weigh(structure, matching(structure, key), key.reason, key.fromTest);
}
