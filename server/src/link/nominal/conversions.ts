/** Whether a value of one type can be passed for another without a cast. */
import { Trait } from '../../model/facts';
import { Conversion, Key } from '../../model/nominal';
import type { Entity } from '../unit';
import {
  optionsOf,
  UNKNOWN,
  type Builtin,
  type Instance,
  type Named,
  type Single,
  type Value,
} from '../values';
import { FINAL } from './library';
import { meaningsIn } from './namespaces';
import { parametersOf, resultOf } from './signatures';
import {
  describing,
  functionTypeOf,
  isFunctionType,
  isOpaque,
  isUnboxed,
  isValueType,
  ownTypeParameters,
  stepsOf,
} from './supertypes';
import { argumentsOf, bound, isKnown, isSameType } from './types';
import type { Step, Typing } from './typing';

const { No, Maybe, Yes, Exact } = Conversion;
const MAX_DEPTH = 4;

export const worst = (all: readonly Conversion[]): Conversion => Math.min(Exact, ...all) as Conversion;
const best = (all: readonly Conversion[]): Conversion => Math.max(No, ...all) as Conversion;

export const isOfOneKind = (a: Value, b: Instance | Builtin): a is Instance | Builtin =>
  b.is === 'instance'
    ? a.is === 'instance' && a.entity === b.entity
    : a.is === 'builtin' &&
      a.name === b.name &&
      (a.args.length === b.args.length || a.args.length * b.args.length === 0);

export function unwrapped({ rules }: Typing, type: Value): Value {
  return (type.is === 'builtin' && type.name === rules.valueTypes?.wrapper && type.args[0]) || type;
}

function varianceAt(typing: Typing, type: Instance | Builtin, at: number): string | undefined {
  if (isFunctionType(type)) return at === 0 ? 'out' : 'in';
  const entity = type.is === 'instance' ? type.entity : describing(typing, type);
  return entity && ownTypeParameters(typing, entity)[at]?.declaration.signature;
}

/** Between two uses of one generic type. */
function byArguments(
  typing: Typing,
  from: Instance | Builtin,
  to: Instance | Builtin,
  depth: number,
): Conversion {
  const [given, wanted] = [argumentsOf(typing, from), argumentsOf(typing, to)];
  // Where type arguments are erased, one that is left out or still to be inferred suits any.
  const isErased = typing.rules.infersFromResult;
  if (given.length !== wanted.length) return isErased ? Yes : No;
  const isKnownType = to.is === 'instance' || isFunctionType(to) || describing(typing, to) !== undefined;
  const each = wanted.map((type, at): Conversion => {
    const argument = given[at] ?? UNKNOWN;
    const same = isSameType(typing, argument, type);
    const variance = varianceAt(typing, to, at);
    const isOpen = same === undefined && isErased && (!variance || !isKnown(type));
    if (same === true || isOpen) return Yes;
    const [out, back] = [
      conversion(typing, argument, type, depth + 1),
      conversion(typing, type, argument, depth + 1),
    ];
    if (same === false && (isValueType(typing, argument) || isValueType(typing, type))) return No;
    if (variance) return variance === 'out' ? out : back;
    const isStrict = same === false && isKnownType && !isErased;
    return isStrict || (out === No && back === No) ? No : Maybe;
  });
  return worst([Yes, ...each]);
}

/** The conversions under `key` that either type declares, and that may lead from the first to the second. */
export function declaredConversions(typing: Typing, from: Value, to: Value, key: string): Named[] {
  const steps = [...stepsOf(typing, from), ...stepsOf(typing, to).filter(({ distance }) => distance === 0)];
  return steps.flatMap(({ entity, given }) =>
    (entity?.isSymbol ? meaningsIn(typing, entity, key) : []).flatMap((it) => {
      if (it.is !== 'named') return [];
      const operator: Named = { ...it, bindings: bound(given) };
      const taken = parametersOf(typing, operator)[0]?.type ?? UNKNOWN;
      const fits = [
        standard(typing, from, taken, 1),
        standard(typing, resultOf(typing, operator, given), to, 1),
      ];
      return fits.includes(No) ? [] : operator;
    }),
  );
}

/** Whether a base that is not in sight could be, or derive from, the outside type `to`. */
function mayDerive(typing: Typing, steps: readonly Step[], to: Builtin): boolean {
  const described = describing(typing, to);
  if (described?.declaration.signature === FINAL) return false;
  if (isFunctionType(to)) return steps.slice(0, 1).some(isOpaque);
  if (described) return steps.some(isOpaque);
  return to.args.length > 0 || steps.some(({ type }) => type.is === 'builtin' || type.is === 'unknown');
}

function byDescent(typing: Typing, from: Single, to: Instance | Builtin, depth: number): Conversion {
  const steps = stepsOf(typing, from);
  const related = steps.map(({ type }) => type).filter((it) => isOfOneKind(it, to));
  if (related.length > 0) return best(related.map((it) => byArguments(typing, it, to, depth)));
  if (steps.some(({ type }) => type.is === 'unknown')) return Maybe;
  if (to.is === 'instance') return No;
  const byName = steps.flatMap(({ type }) =>
    type.is === 'builtin' ? (typing.rules.converts?.(type.name, to.name) ?? []) : [],
  );
  return byName.length > 0 ? best(byName) : mayDerive(typing, steps, to) ? Maybe : No;
}

/** A function suits a type by the number of its parameters. Its body is looked at later. */
function ofFunction(typing: Typing, functions: readonly Entity[], to: Value): Conversion {
  const wanted = functionTypeOf(typing, to);
  if (!wanted) {
    const [step] = stepsOf(typing, to);
    const isTop = to.is === 'builtin' && to.name === typing.rules.top;
    return (isTop && !typing.rules.singleMethodInterfaces) || !step || isOpaque(step) ? Maybe : No;
  }
  const fits = functions.map((entity): Conversion => {
    if (entity.has(Trait.AnyArity)) return Maybe;
    const count = wanted.args.length - (wanted.name === '()' ? 1 : 2);
    if (entity.isSymbol || entity.declaration.name)
      return entity.declaration.parameters?.length === count || typing.rules.singleMethodInterfaces
        ? Maybe
        : No;
    const parameters = typing.context.parametersOf(entity);
    const fewest = parameters.filter((it) => !it.has(Trait.Optional)).length;
    return count >= fewest && count <= parameters.length ? Yes : No;
  });
  return best(fits);
}

export const functionsIn = (value: Value): Entity[] | undefined => {
  const options = optionsOf(value);
  const functions = options.flatMap((it) => (it.is === 'named' && it.entity.isFunction ? it.entity : []));
  return functions.length === options.length ? functions : undefined;
};

function standard(typing: Typing, from: Value, to: Value, depth: number): Conversion {
  const { rules } = typing;
  if (!isKnown(to) || depth > MAX_DEPTH) return Maybe;
  const functions = functionsIn(from);
  if (functions) return ofFunction(typing, functions, to);
  if (from.is === 'builtin' && from.name === rules.void) return isSameType(typing, from, to) ? Exact : No;
  if (to.is === 'builtin' && to.name === rules.top)
    return isSameType(typing, from, to) ? Exact : isUnboxed(typing, from) ? No : Yes;
  if (to.is === 'builtin' && to.name === rules.valueTypes?.opposite) {
    if (isValueType(typing, from)) return No;
    return from.is === 'typeParameter' || stepsOf(typing, from).slice(0, 1).some(isOpaque) ? Maybe : Yes;
  }
  if (from.is === 'nothing') {
    if (unwrapped(typing, to) !== to) return Yes;
    if (isValueType(typing, to)) return No;
    return to.is === 'typeParameter' ||
      (rules.valueTypes?.wrapper && stepsOf(typing, to).slice(0, 1).some(isOpaque))
      ? Maybe
      : Yes;
  }
  if (from.is !== 'instance' && from.is !== 'builtin' && from.is !== 'typeParameter') return Maybe;
  if (isSameType(typing, from, to)) return Exact;
  if (to.is === 'typeParameter') {
    const steps = stepsOf(typing, from);
    return steps.some(({ type }) => type.is === to.is && type.entity === to.entity) ? Yes : No;
  }
  const inner = unwrapped(typing, to);
  if (inner !== to) return worst([Yes, standard(typing, unwrapped(typing, from), inner, depth + 1)]);
  return to.is === 'instance' || to.is === 'builtin' ? byDescent(typing, from, to, depth) : Maybe;
}

export function conversion(typing: Typing, from: Value, to: Value, depth = 0): Conversion {
  const direct = standard(typing, from, to, depth);
  if (direct !== No || depth > 0 || !isKnown(from)) return direct;
  return declaredConversions(typing, from, unwrapped(typing, to), Key.Conversion).length > 0 ? Maybe : No;
}

/** Without the conversions that types declare, as for a receiver or a bound. */
export const standardConversion = (typing: Typing, from: Value, to: Value): Conversion =>
  standard(typing, from, to, 0);
