/** What a name can mean in a type or a namespace. Overloads are all kept, nearest first. */
import { plainName, setterKey, Trait, typeKey } from '../../model/facts';
import { Key, OVERRIDE } from '../../model/nominal';
import { declaredInPackage, typeAt } from '../packages';
import type { Entity, Unit } from '../unit';
import { optionsOf, type Instance, type Module, type Named, type Single, type Value } from '../values';
import { isDescribed, SELF } from './library';
import { innerNamespace, meaningsIn, namespaceMeanings } from './namespaces';
import { haveSameParameters } from './signatures';
import { describing, partsOf, stepsOf } from './supertypes';
import { bound, declaredType, isType, outsideType, typeOf, type Labelled } from './types';
import type { Candidate, Step, Typing } from './typing';

const ANY_OTHER_MEMBER = '*';

const isMethod = (it: Single): it is Named =>
  it.is === 'named' && it.entity.isFunction && !it.entity.isHolder;
export const saysOverride = ({ declaration }: Entity): boolean =>
  !!declaration.signature?.startsWith(OVERRIDE);

export const plainly = (meanings: readonly Single[]): Candidate[] =>
  meanings.map((meaning) => ({ meaning, distance: 0 }));

/** The parts of a type are one meaning. */
function wholeTypes(typing: Typing, meanings: Single[]): Single[] {
  if (meanings.length < 2) return meanings;
  return meanings.filter((it) => it.is !== 'named' || partsOf(typing, it.entity)[0] === it.entity);
}

function seenThrough(step: Step, meaning: Single, owner: Single, receiver?: Instance): Single {
  if (meaning.is !== 'named') return meaning;
  const { entity } = meaning;
  const self = isDescribed(entity) && entity.unit.entities.find((it) => it.declaration.name === SELF);
  const given = self ? new Map(step.given).set(self, declaredType(owner)) : step.given;
  const seen = receiver && entity.has(Trait.Static) ? { ...receiver, exact: true } : receiver;
  return { is: 'named', entity, bindings: bound(given), receiver: isType(entity) ? undefined : seen };
}

/** What is private to a type can be named only in the files of that type. */
function isInReach(typing: Typing, from: Unit, { entity }: Step, member: Single): boolean {
  if (member.is !== 'named' || !entity || !member.entity.has(Trait.Private)) return true;
  if (member.entity.has(Trait.Exported) || member.entity.unit === from) return true;
  let outermost = entity;
  while (outermost.parent && isType(outermost.parent)) outermost = outermost.parent;
  return partsOf(typing, outermost).some(({ unit }) => unit === from);
}

/** An outside type and an unrelated interface of the workspace may declare one method, and a call may name either. */
function areRivals(typing: Typing, { entity: { parent } }: Named, { entity, type }: Step): boolean {
  if (
    !typing.rules.singleMethodInterfaces ||
    !parent ||
    !entity ||
    isDescribed(parent) === isDescribed(entity)
  )
    return false;
  if (type.is === 'builtin' && type.name === typing.rules.top) return false;
  if (isDescribed(parent)) return entity.declaration.kind === 'interface';
  const above = stepsOf(typing, { is: 'instance', entity: parent });
  return parent.declaration.kind === 'interface' && !above.some((it) => it.entity === entity);
}

const isOnlyPromised = (it: Single): boolean =>
  isMethod(it) && it.entity.has(Trait.Bodyless) && it.entity.parent?.declaration.kind === 'interface';

function inType(typing: Typing, from: Unit, owner: Single, key: string, isStatic = false): Candidate[] {
  const { context, rules } = typing;
  const isConstructor = key === context.semantics.constructors[0];
  let steps = stepsOf(typing, owner);
  const viaBases = owner.is === 'instance' && owner.inherited;
  if (viaBases) steps = steps.filter(({ distance }) => distance > 0);
  if (isConstructor) steps = steps.filter(({ distance }) => distance === steps[0]?.distance);
  else if (key === plainName(key)) steps = [...steps, ...stepsOf(typing, outsideType(rules.top))];
  const found: Candidate[] = [];
  for (const step of steps) {
    const { entity } = step;
    const distance = step.type.is === 'builtin' ? Infinity : step.distance;
    if (!entity || (isConstructor && entity.declaration.kind === 'interface')) continue;
    const declared = meaningsIn(typing, entity, key);
    if (declared.length === 0) continue;
    const receiver: Instance =
      owner.is === 'instance' ? { ...owner, exact: owner.exact || isStatic } : { is: 'instance', entity };
    const meanings = wholeTypes(typing, declared)
      .filter((it) => isInReach(typing, from, step, it) && !(viaBases && isOnlyPromised(it)))
      .map((it) => seenThrough(step, it, owner, receiver));
    const nearer = found.slice();
    for (const meaning of meanings) {
      if (!isMethod(meaning)) {
        if (nearer.length === 0) found.push({ meaning, distance });
        continue;
      }
      const hider = nearer.find(
        (it) =>
          isMethod(it.meaning) &&
          haveSameParameters(typing, it.meaning, meaning) &&
          !areRivals(typing, it.meaning, step),
      );
      if (!hider) found.push({ meaning, distance });
      // An override takes part as the method that it overrides.
      else if (isMethod(hider.meaning) && saysOverride(hider.meaning.entity)) hider.distance = distance;
    }
  }
  return found;
}

/** The last step of an import's path may be a type, from the workspace or from outside. */
function inPackage(typing: Typing, from: Unit, namespace: Module, key: string): Candidate[] {
  const declared = declaredInPackage(typing.context, namespace, key);
  if (declared.length > 0) return plainly(declared);
  const name = namespace.prefix?.split('.').at(-2) ?? '';
  const type = typeAt(typing.context, namespace) ?? { is: 'outside', name };
  return optionsOf(type).flatMap((it) => underKey(typing, from, it, key));
}

function inNamespace(typing: Typing, from: Unit, namespace: Module, key: string): Candidate[] {
  const { prefix } = namespace;
  const { context } = typing;
  if (prefix !== undefined && context.semantics.packages?.nested === false)
    return inPackage(typing, from, namespace, key);
  const isPlain = prefix !== undefined && !context.semantics.packages;
  const listed = prefix !== undefined && (isPlain || key === plainName(key));
  const meanings = listed ? namespaceMeanings(typing, from, prefix, key) : [];
  if (isPlain || meanings.length > 0) return plainly(wholeTypes(typing, meanings));
  const found = optionsOf(context.memberOf({ ...namespace, importer: from }, key));
  return plainly(found.filter(({ is }) => is !== 'unknown' && is !== 'outside'));
}

function inOutsideName(typing: Typing, from: Unit, name: string, key: string): Candidate[] {
  const type = outsideType(name);
  const entity = describing(typing, type);
  if (!entity) return [];
  const found = inType(typing, from, type, key).filter(
    ({ meaning }) => meaning.is === 'named' && meaning.entity.has(Trait.Static),
  );
  return found.length > 0 ? found : plainly(meaningsIn(typing, entity, ANY_OTHER_MEMBER));
}

function underKey(typing: Typing, from: Unit, owner: Single, key: string): Candidate[] {
  switch (owner.is) {
    case 'module':
      return inNamespace(typing, from, owner, key);
    case 'outside':
      return owner.on ? [] : inOutsideName(typing, from, owner.name, key);
    case 'named': {
      const { entity, bindings } = owner;
      if (entity.isFunction) return [];
      if (key === Key.OtherParts)
        return plainly(
          partsOf(typing, entity).flatMap((it) => (it === entity ? [] : { ...owner, entity: it })),
        );
      const aliased = entity.declaration.kind === 'type' ? entity.declaration.type : undefined;
      const type: Value =
        aliased === undefined ? { is: 'instance', entity, bindings } : typeOf(typing, entity.unit, aliased);
      return optionsOf(type).flatMap((it) => inType(typing, from, it, key, true));
    }
    case 'unknown':
    case 'nothing':
      return [];
    case 'builtin': {
      const at = (owner as Labelled).labels?.indexOf(key) ?? -1;
      const labelled = at < 0 ? undefined : describing(typing, owner)?.declaration.members?.[at];
      return inType(typing, from, owner, labelled?.[0] ?? key);
    }
    default:
      return inType(typing, from, owner, key);
  }
}

/** A name that no value has may be a type's. `owner` holds nothing: it is a type, a value or a namespace. */
export function candidatesIn(
  typing: Typing,
  from: Unit,
  owner: Single,
  key: string,
  writes = false,
): Candidate[] {
  const setters = writes ? underKey(typing, from, owner, setterKey(key)) : [];
  if (setters.length > 0) return setters;
  const found = underKey(typing, from, owner, key);
  const mayBeType =
    found.length === 0 &&
    !typing.context.semantics.packages &&
    /^[\p{L}_$]/u.test(key) &&
    owner.is !== 'builtin';
  return mayBeType && owner.is !== 'outside' ? underKey(typing, from, owner, typeKey(key)) : found;
}

/** Like `candidatesIn`, and a namespace also has the namespaces inside it. */
export function membersOf(
  typing: Typing,
  from: Unit,
  owner: Single,
  key: string,
  writes = false,
): Candidate[] {
  const found = candidatesIn(typing, from, owner, key, writes);
  const inner =
    found.length === 0 &&
    owner.is === 'module' &&
    !typing.context.semantics.packages &&
    innerNamespace(typing, from, owner, key);
  return inner ? plainly([inner]) : found;
}
