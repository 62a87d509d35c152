/** Drops the overloads that surely refuse a call's arguments, and those that another surely takes better. */
import { Trait } from '../../model/facts';
import { Conversion } from '../../model/nominal';
import { UNKNOWN, type Named, type Value } from '../values';
import { conversion, functionsIn, standardConversion, worst } from './conversions';
import { inferredFor, isLambda, openParameters } from './inference';
import { parametersOf, producedBy } from './signatures';
import { describing, functionTypeOf, isUnboxed, stepsOf } from './supertypes';
import {
  argumentsOf,
  givenTo,
  isKnown,
  isSameType,
  NO_ARGUMENTS,
  outsideType,
  substituted,
  typeOf,
  withArguments,
} from './types';
import type { Applicant, TypeArguments, Typing } from './typing';

const { No, Maybe, Yes, Exact } = Conversion;

export interface Ranked {
  applicant: Applicant;
  inferred: TypeArguments;
  /** Of the parameter that takes each value. */
  types: readonly Value[];
  fits: readonly Conversion[];
  /** Whether the type arguments are within their bounds. */
  isBounded: Conversion;
}

const isVoid = ({ rules }: Typing, type: Value): boolean => type.is === 'builtin' && type.name === rules.void;

/** How well what a lambda's body gives suits the function type that it is passed for. */
function bodyFit(typing: Typing, lambda: Named, type: Value): Conversion {
  const wanted = functionTypeOf(typing, type)?.args[0];
  if (!wanted) return Maybe;
  const produced = producedBy(typing, lambda);
  if (isVoid(typing, wanted)) return Yes;
  if (!lambda.entity.has(Trait.Async))
    return isVoid(typing, produced) ? No : conversion(typing, produced, wanted);
  if (wanted.is !== 'builtin') return isKnown(wanted) ? No : Maybe;
  const [awaiting = ''] = typing.context.semantics.protocol.await?.[0]?.split('.') ?? [];
  const described = describing(typing, wanted);
  if (described && described.member(awaiting) === undefined)
    return wanted.name === typing.rules.top ? Maybe : No;
  const [promised] = wanted.args;
  if (!promised)
    return isVoid(typing, produced) && wanted.name === typing.context.semantics.promise ? Exact : Maybe;
  return isVoid(typing, produced) ? No : conversion(typing, produced, promised);
}

function boundsFit(typing: Typing, callee: Named, inferred: TypeArguments): Conversion {
  const fits = [...inferred].flatMap(([{ unit, declaration }, argument]) => {
    if (isUnboxed(typing, argument)) return No;
    const { type, bases = [] } = declaration;
    return (type === undefined ? bases : [type, ...bases]).map((term) => {
      const written = substituted(typing, typeOf(typing, unit, term), givenTo(typing, callee));
      return standardConversion(typing, argument, substituted(typing, written, inferred));
    });
  });
  return worst(fits);
}

function ranked(typing: Typing, applicant: Applicant, readsBodies: boolean): Ranked {
  const { callee, values, slots, written, isExtension } = applicant;
  const inferred = inferredFor(typing, applicant, readsBodies ? Infinity : 0);
  const types = slots.map(({ type }) => substituted(typing, type, inferred));
  const isAlone = (type: Value, at: number): boolean =>
    type.is === 'typeParameter' &&
    inferred.has(type.entity) &&
    written.length === 0 &&
    !slots.some((it, other) => other !== at && isSameType(typing, it.type, type));
  const fits = values.map((value, at): Conversion => {
    const type = types[at] ?? UNKNOWN;
    // A type parameter becomes whatever the argument is. Null tells it nothing.
    if (!isKnown(type) && isAlone(slots[at]?.type ?? UNKNOWN, at) && !functionsIn(value)) {
      if (value.is !== 'nothing') return Exact;
      if (!typing.rules.infersFromResult && slots.length === 1) return No;
      return Maybe;
    }
    const fit = (isExtension && at === 0 ? standardConversion : conversion)(typing, value, type);
    return fit !== No && readsBodies && isLambda(value) ? bodyFit(typing, value, type) : fit;
  });
  return { applicant, inferred, types, fits, isBounded: boundsFit(typing, callee, inferred) };
}

const isViable = ({ fits, isBounded }: Ranked): boolean => isBounded !== No && !fits.includes(No);
export const isSure = ({ fits, isBounded }: Ranked): boolean => worst([isBounded, ...fits]) >= Yes;

/** `open`: it may be worse, or cannot be passed. `level`: it is no worse, and may be better. */
type Comparison = 'better' | 'same' | 'level' | 'open';

function isNarrower(typing: Typing, a: Value, b: Value): boolean {
  return conversion(typing, a, b) >= Yes && conversion(typing, b, a) < Yes;
}

function compareLambda(typing: Typing, lambda: Named, a: Ranked, b: Ranked, at: number): Comparison {
  const [own, other] = [a, b].map(({ types }) => functionTypeOf(typing, types[at] ?? UNKNOWN));
  if (!own || (a.fits[at] ?? No) < Yes) return 'open';
  if (!other) {
    // Were the outside type a function's too, the call would be ambiguous, unless a result told the two apart.
    const rival = b.types[at];
    const isPlain = !lambda.entity.has(Trait.Async) && !typing.rules.singleMethodInterfaces;
    return rival?.is === 'builtin' &&
      (rival.name === typing.rules.top || (isPlain && rival.args.length === 0))
      ? 'better'
      : 'open';
  }
  const [mine = UNKNOWN, theirs = UNKNOWN] = [own.args[0], other.args[0]];
  if (isSameType(typing, own, other)) return 'same';
  if (own.args.some((it, slot) => slot > 0 && isSameType(typing, it, other.args[slot] ?? UNKNOWN) === false))
    return 'open';
  const isAsync = lambda.entity.has(Trait.Async);
  if (isVoid(typing, theirs))
    return !isVoid(typing, mine) && (isAsync || isKnown(producedBy(typing, lambda))) ? 'better' : 'open';
  if (isVoid(typing, mine)) return 'open';
  return (a.fits[at] === Exact && b.fits[at] === Yes) || isNarrower(typing, mine, theirs) ? 'better' : 'open';
}

/** Where type arguments are erased, a parameter whose type is inferred competes as its bound, not as its argument. */
function erasedAt(typing: Typing, { applicant, inferred }: Ranked, at: number): Value | undefined {
  const type = applicant.slots[at]?.type;
  if (!typing.rules.infersFromResult || type?.is !== 'typeParameter' || !inferred.has(type.entity))
    return undefined;
  const { unit, declaration } = type.entity;
  const bound = declaration.type ?? declaration.bases?.[0];
  if (bound === undefined) return outsideType(typing.rules.top);
  return substituted(typing, typeOf(typing, unit, bound), withArguments(typing, applicant.callee.entity, []));
}

function compare(typing: Typing, a: Ranked, b: Ranked, at: number, readsBodies: boolean): Comparison {
  const [own = UNKNOWN, other = UNKNOWN] = [a.types[at], b.types[at]];
  const [fit = No, otherFit = No] = [a.fits[at], b.fits[at]];
  const value = a.applicant.values[at] ?? UNKNOWN;
  const [erased, otherErased] = [a, b].map((it) => erasedAt(typing, it, at));
  if ((erased ?? otherErased) && !isLambda(value)) {
    if (isSameType(typing, erased ?? own, otherErased ?? other)) return 'same';
    return fit >= Yes && isNarrower(typing, erased ?? own, otherErased ?? other) ? 'better' : 'open';
  }
  if (isSameType(typing, own, other) || areWrittenAlike(typing, a, b, at)) return 'same';
  if (isLambda(value)) return readsBodies ? compareLambda(typing, value, a, b, at) : 'open';
  if (fit < Yes) return 'open';
  if (fit === Exact) {
    if (isSameType(typing, value, other) === false) return 'better';
    return otherFit === Exact ? 'same' : 'level';
  }
  const isInexact = value.is === 'nothing' || isSameType(typing, value, other) === false;
  return isInexact && isNarrower(typing, own, other) ? 'better' : 'open';
}

/** Whether the two parameters differ only in the names of type parameters, which may be unknown but are equal. */
function areWrittenAlike(typing: Typing, a: Ranked, b: Ranked, at: number): boolean {
  const [own, other] = [a, b].map(({ applicant }) => openParameters(typing, applicant.callee));
  if (!own?.length || !other?.length) return false;
  const renamed = new Map(
    other.map((it, index): [typeof it, Value] => {
      const entity = own[index];
      const isEqual =
        entity &&
        isSameType(typing, a.inferred.get(entity) ?? UNKNOWN, b.inferred.get(it) ?? UNKNOWN) !== false;
      return [it, isEqual ? { is: 'typeParameter', entity } : UNKNOWN];
    }),
  );
  const theirs = substituted(typing, b.applicant.slots[at]?.type ?? UNKNOWN, renamed);
  return isSameType(typing, a.applicant.slots[at]?.type ?? UNKNOWN, theirs) === true;
}

/** Positive when `a` says more, as a type says more than a type parameter. */
function specificity(typing: Typing, a: Value, b: Value): number {
  if (a.is === 'typeParameter' || b.is === 'typeParameter')
    return Number(a.is !== 'typeParameter') - Number(b.is !== 'typeParameter');
  if ((a.is !== 'instance' && a.is !== 'builtin') || (b.is !== 'instance' && b.is !== 'builtin')) return 0;
  const others = argumentsOf(typing, b);
  return overall(argumentsOf(typing, a).map((it, at) => specificity(typing, it, others[at] ?? UNKNOWN)));
}

const overall = (parts: readonly number[]): number =>
  Number(parts.some((it) => it > 0)) - Number(parts.some((it) => it < 0));

/** Between two that take the arguments as the same types. */
function winsTie(typing: Typing, a: Applicant, b: Applicant): boolean {
  const isGeneric = ({ callee }: Applicant): number => Number(!!callee.entity.declaration.typeParameters);
  const count = ({ callee }: Applicant): number => callee.entity.declaration.parameters?.length ?? 0;
  const declared = ({ callee, slots }: Applicant): Value[] => {
    const parameters = parametersOf(typing, callee, NO_ARGUMENTS);
    return slots.map(({ entity }) => parameters.find((it) => it.entity === entity)?.type ?? UNKNOWN);
  };
  const others = declared(b);
  const order =
    isGeneric(b) - isGeneric(a) ||
    Number(b.isExpanded) - Number(a.isExpanded) ||
    (a.isExpanded ? count(a) - count(b) : 0) ||
    Number(b.usesDefaults) - Number(a.usesDefaults) ||
    overall(declared(a).map((it, at) => specificity(typing, it, others[at] ?? UNKNOWN)));
  return order > 0;
}

/** See `Nominal.boxes`. */
function roundOf({ rules }: Typing, { applicant: { values, isExpanded }, types }: Ranked): number {
  if (!rules.boxes) return 0;
  const nameOf = (type: Value | undefined): string => (type?.is === 'builtin' ? type.name : '');
  return isExpanded
    ? 2
    : Number(values.some((it, at) => isKnown(it) && rules.boxes?.(nameOf(it), nameOf(types[at]))));
}

function beats(typing: Typing, a: Ranked, b: Ranked, readsBodies: boolean): boolean {
  const [own, other] = [a.applicant, b.applicant];
  if (typing.rules.nearestWins && own.distance !== other.distance)
    return own.distance < other.distance && isSure(a);
  const [round, otherRound] = [roundOf(typing, a), roundOf(typing, b)];
  if (round !== otherRound) return round < otherRound && isSure(a);
  if (own.callee === other.callee) return other.isExpanded && isSure(a);
  if (a.isBounded < Yes && b.isBounded >= a.isBounded && !haveSameBounds(typing, a, b)) return false;
  const results = own.values.map((_, at) => compare(typing, a, b, at, readsBodies));
  if (results.includes('open')) return false;
  return results.includes('better') || winsTie(typing, own, other);
}

function haveSameBounds(typing: Typing, a: Ranked, b: Ranked): boolean {
  const boundsOf = ({ inferred }: Ranked): string =>
    [...inferred.keys()]
      .flatMap((entity) => stepsOf(typing, { is: 'typeParameter', entity }).slice(1))
      .map(({ type, entity }) => (type.is === 'builtin' ? type.name : entity?.qualifiedName))
      .join();
  return boundsOf(a) === boundsOf(b);
}

/** Empty when none accepts the arguments. */
export function bestOf(typing: Typing, applicants: readonly Applicant[], readsBodies: boolean): Ranked[] {
  const viable = applicants.map((it) => ranked(typing, it, readsBodies)).filter(isViable);
  if (viable.length < 2) return viable;
  const best = viable.filter(
    (it) => !viable.some((other) => other !== it && beats(typing, other, it, readsBodies)),
  );
  return best.length > 0 ? best : viable;
}
