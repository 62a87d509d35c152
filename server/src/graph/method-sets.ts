/**
 * Interfaces that a type satisfies by having their methods, with the same number of parameters; private ones only
 * within a folder. Their members are structural and `Virtual`. A type that embeds one passes calls on to it.
 */
import { posix } from 'node:path';
import { Trait } from '../model/facts';
import type { LinkedSymbol } from '../model/linked';
import type { Structure } from './structure';
import { has } from './symbol-table';

export const isOfMethodSet = (structure: Structure, member: LinkedSymbol): boolean =>
  has(member, Trait.Virtual) && structure.isStructural(member);

const folderOf = ({ path }: LinkedSymbol): string => posix.dirname(path);

const keyOf = (method: LinkedSymbol): string =>
  `${method.name} ${method.fewest} ${method.most} ${has(method, Trait.Private) ? folderOf(method) : ''}`;

const alike = (structure: Structure, method: LinkedSymbol): LinkedSymbol[] => {
  const key = keyOf(method);
  return structure.symbolsNamed(method.nameNode).filter((it) => it.kind === 'method' && keyOf(it) === key);
};

const methodSets = new WeakMap<Structure, Map<number, ReadonlySet<string>>>();

/** The build variants of a class share the methods of the files that all builds have, so they count as one. */
function methodSetOf(structure: Structure, type: LinkedSymbol): ReadonlySet<string> {
  const known = methodSets.get(structure) ?? new Map<number, ReadonlySet<string>>();
  let keys = known.get(type.node);
  if (!keys) {
    const isVariant = (it: LinkedSymbol): boolean =>
      it.kind === 'class' && it.qualifiedName === type.qualifiedName && folderOf(it) === folderOf(type);
    const variants = type.kind === 'class' ? structure.symbolsNamed(type.nameNode).filter(isVariant) : [type];
    const members = variants.flatMap((it) => structure.membersOf(it));
    keys = new Set(members.filter(({ callable }) => callable).map(keyOf));
    methodSets.set(structure, known.set(type.node, keys));
  }
  return keys;
}

/** Tells whether a class, or one that embeds it, satisfies the interface on which `member` is called. */
function testFor(
  structure: Structure,
  member: LinkedSymbol,
  receiver?: LinkedSymbol,
): (type: LinkedSymbol) => boolean {
  const { table } = structure;
  const isOfSameLiteral = (it: LinkedSymbol): boolean => it.shape === member.shape;
  const needed =
    member.shape >= 0
      ? structure.childrenOf(member.parent).filter(isOfSameLiteral).map(keyOf)
      : [...methodSetOf(structure, receiver?.kind === 'interface' ? receiver : table.get(member.parent))];
  const satisfies = (type: LinkedSymbol): boolean => {
    if (type.kind !== 'class') return false;
    const methods = methodSetOf(structure, type);
    // A type from outside may bring any public method.
    return needed.every((key) => methods.has(key) || (has(type, Trait.OutsideBase) && key.endsWith(' ')));
  };
  return (type) => satisfies(type) || structure.descendantsOf(type.node).some(satisfies);
}

/** The methods that a call of `member` on `receiver` may run. */
export function implementationsOf(
  structure: Structure,
  member: LinkedSymbol,
  receiver?: LinkedSymbol,
): LinkedSymbol[] {
  const { table } = structure;
  const methods = alike(structure, member);
  const found = new Set<LinkedSymbol>();
  const passedOn = new Set<LinkedSymbol>();
  const tests = [testFor(structure, member, receiver)];
  for (const fits of tests) {
    for (const method of methods) {
      if (found.has(method) || passedOn.has(method)) continue;
      const owner = table.get(method.parent);
      if (!isOfMethodSet(structure, method)) {
        if (owner.kind !== 'class' || fits(owner)) found.add(method);
      } else if (method.shape < 0 && fits(owner)) {
        passedOn.add(method);
        tests.push(testFor(structure, method));
      }
    }
  }
  return methods.filter((it) => found.has(it));
}

/** The members of interfaces that have the name and the parameters of `method`. */
export function interfaceMembersLike(structure: Structure, method: LinkedSymbol): LinkedSymbol[] {
  const named = structure.symbolsNamed(method.nameNode).filter((it) => isOfMethodSet(structure, it));
  return named.filter((it) => keyOf(it) === keyOf(method));
}

/** Those of them whose interface the method's class satisfies. */
export function interfaceMembersFor(structure: Structure, method: LinkedSymbol): LinkedSymbol[] {
  return interfaceMembersLike(structure, method).filter((it) =>
    testFor(structure, it)(structure.table.get(method.parent)),
  );
}
