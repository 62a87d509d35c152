/** Structural typing: which classes and literals fit a type by their members' names. */
import { posix } from 'node:path';
import { Trait } from '../model/facts';
import { ANY_MEMBER, type LinkedSymbol, type Shape } from '../model/linked';
import type { Structure } from './structure';
import { has } from './symbol-table';

type Shaped = LinkedSymbol | Shape;

const providedNames = new WeakMap<Structure, Map<Shaped, Set<string>>>();

function shapeOf({ table }: Structure, member: LinkedSymbol): Shape | undefined {
  return member.shape < 0 ? undefined : table.fileOf(member).linked.shapes[member.shape];
}

function namesOf(structure: Structure, candidate: Shaped): string[] {
  if ('has' in candidate) return candidate.has;
  return has(candidate, Trait.OutsideBase)
    ? [ANY_MEMBER]
    : structure.membersOf(candidate).map(({ name }) => name);
}

function fits(structure: Structure, candidate: Shaped, needs: readonly string[]): boolean {
  const known = providedNames.get(structure) ?? new Map<Shaped, Set<string>>();
  const names = known.get(candidate) ?? new Set(namesOf(structure, candidate));
  providedNames.set(structure, known.set(candidate, names));
  return names.has(ANY_MEMBER) || needs.every((name) => names.has(name));
}

/**
 * A structural member that is `Virtual` belongs to a method set: an interface that only methods of the same arity
 * satisfy, private ones only within its folder, and that a type which embeds it passes calls on to.
 */
const isOfMethodSet = (structure: Structure, member: LinkedSymbol): boolean =>
  has(member, Trait.Virtual) && structure.isStructural(member);

function methodKey(method: LinkedSymbol): string {
  const folder = has(method, Trait.Private) ? posix.dirname(method.path) : '';
  return `${method.name} ${method.fewest} ${method.most} ${folder}`;
}

const methodSets = new WeakMap<Structure, Map<number, ReadonlySet<string>>>();

function methodSetOf(structure: Structure, type: LinkedSymbol): ReadonlySet<string> {
  const known = methodSets.get(structure) ?? new Map<number, ReadonlySet<string>>();
  const keys =
    known.get(type.node) ??
    new Set(structure.membersOf(type).flatMap((it) => (it.callable ? methodKey(it) : [])));
  methodSets.set(structure, known.set(type.node, keys));
  return keys;
}

/** Tells whether a method is what a call of `member` on `type` runs, for its own type or one that embeds it. */
function methodSetTest(
  structure: Structure,
  member: LinkedSymbol,
  type?: LinkedSymbol,
): (method: LinkedSymbol) => boolean {
  const { table } = structure;
  const names = shapeOf(structure, member)?.needs;
  const needed = names
    ? []
    : [...methodSetOf(structure, type?.kind === 'interface' ? type : table.get(member.parent))];
  const satisfies = (owner: LinkedSymbol): boolean => {
    if (names) return fits(structure, owner, names);
    const methods = methodSetOf(structure, owner);
    // A type from outside may bring any public method.
    return needed.every((key) => methods.has(key) || (has(owner, Trait.OutsideBase) && key.endsWith(' ')));
  };
  const key = methodKey(member);
  return (method) => {
    if (method.kind !== 'method' || methodKey(method) !== key) return false;
    const owner = table.get(method.parent);
    return owner.kind !== 'class' || satisfies(owner) || structure.descendantsOf(owner.node).some(satisfies);
  };
}

/** A member of a method set that needs `method`, though nothing may call it. */
export function interfaceMemberFor(structure: Structure, method: LinkedSymbol): LinkedSymbol | undefined {
  return structure
    .symbolsNamed(method.nameNode)
    .find((it) => isOfMethodSet(structure, it) && methodSetTest(structure, it)(method));
}

/** Members of the same name on classes and literals that have every member which `type` requires. */
export function structuralMatches(structure: Structure, member: LinkedSymbol, type: number): LinkedSymbol[] {
  const { table } = structure;
  const receiver = type === member.node ? undefined : table.at(type);
  const byMethodSet = isOfMethodSet(structure, member);
  const nominal = !byMethodSet && receiver?.kind === 'class' && !has(receiver, Trait.Structural);
  if (!structure.isStructural(member) || nominal) return [];
  const candidates = structure
    .symbolsNamed(member.nameNode)
    .filter((it) => it.callable && it !== member && !has(it, Trait.Bodyless) && structure.isMember(it));
  if (candidates.length === 0) return [];
  if (byMethodSet) return candidates.filter(methodSetTest(structure, member, receiver));
  const needs = receiver
    ? structure.membersOf(receiver).flatMap((it) => (has(it, Trait.Optional) ? [] : it.name))
    : (shapeOf(structure, member)?.needs ?? []);
  return candidates.filter((candidate) => {
    if (has(candidate, Trait.Setter) !== has(member, Trait.Setter)) return false;
    const shape = shapeOf(structure, candidate);
    const owner = table.get(candidate.parent);
    if (shape ?? fits(structure, owner, needs)) return !shape || fits(structure, shape, needs);
    return structure.descendantsOf(owner.node).some((it) => fits(structure, it, needs));
  });
}
