/** Works out a generic function's type arguments from the arguments of a call. */
import { Trait } from '../../model/facts';
import { Conversion, FUNCTION_WITH_RECEIVER } from '../../model/nominal';
import type { Entity } from '../unit';
import { FOREIGN, UNKNOWN, type Named, type Value } from '../values';
import { functionsIn, isOfOneKind, standardConversion, unwrapped } from './conversions';
import { functionType, producedBy, resultOf } from './signatures';
import { functionTypeOf, ownTypeParameters, stepsOf } from './supertypes';
import { argumentsOf, declaredType, isKnown, mentions, NO_ARGUMENTS, outsideType, typeOf } from './types';
import type { Applicant, TypeArguments, Typing } from './typing';

const MAX_DEPTH = 6;

/** A function that is written where it is passed. */
export const isLambda = (value: Value): value is Named =>
  value.is === 'named' &&
  value.entity.isFunction &&
  value.entity.declaration.name === '' &&
  !!value.entity.unit.path;

/** The type parameters that a call must find: a constructor also has those of its class, if none were written. */
export function openParameters(typing: Typing, { entity, bindings }: Named): Entity[] {
  const own = ownTypeParameters(typing, entity);
  const type = entity.declaration.kind === 'constructor' && !bindings ? entity.parent : undefined;
  return type && typing.rules.infersFromResult ? [...own, ...ownTypeParameters(typing, type)] : own;
}

class Bounds {
  private readonly lower = new Map<Entity, Value[]>();
  private readonly fixed = new Map<Entity, Value>();

  constructor(
    private readonly typing: Typing,
    private readonly open: readonly Entity[],
  ) {}

  wants(type: Value): boolean {
    return mentions(this.typing, type, (it) => this.open.includes(it));
  }

  /** `isExact`: inside a generic type, an argument is what it is, and no base of it will do. */
  add(written: Value, actual: Value, isExact = false, depth = 0): void {
    const { typing } = this;
    if (actual.is === 'nothing' || depth > MAX_DEPTH) return;
    if (written.is === 'typeParameter') {
      const box = actual.is === 'builtin' ? typing.rules.boxOf?.(actual.name) : undefined;
      const type = box ? outsideType(box) : declaredType(actual);
      if (isExact && isKnown(type) && !this.fixed.has(written.entity)) this.fixed.set(written.entity, type);
      this.lower.set(written.entity, [...(this.lower.get(written.entity) ?? []), type]);
      return;
    }
    if ((written.is !== 'instance' && written.is !== 'builtin') || !this.wants(written)) return;
    const like = stepsOf(typing, actual)
      .map(({ type }) => type)
      .find((it) => isOfOneKind(it, written));
    if (!like && unwrapped(typing, written) !== written)
      this.add(unwrapped(typing, written), actual, false, depth + 1);
    const given = like ? argumentsOf(typing, like) : [];
    const rest = like ? UNKNOWN : actual.is === 'unknown' ? actual : undefined;
    for (const [at, inner] of argumentsOf(typing, written).entries()) {
      const argument = given[at] ?? rest;
      if (argument) this.add(inner, argument, written.is === 'instance', depth + 1);
    }
  }

  addFunction(written: Value, passed: Named, readsBody: boolean): void {
    const { typing } = this;
    const wanted = functionTypeOf(typing, written);
    if (!wanted) return;
    const [result = UNKNOWN] = wanted.args;
    const parameters = wanted.args.slice(wanted.name === FUNCTION_WITH_RECEIVER ? 2 : 1);
    if (!isLambda(passed)) {
      if (this.wants(result)) this.add(result, functionType(typing, passed).args[0] ?? UNKNOWN);
      return;
    }
    typing.context.parametersOf(passed.entity).forEach(({ unit, declaration }, at) => {
      const isWritten = declaration.type !== undefined && unit.term(declaration.type).op !== 'parameter';
      if (isWritten) this.add(parameters[at] ?? UNKNOWN, typeOf(typing, unit, declaration.type), true);
    });
    if (!readsBody || !this.wants(result)) return;
    // An asynchronous body can make any kind of promise.
    const promised = passed.entity.has(Trait.Async) && result.is === 'builtin' && result.args.length === 1;
    if (promised) this.add(result.args[0] ?? UNKNOWN, producedBy(typing, passed));
    else this.add(result, resultOf(typing, passed, NO_ARGUMENTS));
  }

  /** The callee's result goes where a `target` is wanted. */
  addResult(callee: Named, target: Value): void {
    const { typing } = this;
    const { kind } = callee.entity.declaration;
    const type = kind === 'constructor' ? callee.entity.parent : undefined;
    const result: Value = type ? { is: 'instance', entity: type } : resultOf(typing, callee, NO_ARGUMENTS);
    if (target.is !== 'instance' && target.is !== 'builtin') return;
    const like = stepsOf(typing, result).find((it) => isOfOneKind(it.type, target));
    if (like) this.add(like.type, target);
  }

  /** The one of its bounds that the others convert to. */
  solve(parameter: Entity): Value {
    const fixed = this.fixed.get(parameter);
    if (fixed) return fixed;
    const all = this.lower.get(parameter) ?? [];
    const known = all.filter((it) => it.is !== 'unknown');
    if (known.length < 2)
      return known[0] ?? (all.length > 0 && all.every((it) => it === FOREIGN) ? FOREIGN : UNKNOWN);
    const widest = known.find((to) =>
      known.every((from) => standardConversion(this.typing, from, to) >= Conversion.Yes),
    );
    return widest ?? UNKNOWN;
  }
}

/**
 * Only the bodies of the lambdas before position `bodies` are read: the others may depend on the answer. `target`
 * gives the type that is wanted of the result, for what the arguments leave open.
 */
export function inferredFor(
  typing: Typing,
  applicant: Applicant,
  bodies: number,
  target?: () => Value,
): TypeArguments {
  const { callee, values, slots, written } = applicant;
  const open = openParameters(typing, callee);
  if (open.length === 0) return NO_ARGUMENTS;
  if (written.length > 0) return new Map(open.map((it, at) => [it, written[at] ?? UNKNOWN]));
  const bounds = new Bounds(typing, open);
  for (const [at, value] of values.entries()) {
    const type = slots[at]?.type;
    if (!type || !bounds.wants(type)) continue;
    if (!functionsIn(value)) bounds.add(type, value);
    else if (value.is === 'named') bounds.addFunction(type, value, at < bodies);
  }
  const solved = new Map(open.map((it) => [it, bounds.solve(it)]));
  if (!target || [...solved.values()].every(isKnown)) return solved;
  bounds.addResult(callee, target());
  return new Map([...solved].map(([it, type]) => [it, isKnown(type) ? type : bounds.solve(it)]));
}
