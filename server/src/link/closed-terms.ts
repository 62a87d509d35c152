/** The terms that mean something of their own where types are closed. */
import { plainName, typeKey, type Term, type TermId } from '../model/facts';
import { implementedMember } from './closed-types';
import { valueOf } from './contents';
import type { Context } from './context';
import { acceptingArguments } from './inference';
import { memberOf } from './members';
import { qualifiedMember, unbound } from './providers';
import type { Unit } from './unit';
import { each, UNKNOWN, type Value } from './values';

/** A type with its arguments, as the owner of functions that take no receiver. */
export function closedTypeOf(value: Value): Value {
  return each(value, (it) =>
    it.is === 'instance' && !it.self ? { is: 'named', entity: it.entity, bindings: it.bindings } : it,
  );
}

/** The arguments that a `chosen` callee carries, each worked out when it is asked for. */
export function argumentsOf(context: Context, unit: Unit, callee: TermId): (at: number) => Value {
  const term = unit.term(callee);
  return (at) => (term.op === 'chosen' ? valueOf(context, unit, term.args[at] ?? 0) : UNKNOWN);
}

export function chosenConformance(
  context: Context,
  unit: Unit,
  id: TermId,
  named: TermId,
  count: number,
): Value {
  const [callee, argumentAt] = [unit.term(named), argumentsOf(context, unit, id)];
  const implemented =
    callee.op === 'member' &&
    implementedMember(context, context.evaluate(unit, callee.of), callee.name, () => argumentAt(0));
  return acceptingArguments(context, implemented || context.evaluate(unit, named), count, argumentAt);
}

/** A method that is named through a type takes its receiver as an argument. The class of a cast is `<T as I>`. */
export function closedTermMember(context: Context, unit: Unit, { of, name }: Term & { op: 'member' }): Value {
  const written = unit.term(of);
  const cast = written.op === 'classOf' ? unit.term(written.of) : undefined;
  if (cast?.op === 'cast')
    return qualifiedMember(
      context,
      valueOf(context, unit, cast.of),
      valueOf(context, unit, cast.args[0] ?? 0),
      name,
    );
  const owner = context.evaluate(unit, of);
  const isType =
    cast !== undefined ||
    owner.is === 'outside' ||
    (written.op === 'declared' && owner.is === 'typeParameter') ||
    (written.op === 'member' && written.name === typeKey(plainName(written.name)));
  const found = memberOf(context, owner, name);
  return isType ? unbound(found) : found;
}
