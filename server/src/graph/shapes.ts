/** Structural typing: which classes and literals fit a type by their members' names. */
import { Trait } from '../model/facts';
import { ANY_MEMBER, type LinkedSymbol, type Shape } from '../model/linked';
import { implementationsOf, isOfMethodSet } from './method-sets';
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

/** Members of the same name on classes and literals that have every member which `type` requires. */
export function structuralMatches(structure: Structure, member: LinkedSymbol, type: number): LinkedSymbol[] {
  const { table } = structure;
  const receiver = type === member.node ? undefined : table.at(type);
  if (isOfMethodSet(structure, member)) return implementationsOf(structure, member, receiver);
  if (!structure.isStructural(member) || (receiver?.kind === 'class' && !has(receiver, Trait.Structural)))
    return [];
  const candidates = structure
    .symbolsNamed(member.nameNode)
    .filter((it) => it.callable && it !== member && !has(it, Trait.Bodyless) && structure.isMember(it));
  if (candidates.length === 0) return [];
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
