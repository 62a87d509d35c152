/** The terms that `model/implicit.ts` describes. */
import type { TermId } from '../../../model/facts';
import { Asked } from '../../../model/implicit';
import { Conversion, FUNCTION_WITH_RECEIVER } from '../../../model/nominal';
import type { Unit } from '../../unit';
import {
  either,
  FOREIGN,
  NOTHING,
  optionsOf,
  UNKNOWN,
  type Builtin,
  type Single,
  type Value,
} from '../../values';
import { agreed } from '../calls';
import { choiceAt } from '../choice';
import { standardConversion } from '../conversions';
import { inferredFor } from '../inference';
import { functionTypeOf } from '../supertypes';
import { contentOf, declaredType, isKnown, substituted, typeOf } from '../types';
import type { Typing } from '../typing';
import { meaningOf } from './reads';
import type { SoughtTerm } from './meanings';

/** The function types that a lambda may be given. An unknown one stands as what is known of it. */
function lambdaTypes(typing: Typing, unit: Unit, id: TermId): (Builtin | Single)[] {
  const expected = unit.term(id);
  const asFunction = (type: Value): Single[] =>
    optionsOf(type).map(
      (it) =>
        functionTypeOf(typing, it) ??
        (it.is === 'builtin' && it.name !== typing.rules.top
          ? FOREIGN
          : it === FOREIGN
            ? it
            : isKnown(it)
              ? NOTHING
              : UNKNOWN),
    );
  if (expected.op !== 'expected') return asFunction(typeOf(typing, unit, id));
  const { applicants, others, made } = choiceAt(typing, unit, expected.of);
  if (applicants.length > 0) {
    return applicants.flatMap((applicant) => {
      const at = expected.at + Number(applicant.isExtension);
      const written = applicant.slots[at]?.type ?? UNKNOWN;
      // What takes any value gives a lambda nothing.
      if (written.is === 'typeParameter') return NOTHING;
      return asFunction(substituted(typing, written, inferredFor(typing, applicant, at)));
    });
  }
  if (made?.is === 'instance') return asFunction(made);
  const call = unit.term(expected.of);
  const callee = call.op === 'chosen' ? unit.term(call.of) : call;
  const types = others.flatMap((it) => {
    const wanted = functionTypeOf(typing, contentOf(typing, it))?.args[expected.at + 1];
    return wanted ? asFunction(wanted) : it.is === 'named' || it === UNKNOWN ? UNKNOWN : FOREIGN;
  });
  const isPlain = callee.op === 'member' && typing.rules.takesPlainFunctions?.(callee.name);
  return isPlain && types.every(({ is }) => is === 'unknown') ? [{ is: 'outside', name: '' }] : types;
}

function receiverOf(typing: Typing, types: readonly Single[]): Value {
  const receivers = types.map((it): Value => {
    if (it.is === 'builtin') return it.name === FUNCTION_WITH_RECEIVER ? (it.args[1] ?? UNKNOWN) : NOTHING;
    return it.is === 'unknown' ? it : NOTHING;
  });
  const present = receivers.filter(({ is }) => is !== 'nothing');
  if (present.length === 0) return types.length > 0 ? NOTHING : UNKNOWN;
  return present.length < receivers.length ? either([...present, FOREIGN]) : agreed(typing, present);
}

const orOuter = (own: Value, outer: () => Value): Value => (own.is === 'nothing' ? outer() : own);

function parameterOf(typing: Typing, unit: Unit, { of, at, args = [] }: SoughtTerm): Value {
  const types = lambdaTypes(typing, unit, of).map((it): Value => {
    if (it.is !== 'builtin') return it === FOREIGN ? it : UNKNOWN;
    return it.args[at + (it.name === FUNCTION_WITH_RECEIVER ? 2 : 1)] ?? typeOf(typing, unit, args[0]);
  });
  return agreed(typing, types);
}

function narrowed(typing: Typing, value: Value, type: Value): Value {
  const declared = declaredType(value);
  if (!isKnown(type)) return either([declared, UNKNOWN]);
  if (!isKnown(declared) && declared.is !== 'all') return type;
  if (
    standardConversion(typing, { ...type, bindings: undefined } as Value, declared) >= Conversion.Maybe &&
    type.is === 'instance' &&
    declared.is === 'instance'
  )
    return type;
  if (standardConversion(typing, type, declared) >= Conversion.Yes) return type;
  return standardConversion(typing, declared, type) >= Conversion.Yes
    ? declared
    : { is: 'all', parts: [type, declared] };
}

export function soughtValue(typing: Typing, unit: Unit, term: SoughtTerm, writes = false): Value {
  switch (term.name) {
    case Asked.Itself:
      return typing.context.evaluate(unit, term.of);
    case Asked.Through:
      return either(choiceAt(typing, unit, term.of).through ?? []);
    case Asked.Receiver:
      return orOuter(receiverOf(typing, lambdaTypes(typing, unit, term.of)), () =>
        term.args?.[0] === undefined ? NOTHING : typeOf(typing, unit, term.args[0]),
      );
    case Asked.Parameter:
      return parameterOf(typing, unit, term);
    case Asked.Narrowed:
      return narrowed(typing, typeOf(typing, unit, term.of), typeOf(typing, unit, term.args?.[0]));
    default:
      return meaningOf({ typing, unit, term, how: writes ? 'write' : 'read' });
  }
}
