/** What a class or interface derives from, and which members it overrides. */
import { Trait } from '../model/facts';
import type { Nominal } from '../model/nominal';
import type { Context } from './context';
import { conformancesOf, extendedEntity } from './extensions';
import { lineageOf, lineagesOf } from './lineage';
import { overridingOf } from './nominal/overrides';
import { matching } from './prototypes';
import type { Entity } from './unit';
import { optionsOf, type Single } from './values';

export interface Hierarchy {
  ancestors: number[];
  /** Rows as in `LinkedFile.overrides`. */
  overrides: number[];
  /** Whether something that cannot be seen may call its methods. */
  outsideBase: boolean;
  /** Its members that say that they replace something, which is not in the workspace. */
  replacing?: readonly Entity[];
}

const entitiesIn = (steps: readonly Single[]): Entity[] =>
  steps.flatMap((it) => (it.is === 'instance' ? [it.entity] : []));

export function membersNamed(context: Context, container: Entity, key: string): Entity[] {
  const term = context.member(container, key);
  if (term === undefined) return [];
  return optionsOf(context.evaluate(container.unit, term)).flatMap((it) =>
    it.is === 'named' && it.entity.isSymbol ? [it.entity] : [],
  );
}

/** The type, its bases, and everything that any of them declares to implement. */
export function supertypesOf(context: Context, entity: Entity): Single[] {
  const lineage = lineageOf(context, entity);
  return [
    ...lineage,
    ...entitiesIn(lineage).flatMap((it) => lineagesOf(context, it, it.declaration.conforms).flat()),
  ];
}

/** What extensions make it conform to, within the workspace. */
function addedSupertypesOf(context: Context, entity: Entity): Entity[] {
  if (!context.semantics.sharing || entity.declaration.kind === 'extension') return [];
  return conformancesOf(context, entity).flatMap((it) => entitiesIn(supertypesOf(context, it)).slice(1));
}

/** Whether a use of `base` can run `member` instead, given that both have one key. */
function replaces(context: Context, member: Entity, base: Entity, key: string): boolean {
  if (member === base || !context.semantics.marksVirtual) return member !== base;
  const namedIn = (type: Entity | undefined): Entity[] => (type ? membersNamed(context, type, key) : []);
  const overriddenIn = (type: Entity | undefined, by: Entity): Entity[] =>
    matching(by, namedIn(type), () => namedIn(by.parent));
  if (!overriddenIn(base.parent, member).includes(base)) return false;
  const above = base.parent ? entitiesIn(supertypesOf(context, base.parent)) : [];
  return above.some((type) => overriddenIn(type, base).some((it) => it.has(Trait.Virtual)));
}

function declaredHierarchy(context: Context, nominal: Nominal, entity: Entity): Hierarchy {
  const { supertypes, pairs, ...rest } = overridingOf(context, nominal, entity);
  const within = entity.isSymbol ? entity : supertypes[0];
  const rows = within ? pairs.flatMap((pair) => [...pair, within]) : [];
  const nodesOf = (entities: Entity[]): number[] => entities.map((it) => context.nodeOf(it));
  return { ancestors: nodesOf(supertypes), overrides: nodesOf(rows), ...rest };
}

/** The nodes of each body that `other` has for a key, and of each of `owner`'s that replaces it. */
function overridingPairs(context: Context, owner: Entity, other: Entity, key: string): [number, number][] {
  const nodesOf = (member: Entity): number[] => context.bodiesOf(member).map((it) => context.nodeOf(it));
  return membersNamed(context, other, key).flatMap((base) =>
    membersNamed(context, owner, key)
      .filter((member) => replaces(context, member, base, key))
      .flatMap((member) =>
        nodesOf(base).flatMap((declared) =>
          nodesOf(member).map((body): [number, number] => [declared, body]),
        ),
      ),
  );
}

export function hierarchyOf(context: Context, entity: Entity): Hierarchy {
  if (context.semantics.nominal) return declaredHierarchy(context, context.semantics.nominal, entity);
  const lineage = entitiesIn(lineageOf(context, entity));
  const steps = supertypesOf(context, entity);
  const supertypes = [...new Set(entitiesIn(steps))];
  // Overrides among the first base's own supertypes are that base's business.
  const settled = new Set(lineage[1] ? entitiesIn(supertypesOf(context, lineage[1])) : []);
  const keys = new Set(supertypes.filter((it) => !settled.has(it)).flatMap((it) => context.memberKeys(it)));

  // An anonymous class overrides on behalf of the nearest named type above it.
  const extended = entity.declaration.kind === 'extension' ? extendedEntity(context, entity) : undefined;
  const within = extended ?? supertypes.find((it) => it.isSymbol);
  const overrides: number[] = [];
  for (const key of supertypes.length > 1 ? keys : []) {
    const owner = lineage.find((it) => context.member(it, key) !== undefined);
    if (!owner || !within) continue;
    for (const other of supertypes) {
      if (other === owner || (settled.has(owner) && settled.has(other))) continue;
      for (const pair of overridingPairs(context, owner, other, key))
        overrides.push(...pair, context.nodeOf(within));
    }
  }
  const { inertBases } = context.semantics;
  return {
    ancestors: [...new Set([...supertypes, ...addedSupertypesOf(context, entity)])]
      .filter((it) => it !== entity && it.isSymbol)
      .map((it) => context.nodeOf(it)),
    overrides,
    outsideBase:
      !entity.has(Trait.Structural) &&
      steps.some((it) => it.is !== 'instance' && !(it.is === 'builtin' && inertBases.has(it.name))),
  };
}
