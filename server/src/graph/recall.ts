/** Tells which fans a change of structure cannot have touched, so that their members are kept. */
import { Reason } from '../model/confidence';
import { NameDetail, NO_NODE, type LinkedSymbol } from '../model/linked';
import type { FanKey } from './candidates';
import { differenceBetween } from './differences';
import { isOfMethodSet } from './method-sets';
import type { Structure } from './structure';

export function standingFans(before: Structure, after: Structure): (key: FanKey) => boolean {
  const { table } = after;
  const { names, typesStand } = differenceBetween(before.table, table);
  const keys = [...names].map((name) => table.nodes.keyAt(name) ?? '');
  const touchesMethodSet = [before, after].some((structure) =>
    [...names].some((name) => structure.symbolsNamed(name).some((it) => isOfMethodSet(structure, it))),
  );

  /** What fits a type depends on every member that the type requires. */
  const fitsAsBefore = (member: LinkedSymbol, receiver: number): boolean => {
    if (!typesStand || touchesMethodSet) return false;
    const type = receiver === member.node ? member.parent : receiver;
    return [before, after].every((structure) => {
      const owner = structure.table.at(type);
      return owner !== undefined && !structure.membersOf(owner).some(({ nameNode }) => names.has(nameNode));
    });
  };

  return ({ reason, node, detail }) => {
    if (reason === Reason.Name || reason === Reason.TopLevelName) return !names.has(node);
    if (reason === Reason.Computed) {
      const prefix = table.nodes.keyAt(node) ?? '';
      const isAmongSame = detail === NO_NODE || (typesStand && detail !== NameDetail.Global);
      return isAmongSame && !keys.some((name) => name.startsWith(prefix));
    }
    const member = reason === Reason.Override ? table.at(node) : undefined;
    return (
      member !== undefined &&
      !names.has(member.nameNode) &&
      (!after.isStructural(member) || fitsAsBefore(member, detail))
    );
  };
}
