/** Which members of a type replace those of its bases, going by their parameters' types. */
import { plainName, Trait } from '../../model/facts';
import { hiddenKey, type Nominal } from '../../model/nominal';
import type { Context } from '../context';
import type { Entity } from '../unit';
import type { Named } from '../values';
import { isDescribed } from './library';
import { saysOverride } from './members';
import { meaningsIn } from './namespaces';
import { compareParameters } from './signatures';
import { partsOf, stepsOf } from './supertypes';
import { bound, isSameType, isType, substituted, typeOf } from './types';
import { typingOf, type Step, type Typing } from './typing';

interface Overriding {
  supertypes: Entity[];
  /** A member of a base, and what runs for it in this type. */
  pairs: [base: Entity, member: Entity][];
  /** The type's own members that replace something outside the workspace. */
  replacing: Entity[];
  outsideBase: boolean;
}

const isInterface = ({ entity }: Step): boolean => entity?.declaration.kind === 'interface';

function declaredAt(typing: Typing, { entity, given }: Step, key: string): Named[] {
  const meanings = entity ? meaningsIn(typing, entity, key) : [];
  return meanings.flatMap((it) =>
    it.is === 'named' && !isType(it.entity) ? { ...it, bindings: bound(given) } : [],
  );
}

/** Those with the same parameters; failing that, those whose parameters may be the same. */
function matching(typing: Typing, base: Named, members: readonly Named[]): Named[] {
  // A property can stand for a method without parameters, or for an accessor that is listed under the same key.
  const isPlain = ({ entity }: Named): boolean => entity.isHolder && !entity.declaration.parameters?.length;
  const compared = members.map((it) => {
    if (!isPlain(it) && !isPlain(base))
      return it.entity.isHolder === base.entity.isHolder && compareParameters(typing, it, base);
    const [own, other] = [it.entity.declaration, base.entity.declaration];
    return own.name !== other.name || !(own.parameters?.length || other.parameters?.length);
  });
  const wanted = compared.includes(true) ? true : undefined;
  return members.filter((_, at) => compared[at] === wanted);
}

/** The members of `step` that name the type of `above` as the one whose member they implement. */
function namingBase(typing: Typing, step: Step, above: Step, key: string): Named[] {
  return declaredAt(typing, step, hiddenKey(key)).filter(({ entity: { unit, declaration } }) => {
    const named = substituted(typing, typeOf(typing, unit, declaration.conforms?.[0]), step.given);
    if (named.is !== 'instance' || !above.entity) return false;
    if (named.entity === above.entity) return isSameType(typing, above.type, named) !== false;
    return partsOf(typing, above.entity).includes(named.entity);
  });
}

function implementationsOf(
  typing: Typing,
  steps: readonly Step[],
  above: Step,
  key: string,
  base: Named,
): Named[] {
  const { marksVirtual } = typing.context.semantics;
  const { linearises } = typing.rules;
  const isOpen =
    isInterface(above) || (marksVirtual ? base.entity.has(Trait.Virtual) : !base.entity.has(Trait.Static));
  if (!isOpen || (base.entity.has(Trait.Private) && !base.entity.has(Trait.Exported))) return [];
  for (const step of steps) {
    // In a linear order, code implements a signature wherever the two stand.
    if (step === above && !(linearises && base.entity.has(Trait.Bodyless))) break;
    if (step === above) continue;
    // Of two interfaces that do not derive from each other, neither implements the other.
    if (
      !linearises &&
      isInterface(step) &&
      !stepsOf(typing, step.type).some(({ entity }) => entity === above.entity)
    )
      continue;
    const named = matching(typing, base, namingBase(typing, step, above, key));
    const plain = declaredAt(typing, step, key).filter(
      ({ entity }) => !marksVirtual || (isInterface(above) && !isInterface(step)) || saysOverride(entity),
    );
    const found = named.length > 0 ? named : matching(typing, base, plain);
    if (found.length > 0) return found;
  }
  return [];
}

export function overridingOf(context: Context, rules: Nominal, entity: Entity): Overriding {
  const typing = typingOf(context, rules);
  const steps = stepsOf(typing, { is: 'instance', entity });
  const own = steps.filter(({ distance }) => distance === 0).map((it) => it.entity);
  // What the base class already has is that class's business, unless this one replaces it.
  const parent = steps.find((it) => it.distance > 0 && it.entity?.isSymbol && !isInterface(it));
  const settled = new Set(parent && stepsOf(typing, parent.type).map((it) => it.entity));
  const ownKeys = context.memberKeys(entity);
  const pairs: Overriding['pairs'] = [];
  for (const above of steps) {
    if (above.distance === 0 || !above.entity?.isSymbol) continue;
    const keys = settled.has(above.entity)
      ? ownKeys.map((it) => it.replace(/^!/, ''))
      : context.memberKeys(above.entity);
    for (const key of new Set(keys)) {
      if (context.semantics.constructors.includes(key) || /^[:.]/.test(key)) continue;
      for (const base of declaredAt(typing, above, key)) {
        for (const { entity: member } of implementationsOf(typing, steps, above, key, base)) {
          const isHere =
            member.parent === entity || (!own.includes(member.parent) && !settled.has(above.entity));
          if (isHere && member.isSymbol && base.entity.isSymbol) pairs.push([base.entity, member]);
        }
      }
    }
  }
  const [first] = steps;
  const described = steps.flatMap((it) => (it.entity && isDescribed(it.entity) ? it.entity : []));
  const isCalledBack = (key: string): boolean =>
    !context.semantics.marksVirtual && described.some((it) => it.member(key) !== undefined);
  // A method that it inherits may be what an outside interface of its own calls.
  const lendsInherited = described.some(
    (base) =>
      !settled.has(base) &&
      base.declaration.members?.some(([key]) =>
        steps.some(
          (it) => it.distance > 0 && it.entity?.isSymbol && context.member(it.entity, key) !== undefined,
        ),
      ),
  );
  const replacing = ownKeys
    .flatMap((key) =>
      (first ? declaredAt(typing, first, key) : []).filter(
        (it) => key.startsWith(hiddenKey('')) || saysOverride(it.entity) || isCalledBack(key),
      ),
    )
    .map((it) => it.entity)
    .filter((member) => isCalledBack(member.declaration.name) || !pairs.some((pair) => pair[1] === member));
  const { inertBases } = context.semantics;
  const outsideBase = steps.some(({ type }) =>
    type.is === 'builtin'
      ? !inertBases.has(plainName(type.name)) && (rules.callsBack?.(type.name) ?? true)
      : type.is === 'unknown',
  );
  const supertypes = steps.flatMap((it) => (it.entity?.isSymbol && it.entity !== entity ? it.entity : []));
  return {
    supertypes: [...new Set(supertypes)],
    pairs,
    replacing,
    outsideBase: outsideBase || lendsInherited,
  };
}
