/** Gathers clones into groups, without comparing all pairs. */
import { append } from '../../common/collections';
import { mix } from '../../model/hash';
import { bySource } from '../refs';
import { isMeaningful, isTrivial, type Printed, scoreOf, sharedVocabulary } from './likeness';

export interface Group {
  /** Each of the others is like the first, so that no chain of small steps joins unlike functions. */
  members: [Printed, ...Printed[]];
  repeatedLines: number;
}

/** Where each item joins the likest earlier leader that shares a key with it, or else leads a group itself. */
function gathered(
  groups: readonly Group['members'][],
  keysOf: (leader: Printed) => readonly (string | number)[],
  least: number,
): Group['members'][] {
  const byKey = new Map<string | number, Group['members'][]>();
  return groups.filter((group) => {
    const [item] = group;
    const keys = keysOf(item);
    let best: { group: Group['members']; score: number } | undefined;
    for (const other of new Set(keys.flatMap((key) => byKey.get(key) ?? []))) {
      const score = scoreOf(other[0], item);
      if (score >= least && score > (best?.score ?? 0) && isMeaningful(other[0], item))
        best = { group: other, score };
      if (best?.score === 1) break;
    }
    if (best) for (const member of group) best.group.push(member);
    else for (const key of keys) append(byKey, key, group);
    return !best;
  });
}

/** Code counts for less when it has no logic, and when the copies differ in their statements or in what they use. */
function worthOf({ members: [first, ...others] }: Group): number {
  const worth = (other: Printed): number =>
    Math.min(first.body.size, other.body.size) *
    scoreOf(first, other) ** 2 *
    (0.2 + sharedVocabulary(first, other));
  const logic = Math.min(1, (1 + first.body.logic) / 5);
  // A third copy tells less than the second.
  return others
    .map(worth)
    .sort((a, b) => b - a)
    .reduce((sum, it, at) => sum + (logic * it) / (at + 1), 0);
}

/** The inner functions of clones are clones too, and say nothing more. */
function withoutInner(groups: readonly Group[]): Group[] {
  const byPath = new Map<string, { member: Printed; group: Group }[]>();
  for (const group of groups) {
    for (const member of group.members) append(byPath, member.symbol.path, { member, group });
  }
  const outerOf = ({ symbol }: Printed): Printed | undefined =>
    byPath
      .get(symbol.path)
      ?.find(({ member: { symbol: outer } }) => outer.line < symbol.line && symbol.endLine <= outer.endLine)
      ?.member;
  return groups.filter(({ members }) => {
    const outers = members.map(outerOf);
    return outers.includes(undefined) || new Set(outers).size < members.length;
  });
}

/** The most worth merging first. */
export function cloneGroups(functions: readonly Printed[], minScore: number): Group[] {
  const alone = functions.map((it): Group['members'] => [it]);
  const exact = gathered(alone, ({ print }) => [print.key], 1);
  // One of each set of exact copies stands for it, so that the groups of exact clones hold nothing else.
  const distinct = exact
    .flatMap(([first]): Group['members'][] => (isTrivial(first, 'near') ? [] : [[first]]))
    .sort(([a], [b]) => b.body.size - a.body.size || bySource(a.symbol, b.symbol));
  const near = minScore < 1 ? gathered(distinct, ({ print }) => print.bands.map(mix), minScore) : [];
  const groups = [...exact, ...near]
    .filter((members) => members.length > 1)
    .map((members) => ({
      members,
      repeatedLines: members.slice(1).reduce((sum, it) => sum + it.body.lines, 0),
    }));
  return withoutInner(groups)
    .map((group) => ({ group, worth: worthOf(group) }))
    .sort((a, b) => b.worth - a.worth || bySource(a.group.members[0].symbol, b.group.members[0].symbol))
    .map(({ group }) => group);
}
