/** How well an argument suits a parameter. What cannot be told is a range, from the best case to the worst. */
import { Fit, type FitRange, type Overloading } from '../model/semantics';
import { valueOf } from './contents';
import type { Context } from './context';
import { lineageOf } from './lineage';
import { arityOf, constructorsOf } from './signatures';
import type { Entity } from './unit';
import { optionsOf, substitute, UNKNOWN, type Instance, type Named, type Single, type Value } from './values';

export const ANY_FIT: FitRange = [Fit.Exact, Fit.Never];
export const exactly = (fit: number): FitRange => [fit, fit];
/** Exact, but for giving up the right to change the object. */
export const LOSES_ACCESS = (Fit.Exact + Fit.Promoted) / 2;

const spanning = (ranges: readonly FitRange[]): FitRange => [
  Math.min(...ranges.map(([best]) => best)),
  Math.max(...ranges.map(([, worst]) => worst)),
];

function kindOf(value: Single): string | undefined {
  if (value.is === 'builtin') return value.name;
  if (value.is !== 'instance') return undefined;
  return value.entity.declaration.kind === 'enum' ? 'enum' : 'class';
}

/** Undefined when the argument's class is neither the parameter's nor derived from it. */
function byDescent(context: Context, argument: Instance, parameter: Instance): FitRange | undefined {
  const lineage = lineageOf(context, argument.entity);
  const distance = lineage.findIndex((it) => it.is === 'instance' && it.entity === parameter.entity);
  if (distance < 0)
    return lineage.some(({ is }) => is === 'unknown') ? [Fit.Converted, Fit.Never] : undefined;
  // A nearer base is better.
  const fit = distance === 0 ? Fit.Exact : Fit.Converted + distance / (distance + 10) / 2;
  return parameter.entity.declaration.typeParameters ? [fit, Fit.Never] : exactly(fit);
}

function pointeeFit(context: Context, rules: Overloading, argument: Single, parameter: Single): FitRange {
  const [from, to] = [kindOf(argument), kindOf(parameter)];
  if (from === undefined || to === undefined) return ANY_FIT;
  if (argument.is !== 'instance' || parameter.is !== 'instance')
    return rules.fit(rules.pointer + from, rules.pointer + to);
  const [best, worst] = byDescent(context, argument, parameter) ?? exactly(Fit.Never);
  if (!argument.access || !parameter.access)
    return [best, parameter.access === 'readonly' ? worst + LOSES_ACCESS : Fit.Never];
  if (argument.access === parameter.access) return [best, worst];
  return argument.access === 'readonly' ? exactly(Fit.Never) : [best + LOSES_ACCESS, worst + LOSES_ACCESS];
}

export function parameterType(context: Context, { bindings }: Named, { unit, declaration }: Entity): Value {
  return declaration.type === undefined
    ? UNKNOWN
    : substitute(valueOf(context, unit, declaration.type), bindings);
}

/** A constructor may be explicit, so such a conversion is never sure. */
function byConstruction(context: Context, rules: Overloading, argument: Single, type: Instance): FitRange {
  const converts = constructorsOf(context, { is: 'instance', entity: type.entity }).some((constructor) => {
    const [parameter] = context.parametersOf(constructor.entity);
    if (!parameter || arityOf(context, constructor.entity).fewest > 1) return false;
    return (
      fitOf(context, rules, argument, parameterType(context, constructor, parameter), false)[0] <
      Fit.Constructed
    );
  });
  const mayInherit = lineageOf(context, type.entity).some(({ is }) => is !== 'instance');
  return converts || mayInherit ? [Fit.Constructed, Fit.Never] : exactly(Fit.Never);
}

function singleFit(
  context: Context,
  rules: Overloading,
  argument: Single,
  parameter: Single,
  constructs: boolean,
): FitRange {
  const [from, to] = [kindOf(argument), kindOf(parameter)];
  if (from === undefined || to === undefined) return ANY_FIT;
  if (argument.is === 'builtin' && parameter.is === 'builtin' && from === to) {
    if (from !== rules.pointer)
      return argument.args.length + parameter.args.length > 0 ? ANY_FIT : rules.fit(from, to);
    const [pointed, wanted] = [
      optionsOf(argument.args[0] ?? UNKNOWN),
      optionsOf(parameter.args[0] ?? UNKNOWN),
    ];
    return spanning(pointed.flatMap((it) => wanted.map((type) => pointeeFit(context, rules, it, type))));
  }
  const related =
    argument.is === 'instance' && parameter.is === 'instance' && byDescent(context, argument, parameter);
  if (related) return related;
  const fit = rules.fit(from, to);
  const mustConstruct = constructs && to === 'class' && from !== 'class' && fit[0] === Fit.Constructed;
  return mustConstruct && parameter.is === 'instance'
    ? byConstruction(context, rules, argument, parameter)
    : fit;
}

/** `constructs`: the parameter's constructors are looked at. */
export function fitOf(
  context: Context,
  rules: Overloading,
  argument: Value,
  parameter: Value,
  constructs = true,
): FitRange {
  return spanning(
    optionsOf(argument).flatMap((from) =>
      optionsOf(parameter).map((to) => singleFit(context, rules, from, to, constructs)),
    ),
  );
}
