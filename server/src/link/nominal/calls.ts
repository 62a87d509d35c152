/** What a call targets, what it gives, and what it expects of its arguments. */
import type { Term, TermId } from '../../model/facts';
import { Conversion, Key, Label } from '../../model/nominal';
import type { Unit } from '../unit';
import {
  each,
  either,
  FOREIGN,
  optionsOf,
  perhaps,
  UNKNOWN,
  type Named,
  type Single,
  type Value,
} from '../values';
import { choiceAt, finalists } from './choice';
import { declaredConversions, standardConversion, unwrapped } from './conversions';
import { inferredFor } from './inference';
import { isDescribed } from './library';
import { functionType, resultOf } from './signatures';
import { functionTypeOf } from './supertypes';
import { bound, contentOf, declaredType, givenTo, isKnown, isSameType, substituted, typeOf } from './types';
import type { Applicant, Typing } from './typing';

const OUTSIDE: Single = { is: 'outside', name: '' };

/** One type if they all agree. Otherwise it is any of them. */
export function agreed(typing: Typing, types: readonly Value[]): Value {
  const [first = UNKNOWN] = types;
  const differs = types.some((it) => it !== first && isSameType(typing, it, first) !== true);
  if (!differs) return first;
  return either(types);
}

/** The operators that a conversion runs, when the types are not related anyway. */
function convertersOf(typing: Typing, unit: Unit, { of, args, name }: Term & { op: 'chosen' }): Value {
  const from = unwrapped(typing, typeOf(typing, unit, of));
  const to = unwrapped(typing, typeOf(typing, unit, args[0]));
  const isOwn = from.is === 'instance' || to.is === 'instance';
  if (!isOwn || !isKnown(from) || !isKnown(to) || standardConversion(typing, from, to) >= Conversion.Yes)
    return OUTSIDE;
  const keys = name === Label.Cast ? [Key.Conversion, Key.Cast] : [Key.Conversion];
  return either(keys.flatMap((key) => declaredConversions(typing, from, to, key)));
}

export function targetsAt(typing: Typing, unit: Unit, id: TermId): Value {
  const term = unit.term(id);
  if (term.op === 'chosen' && (term.name === Label.Converted || term.name === Label.Cast))
    return convertersOf(typing, unit, term);
  const choice = choiceAt(typing, unit, id);
  const { made, others } = choice;
  const callees = finalists(typing, choice).map(({ callee }) => callee);
  if (made?.is === 'instance') {
    const all = [...callees, ...others.filter((it): it is Named => it.is === 'named')];
    const constructors = [...new Set(all.map(({ entity }) => entity))];
    const type: Named = { is: 'named', entity: made.entity, bindings: made.bindings, constructors };
    return others.length > 0 ? perhaps(type) : type;
  }
  const outsideIfDescribed = (it: Single): Single =>
    it.is === 'named' && isDescribed(it.entity) ? OUTSIDE : it;
  return either([...callees, ...others].map(outsideIfDescribed));
}

function resultFor(typing: Typing, applicant: Applicant): Value {
  const { callee } = applicant;
  const given = new Map([...givenTo(typing, callee), ...inferredFor(typing, applicant, Infinity)]);
  return resultOf(typing, callee, given);
}

/** The result of calling a value. */
export function returnedBy(typing: Typing, callee: Value): Value {
  return each(contentOf(typing, callee), (it) => {
    if (it.is === 'named' && it.entity.isFunction) return functionType(typing, it).args[0] ?? UNKNOWN;
    if (it.is === 'unknown') return it.why === 'foreign' ? FOREIGN : UNKNOWN;
    return functionTypeOf(typing, it)?.args[0] ?? FOREIGN;
  });
}

export function resultAt(typing: Typing, unit: Unit, call: Term & { op: 'call' | 'new' }): Value {
  const term = unit.term(call.of);
  if (term.op !== 'chosen') return returnedBy(typing, typing.context.evaluate(unit, call.of));
  const choice = choiceAt(typing, unit, call.of);
  const { made, others } = choice;
  if (choice.isAccess) return contentOf(typing, either(others));
  const applicants = finalists(typing, choice);
  if (made?.is === 'instance') {
    const [applicant] = applicants;
    const inferred = applicant && !made.bindings ? inferredFor(typing, applicant, Infinity) : undefined;
    return { ...made, exact: true, bindings: made.bindings ?? (inferred && bound(inferred)) };
  }
  if (made) return made;
  const results = [
    ...applicants.map((it) => resultFor(typing, it)),
    ...others.map((it) => returnedBy(typing, it)),
  ];
  const result = agreed(typing, results.map(declaredType));
  // An outside function that is told one type mostly gives a value of it.
  const told = term.at === 1 && result.is === 'unknown' ? typeOf(typing, unit, term.args.at(-1)) : UNKNOWN;
  return told.is === 'instance' ? perhaps(told) : result;
}

/** The type of the parameter that takes argument `position` of the call `id`, as far as the earlier ones tell. */
export function expectedAt(typing: Typing, unit: Unit, id: TermId, position: number): Value {
  // A cast around the call says where its result goes.
  const placed = unit.term(id);
  const target = placed.op === 'cast' ? () => typeOf(typing, unit, placed.args[0]) : undefined;
  const call = placed.op === 'cast' ? unit.term(placed.of) : placed;
  const chosen = call.op === 'call' || call.op === 'new' ? call.of : id;
  const { applicants, others, made } = choiceAt(typing, unit, chosen);
  if (made && functionTypeOf(typing, made) && made.is === 'builtin') return made;
  const types = applicants.map((applicant) => {
    const at = position + Number(applicant.isExtension);
    return substituted(
      typing,
      applicant.slots[at]?.type ?? UNKNOWN,
      inferredFor(typing, applicant, at, target),
    );
  });
  const ofValues = others.map((it) => {
    const type = contentOf(typing, it);
    const isOutside = it === FOREIGN || it.is === 'outside';
    return (
      (isKnown(type) && functionTypeOf(typing, type)?.args[position + 1]) || (isOutside ? FOREIGN : UNKNOWN)
    );
  });
  const all = [...types, ...ofValues];
  // Function types that differ only in their results still agree on their parameters.
  return all.length > 1 && all.some((it) => functionTypeOf(typing, it))
    ? { is: 'either', options: all.flatMap(optionsOf) }
    : agreed(typing, all);
}

/** Parameter `position` of the functions that can stand for `type`; at -1, their result. */
export function parameterOf(typing: Typing, type: Value, position: number): Value {
  const types = optionsOf(type).map((it) => {
    const wanted = functionTypeOf(typing, it);
    return wanted?.args[position + 1] ?? (it === FOREIGN ? FOREIGN : UNKNOWN);
  });
  return agreed(typing, types);
}
