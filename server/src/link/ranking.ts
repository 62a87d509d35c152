/** Drops the overloads that surely do not take a call's arguments, or that another surely takes better. */
import { Trait } from '../model/facts';
import { Fit, type FitRange, type Overloading } from '../model/semantics';
import type { Context } from './context';
import { ANY_FIT, exactly, fitOf, LOSES_ACCESS, parameterType } from './fits';
import type { Entity } from './unit';
import type { Instance, Named, Value } from './values';

/** Ends the signature of a method that does not change its object. */
const READS_ONLY = ' readonly';

/** A rest parameter without a type takes anything, but only when nothing else does. */
const UNTYPED_FIT = exactly((Fit.Constructed + Fit.Never) / 2);

export interface Arguments {
  values: readonly Value[];
  /** Of the object that a method is called on. */
  access: Instance['access'];
}

interface Slot {
  fit: FitRange;
  /** Equal for parameters of one type, which suit any argument alike. */
  type: string | undefined;
}

interface Ranked {
  overload: Named;
  slots: Slot[];
  /** `deduced`: each of its type parameters is the type of an argument. */
  template: 'no' | 'deduced' | 'other';
}

function receiverSlot({ entity }: Named, access: Instance['access']): Slot {
  const readsOnly = !!entity.declaration.signature?.endsWith(READS_ONLY);
  const type = readsOnly ? READS_ONLY : '';
  if (entity.has(Trait.Static) || entity.declaration.kind !== 'method')
    return { fit: exactly(Fit.Exact), type };
  const [ofReadonly, ofWritable] = readsOnly ? [Fit.Exact, LOSES_ACCESS] : [Fit.Never, Fit.Exact];
  const fit: FitRange = access
    ? exactly(access === 'readonly' ? ofReadonly : ofWritable)
    : [Fit.Exact, Math.max(ofReadonly, ofWritable)];
  return { fit, type };
}

/** A type parameter takes any one type as it is, unless conditions that are not read switch its template off. */
function genericFit(
  context: Context,
  rules: Overloading,
  value: Value,
  parameter: Entity,
  deduced: Map<Entity, Value>,
): FitRange {
  const earlier = deduced.get(parameter);
  deduced.set(parameter, earlier ?? value);
  const [best, worst] = earlier ? fitOf(context, rules, value, earlier, false) : exactly(Fit.Exact);
  if (best >= Fit.Promoted) return exactly(Fit.Never);
  return worst === Fit.Exact && parameter.declaration.type === undefined ? exactly(Fit.Exact) : ANY_FIT;
}

function ranked(
  context: Context,
  rules: Overloading,
  overload: Named,
  { values, access }: Arguments,
): Ranked {
  const { unit, declaration } = overload.entity;
  const parameters = context.parametersOf(overload.entity);
  const own = (declaration.typeParameters ?? []).map((it) => context.evaluate(unit, it));
  const deduced = new Map<Entity, Value>();
  const slots = values.map((value, at): Slot => {
    const parameter = parameters[at];
    if (!parameter || parameter.has(Trait.Rest)) {
      const isTyped = parameters.at(-1)?.declaration.type !== undefined;
      return { fit: isTyped ? ANY_FIT : UNTYPED_FIT, type: undefined };
    }
    const type = parameterType(context, overload, parameter);
    if (type.is === 'typeParameter' && own.some((it) => it.is === type.is && it.entity === type.entity))
      return { fit: genericFit(context, rules, value, type.entity, deduced), type: undefined };
    return { fit: fitOf(context, rules, value, type), type: parameter.declaration.signature };
  });
  const template = own.length === 0 ? 'no' : deduced.size === own.length ? 'deduced' : 'other';
  return { overload, slots: [receiverSlot(overload, access), ...slots], template };
}

function beats(a: Ranked, b: Ranked): boolean {
  // Between equals, a plain function wins.
  let isBetter = a.template === 'no' && b.template === 'deduced';
  for (const [at, own] of a.slots.entries()) {
    const other = b.slots[at];
    if (!other || (own.type !== undefined && own.type === other.type)) continue;
    const [worst, best] = [own.fit[1], other.fit[0]];
    if (worst >= Fit.Never || worst > best || (a.template === 'other' && at > 0)) return false;
    isBetter ||= worst < best;
  }
  return isBetter;
}

/** Empty when none fits. */
export function bestOverloads(
  context: Context,
  rules: Overloading,
  overloads: readonly Named[],
  given: Arguments,
): Named[] {
  const viable = overloads
    .map((overload) => ranked(context, rules, overload, given))
    .filter(({ slots }) => slots.every(({ fit }) => fit[0] < Fit.Never));
  return viable.filter((it) => !viable.some((other) => beats(other, it))).map(({ overload }) => overload);
}
