/** What calling a value gives, and what it expects of its arguments. */
import { ANY_COUNT, Trait, type TermId } from '../model/facts';
import type { CallYield } from '../model/semantics';
import { openClosed } from './closed-parts';
import { FUNCTION_TYPE, methodOf, partOf, yielded } from './containers';
import { constraintOf, held, resultOf, valueOf, writtenType } from './contents';
import type { Context } from './context';
import { callableFacet } from './facets';
import { callBindings } from './inference';
import { lineageOf } from './lineage';
import { memberIn, protocolMethod } from './members';
import { wholeOf } from './modules';
import type { Entity } from './unit';
import {
  Bindings,
  compose,
  each,
  either,
  FOREIGN,
  NOTHING,
  optionsOf,
  substitute,
  UNKNOWN,
  type Builtin,
  type Instance,
  type Named,
  type Single,
  type Value,
} from './values';

interface Call {
  count: number;
  creates: boolean;
  typeArguments: readonly Value[];
  argumentAt?: (position: number) => Value;
}

export const PLAIN_CALL: Call = { count: ANY_COUNT, creates: false, typeArguments: [] };

export function bindTypeArguments(
  context: Context,
  entity: Entity,
  args: readonly Value[],
): Bindings | undefined {
  const parameters: readonly TermId[] = entity.declaration.typeParameters ?? [];
  if (parameters.length === 0 || args.length === 0) return undefined;
  const bound = new Map<Entity, Value | undefined>();
  parameters.forEach((term, at) => {
    const parameter = context.evaluate(entity.unit, term);
    if (parameter.is === 'typeParameter') bound.set(parameter.entity, args[at]);
  });
  const inner = args
    .flatMap(optionsOf)
    .map((arg) => (arg.is === 'instance' || arg.is === 'named' ? arg.bindings : undefined));
  return Bindings.over(inner, (parameter) => bound.get(parameter));
}

/** How many arguments a call may pass. A `most` of -1 is any number. */
export function arityOf(context: Context, entity: Entity): { fewest: number; most: number } {
  if (entity.has(Trait.AnyArity)) return { fewest: 0, most: -1 };
  const all = context.parametersOf(entity);
  const parameters = entity.has(Trait.TakesReceiver) && !all[0]?.has(Trait.Rest) ? all.slice(1) : all;
  return {
    fewest: parameters.filter((parameter) => !parameter.has(Trait.Optional | Trait.Rest)).length,
    most: parameters.some((parameter) => parameter.has(Trait.Rest)) ? -1 : parameters.length,
  };
}

function overloadsOf(context: Context, owner: Named | Instance): Named[] {
  const { entity, bindings } = owner;
  const overloads = entity.declaration.overloads?.map((index) => context.entity(entity.unit, index));
  return (overloads ?? (entity.isFunction ? [entity] : [])).map((it) => ({
    is: 'named',
    entity: it,
    bindings,
  }));
}

/** What runs when a class is instantiated; only those `among` some, when the arguments have chosen. */
export function constructorsOf(context: Context, receiver: Instance, among?: readonly Entity[]): Named[] {
  if (among && context.semantics.nominal) return among.map((entity) => ({ is: 'named', entity, receiver }));
  if (among) return constructorsOf(context, receiver).filter(({ entity }) => among.includes(entity));
  return context.semantics.constructors.flatMap((name) => {
    if (context.semantics.openTypes ?? context.semantics.nominal)
      return optionsOf(context.memberOf(receiver, name)).filter((it) => it.is === 'named');
    for (const step of lineageOf(context, receiver.entity).slice(receiver.inherited ? 1 : 0)) {
      if (step.is !== 'instance') break;
      const found = memberIn(context, step, name, receiver);
      if (found)
        return optionsOf(found).filter((it): it is Named => it.is === 'named' && it.entity.isFunction);
      if (step.entity.has(Trait.GeneratedConstructor)) break;
    }
    return [];
  });
}

function allSignatures(context: Context, callee: Single): Named[] {
  if (callee.is === 'all')
    return callee.parts.flatMap((part) => optionsOf(part).flatMap((it) => allSignatures(context, it)));
  if (callee.is === 'named' && callee.entity.declaration.kind === 'class') {
    const receiver: Instance = { is: 'instance', entity: callee.entity };
    return constructorsOf(context, receiver, callee.constructors).flatMap((it) => overloadsOf(context, it));
  }
  if (callee.is === 'named') return overloadsOf(context, callee);
  if (callee.is !== 'instance') return [];
  const method = protocolMethod(context, callee, context.semantics.protocol.call);
  if (method) return overloadsOf(context, method);
  return lineageOf(context, callee.entity).flatMap((step) =>
    step.is === 'instance' && !step.entity.isFunction
      ? overloadsOf(context, { ...step, bindings: compose(step.bindings, callee.bindings) })
      : [],
  );
}

/** The signatures that a call with `count` arguments may use. */
function signaturesOf(context: Context, callee: Single, count: number): Named[] {
  const signatures = allSignatures(context, callee);
  if (signatures.length < 2 || count === ANY_COUNT) return signatures;
  const fitting = signatures.filter(({ entity }) => {
    const { fewest, most } = arityOf(context, entity);
    return count >= fewest && (most < 0 || count <= most);
  });
  return fitting.length > 0 ? fitting : signatures;
}

export function isCallable(context: Context, value: Value): boolean {
  return optionsOf(value).some(
    (it) => (it.is === 'builtin' && it.name === FUNCTION_TYPE) || allSignatures(context, it).length > 0,
  );
}

/** What a call goes by: a definition's written type before its own signature, a module's whole export. */
function calleeOf(context: Context, value: Value): Value {
  return each(value, (option) => {
    if (option.is === 'module')
      return context.nested(() => calleeOf(context, wholeOf(context, option) ?? UNKNOWN));
    if (option.is === 'outside') return option;
    if (context.semantics.closedTypes) return callableFacet(context, held(context, option));
    const typed =
      option.is === 'named' && !option.entity.isHolder && option.entity.declaration.type !== undefined;
    return typed ? writtenType(context, option) : held(context, option);
  });
}

/** Those of the type that is written for `holder`. None unless each of its options has some. */
export function writtenSignatures(context: Context, holder: Named): Entity[] {
  const lists = optionsOf(writtenType(context, holder)).map((it) =>
    it.is === 'instance' ? allSignatures(context, it) : [],
  );
  return lists.every((it) => it.length > 0) ? lists.flat().map(({ entity }) => entity) : [];
}

const bindingsOfCall = (context: Context, callee: Named, call: Call): Bindings | undefined =>
  callBindings(context, callee, {
    ...call,
    returnedBy: (argument) => callResult(context, argument, PLAIN_CALL),
  });

function takenFromCall(context: Context, on: Builtin, call: Call): (what: CallYield) => Value {
  const take = (what: CallYield): Value => {
    if ('elementOf' in what) return openClosed(context, yielded(what.elementOf, on, take), 'element');
    if (what.from === 'written') return call.typeArguments[what.at] ?? UNKNOWN;
    const argument = call.argumentAt?.(what.at) ?? UNKNOWN;
    return what.from === 'argument'
      ? argument
      : context.nested(() => callResult(context, argument, PLAIN_CALL));
  };
  return take;
}

function outsideResult(context: Context, name: string, on: Builtin | undefined, call: Call): Value {
  if (on) return yielded(methodOf(context, on, name)?.returns, on, takenFromCall(context, on, call));
  const { classesAreValues, containers } = context.semantics;
  const creates = call.creates || (classesAreValues && containers.has(name));
  return creates ? { is: 'builtin', name, args: call.typeArguments } : FOREIGN;
}

function resultOfSingle(context: Context, callee: Single, call: Call): Value {
  if (callee.is === 'outside') return outsideResult(context, callee.name, callee.on, call);
  if (callee.is === 'builtin') return callee.name === FUNCTION_TYPE ? yielded(0, callee) : FOREIGN;
  if (callee.is === 'unknown') return callee.why === 'foreign' ? FOREIGN : UNKNOWN;
  if (callee.is === 'named') {
    const { entity, virtual, self } = callee;
    const { closedTypes, infersTypeArguments } = context.semantics;
    if ((closedTypes || (infersTypeArguments && entity.declaration.typeParameters)) && entity.isFunction)
      return substitute(resultOf(context, { is: 'named', entity }), bindingsOfCall(context, callee, call));
    if (entity.declaration.kind === 'class' || (call.creates && !entity.has(Trait.Bodyless))) {
      const bindings = compose(bindTypeArguments(context, entity, call.typeArguments), callee.bindings);
      return { is: 'instance', entity, bindings, exact: !virtual, self };
    }
  }
  const signatures = signaturesOf(context, callee, call.count).filter(
    ({ entity }) => call.creates === entity.has(Trait.Constructs),
  );
  if (signatures.length === 0) return UNKNOWN;
  return either(
    signatures.map(({ entity, bindings }) => {
      const result = resultOf(context, { is: 'named', entity });
      return substitute(substitute(result, bindTypeArguments(context, entity, call.typeArguments)), bindings);
    }),
  );
}

export function callResult(context: Context, value: Value, call: Call): Value {
  return each(calleeOf(context, value), (callee) => resultOfSingle(context, callee, call));
}

function parameterType(context: Context, { entity, bindings }: Named, position: number): Value {
  const parameters = context.parametersOf(entity).slice(entity.has(Trait.TakesReceiver) ? 1 : 0);
  const restAt = parameters.findIndex((parameter) => parameter.has(Trait.Rest));
  const parameter = parameters[restAt >= 0 ? Math.min(position, restAt) : position];
  if (!parameter) return NOTHING;
  const { type } = parameter.declaration;
  const written = type === undefined ? UNKNOWN : substitute(valueOf(context, entity.unit, type), bindings);
  if (!parameter.has(Trait.Rest)) return written;
  return each(written, (list) =>
    list.is === 'builtin' ? partOf(context, list, 'index', position - restAt) : UNKNOWN,
  );
}

function parameterOf(context: Context, callee: Single, position: number, count: number): Value {
  if (callee.is === 'outside') {
    const { callback, callbackAt = 0 } = (callee.on && methodOf(context, callee.on, callee.name)) ?? {};
    if (!callee.on || !callback || position !== callbackAt) return FOREIGN;
    const { on } = callee;
    return { is: 'builtin', name: FUNCTION_TYPE, args: [UNKNOWN, ...callback.map((it) => yielded(it, on))] };
  }
  if (callee.is === 'builtin') {
    if (callee.name === FUNCTION_TYPE) return callee.args[position + 1] ?? FOREIGN;
    // A string or a list in a union is no function, and says nothing of the callback.
    return context.semantics.containers.has(callee.name) ? NOTHING : FOREIGN;
  }
  if (callee.is === 'typeParameter') {
    return context.nested(() => parametersOf(context, constraintOf(context, callee.entity), position, count));
  }
  if (callee.is === 'unknown') return callee.why === 'foreign' ? FOREIGN : UNKNOWN;
  if (context.semantics.closedTypes && callee.is === 'named' && callee.entity.isFunction) {
    const { entity, unbound } = callee;
    const at = position - (unbound && entity.has(Trait.TakesReceiver) ? 1 : 0);
    const written = at < 0 ? UNKNOWN : parameterType(context, { is: 'named', entity }, at);
    return substitute(callableFacet(context, written), bindingsOfCall(context, callee, PLAIN_CALL));
  }
  const signatures = signaturesOf(context, callee, count);
  if (signatures.length === 0 && callee.is === 'all') return UNKNOWN;
  return either(signatures.map((signature) => parameterType(context, signature, position)));
}

function parametersOf(context: Context, value: Value, position: number, count: number): Value {
  return each(calleeOf(context, value), (callee) => parameterOf(context, callee, position, count));
}

/** The type of the parameter that takes argument `position` of a call with `count` arguments. */
export function expectedOf(context: Context, value: Value, position: number, count = ANY_COUNT): Value {
  const expected = parametersOf(context, value, position, count);
  return expected.is === 'nothing' ? UNKNOWN : expected;
}

export { FUNCTION_TYPE };
