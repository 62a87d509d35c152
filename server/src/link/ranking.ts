/** Drops the overloads that surely do not take a call's arguments, or that another surely takes better. */
import { Trait } from '../model/facts';
import { Fit, type FitRange, type Overloading } from '../model/semantics';
import type { Context } from './context';
import { ANY_FIT, exactly, fitOf, LOSES_ACCESS, parameterType } from './fits';
import type { Instance, Named, Value } from './values';

/** Ends the signature of a method that does not change its object. */
const READS_ONLY = ' readonly';

export interface Arguments {
  values: readonly Value[];
  /** Of the object that a method is called on. */
  access: Instance['access'];
}

interface Slot {
  fit: FitRange;
  /** Equal for parameters of one type, which suit any argument alike. */
  type: string | undefined;
  /** It takes the argument as it is, if it takes it at all. */
  isGeneric: boolean;
}

interface Ranked {
  overload: Named;
  slots: Slot[];
}

function receiverSlot({ entity }: Named, access: Instance['access']): Slot {
  const readsOnly = !!entity.declaration.signature?.endsWith(READS_ONLY);
  const type = readsOnly ? READS_ONLY : '';
  if (entity.has(Trait.Static) || entity.declaration.kind !== 'method')
    return { fit: exactly(Fit.Exact), type, isGeneric: false };
  const [ofReadonly, ofWritable] = readsOnly ? [Fit.Exact, LOSES_ACCESS] : [Fit.Never, Fit.Exact];
  const fit: FitRange = access
    ? exactly(access === 'readonly' ? ofReadonly : ofWritable)
    : [Fit.Exact, Math.max(ofReadonly, ofWritable)];
  return { fit, type, isGeneric: false };
}

function slotsOf(
  context: Context,
  rules: Overloading,
  overload: Named,
  { values, access }: Arguments,
): Slot[] {
  const parameters = context.parametersOf(overload.entity);
  const isTemplate = overload.entity.declaration.typeParameters !== undefined;
  const slots = values.map((value, at): Slot => {
    const parameter = parameters[at];
    if (!parameter || parameter.has(Trait.Rest)) return { fit: ANY_FIT, type: undefined, isGeneric: false };
    const type = parameterType(context, overload, parameter);
    const isGeneric = isTemplate && type.is === 'typeParameter';
    const fit = isGeneric ? ANY_FIT : fitOf(context, rules, value, type);
    return { fit, type: isGeneric ? undefined : parameter.declaration.signature, isGeneric };
  });
  return [receiverSlot(overload, access), ...slots];
}

function beats(a: Ranked, b: Ranked): boolean {
  // A template may be switched off by conditions that are not read.
  const isTemplate = ({ overload }: Ranked): boolean =>
    overload.entity.declaration.typeParameters !== undefined;
  let isBetter = !isTemplate(a) && isTemplate(b) && b.slots.some(({ isGeneric }) => isGeneric);
  for (const [at, own] of a.slots.entries()) {
    const other = b.slots[at];
    if (!other || (own.type !== undefined && own.type === other.type)) continue;
    const [worst, best] = [own.fit[1], other.fit[0]];
    if (worst >= Fit.Never || worst > best || (isTemplate(a) && at > 0)) return false;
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
    .map((overload) => ({ overload, slots: slotsOf(context, rules, overload, given) }))
    .filter(({ slots }) => slots.every(({ fit }) => fit[0] < Fit.Never));
  return viable.filter((it) => !viable.some((other) => beats(other, it))).map(({ overload }) => overload);
}
