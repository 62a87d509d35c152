/** A type's parts and bases, with the type arguments that each is given. */
import { Trait, typeKey } from '../../model/facts';
import { FUNCTION, FUNCTION_WITH_RECEIVER, PARTIAL } from '../../model/nominal';
import { typeParametersOf } from '../type-matching';
import type { Entity } from '../unit';
import { optionsOf, UNKNOWN, type Builtin, type Single, type Value } from '../values';
import { meaningsIn, namespaceMeanings } from './namespaces';
import {
  argumentsOf,
  bound,
  givenTo,
  isSameType,
  NO_ARGUMENTS,
  outsideType,
  substituted,
  typeOf,
  withArguments,
} from './types';
import type { Step, Typing } from './typing';

const MAX_STEPS = 200;
const UNKNOWN_STEP: Step = { type: UNKNOWN, given: NO_ARGUMENTS, distance: 1 };

const isPart = ({ declaration }: Entity): boolean => declaration.signature === PARTIAL;

function keyOf({ declaration: { name, typeParameters } }: Entity): string {
  return typeKey(typeParameters ? `${name}\`${typeParameters.length}` : name);
}

/** All the declarations of one type. The first stands for the whole. */
export function partsOf(typing: Typing, entity: Entity): readonly Entity[] {
  if (!isPart(entity)) return [entity];
  let parts = typing.parts.get(entity);
  if (parts) return parts;
  const around = typing.context.parentOf(entity);
  const meanings =
    around?.isSymbol && around.parent
      ? partsOf(typing, around).flatMap((it) => meaningsIn(typing, it, keyOf(entity)))
      : namespaceMeanings(typing, entity.unit, entity.namespacePrefix, keyOf(entity));
  parts = meanings.flatMap((it) => (it.is === 'named' && isPart(it.entity) ? it.entity : []));
  typing.parts.set(entity, (parts = parts.includes(entity) ? parts : [entity]));
  return parts;
}

/** Each part names the type's parameters anew. */
function partSteps(typing: Typing, entity: Entity): Step[] {
  const others = partsOf(typing, entity).filter((it) => it !== entity);
  const args = argumentsOf(typing, { is: 'instance', entity });
  return [entity, ...others].map((part) => {
    const given = part === entity ? NO_ARGUMENTS : withArguments(typing, part, args);
    return {
      type: { is: 'instance', entity: part, bindings: bound(given) },
      entity: part,
      given,
      distance: 0,
    };
  });
}

const isClassStep = ({ entity }: Step): boolean =>
  entity?.isSymbol === true && entity.declaration.kind === 'class';

/** Drops repeats. Classes come before interfaces, and each type before its own bases. */
function merged(typing: Typing, steps: readonly Step[], { unit }: Entity): Step[] {
  const kept: Step[] = [];
  for (const step of steps.toReversed()) {
    const isRepeat = (it: Step): boolean =>
      it.entity === step.entity && (it.type === step.type || isSameType(typing, it.type, step.type) === true);
    if (kept.length < MAX_STEPS && !kept.some(isRepeat)) kept.push(step);
  }
  kept.reverse();
  if (unit.language.semantics.nominal?.linearises) return kept;
  return [...kept.filter(isClassStep), ...kept.filter((it) => !isClassStep(it))];
}

function basesOf(typing: Typing, { unit, declaration }: Entity): Value[] {
  const { kind, type, bases = [], conforms = [] } = declaration;
  const terms = kind === 'typeParameter' && type !== undefined ? [type, ...bases] : [...bases, ...conforms];
  return terms.map((it) => typeOf(typing, unit, it));
}

/** In terms of its own type parameters. While they are worked out, a type has only itself. */
function declaredSteps(typing: Typing, entity: Entity): readonly Step[] {
  const known = typing.steps.get(entity);
  if (known) return known;
  const own = partSteps(typing, entity);
  let steps: Step[] = [...own, UNKNOWN_STEP];
  typing.steps.set(entity, steps);
  typing.context.nested(() => {
    const above = own.flatMap(({ entity: part = entity, given }) =>
      basesOf(typing, part).flatMap((base) => stepsOf(typing, substituted(typing, base, given))),
    );
    const inherited = above.filter((it) => !own.some((part) => part.entity === it.entity));
    steps = [
      ...own,
      ...merged(typing, inherited, entity).map((it) => ({ ...it, distance: it.distance + 1 })),
    ];
    return UNKNOWN;
  });
  typing.steps.set(entity, steps);
  return steps;
}

export const describing = ({ library }: Typing, { name, args }: Builtin): Entity | undefined =>
  library.typeNamed(name, args.length);

function stepAt(typing: Typing, type: Single, distance: number): Step {
  if (type.is === 'instance') return { type, entity: type.entity, given: givenTo(typing, type), distance };
  const entity = type.is === 'builtin' ? describing(typing, type) : undefined;
  const given = entity && type.is === 'builtin' ? withArguments(typing, entity, type.args) : NO_ARGUMENTS;
  return { type, entity, given, distance };
}

/** The type itself, then all that it derives from. The type at the top is left out. */
export function stepsOf(typing: Typing, type: Value): readonly Step[] {
  if (type.is === 'all') return type.parts.flatMap((it) => stepsOf(typing, it));
  if (type.is === 'either') return [UNKNOWN_STEP, ...type.options.flatMap((it) => stepsOf(typing, it))];
  const own = stepAt(typing, type, 0);
  const entity = type.is === 'typeParameter' ? type.entity : own.entity;
  if (!entity) return [own];
  const declared = declaredSteps(typing, entity);
  if (own.given.size === 0) return [own, ...declared.slice(1)];
  let steps = typing.types.get(type);
  if (!steps) {
    const above = declared.slice(1).flatMap((step) => {
      const base = substituted(typing, step.type, own.given);
      // A described type may derive from its own argument.
      if (step.type.is === 'typeParameter') return stepsOf(typing, base);
      return optionsOf(base).map((it) => stepAt(typing, it, step.distance));
    });
    steps = [own, ...above];
    if (!declared.includes(UNKNOWN_STEP)) typing.types.set(type, steps);
  }
  return steps;
}

/** Whether it may have members and bases that are not known. */
export const isOpaque = ({ type, entity }: Step): boolean =>
  !entity && type.is !== 'typeParameter' && !isFunctionType(type);

export const isFunctionType = (type: Value): type is Builtin & { name: '()' | '.()' } =>
  type.is === 'builtin' && (type.name === FUNCTION || type.name === FUNCTION_WITH_RECEIVER);

const derives = (typing: Typing, type: Value, base: string | undefined): boolean =>
  !!base && stepsOf(typing, type).some((it) => it.type.is === 'builtin' && it.type.name === base);

export const isValueType = (typing: Typing, type: Value): boolean =>
  derives(typing, type, typing.rules.valueTypes?.base);
export const isUnboxed = (typing: Typing, type: Value): boolean =>
  derives(typing, type, typing.rules.valueTypes?.unboxed);

function singleMethodOf(typing: Typing, steps: readonly Step[]): Builtin | undefined {
  const { context } = typing;
  for (const { entity, given } of steps) {
    if (entity?.declaration.kind !== 'interface') continue;
    const abstract = context
      .memberKeys(entity)
      .flatMap((key) => meaningsIn(typing, entity, key))
      .flatMap((it) => (it.is === 'named' && it.entity.has(Trait.Bodyless) ? it.entity : []))
      .filter((it) => it.isFunction && !it.isHolder);
    const method = abstract.find(({ declaration }) => declaration.name !== 'equals');
    if (!method) continue;
    const erased = withArguments(typing, method, [], given);
    const terms = [
      method.declaration.returns,
      ...context.parametersOf(method).map((it) => it.declaration.type),
    ];
    return outsideType(
      FUNCTION,
      terms.map((it) => substituted(typing, typeOf(typing, method.unit, it), erased)),
    );
  }
  return undefined;
}

/** The type of the functions that can stand for a value of `type`. */
export function functionTypeOf(typing: Typing, type: Value): Builtin | undefined {
  if (isFunctionType(type)) return type;
  const steps = stepsOf(typing, type);
  const own = typing.rules.singleMethodInterfaces && steps[0]?.entity?.declaration.kind === 'interface';
  return (own ? singleMethodOf(typing, steps) : undefined) ?? steps.map((it) => it.type).find(isFunctionType);
}

export const ownTypeParameters = ({ context }: Typing, entity: Entity): Entity[] =>
  entity.declaration.typeParameters ? typeParametersOf(context, entity) : [];
