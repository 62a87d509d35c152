/** From a type as it is written to a value of that type, through the operators on types. */
import { Trait } from '../model/facts';
import type { TypeOperator } from '../model/semantics';
import { containerOf, FUNCTION_TYPE, yielded } from './containers';
import { held, valueOf } from './contents';
import type { Context } from './context';
import { protocolMethod } from './members';
import { wholeOf } from './modules';
import { bindTypeArguments, callResult, PLAIN_CALL } from './signatures';
import { withDefaults } from './type-matching';
import { compose, each, either, NOTHING, substitute, UNKNOWN, type Single, type Value } from './values';

export function awaited(context: Context, value: Value): Value {
  return each(value, (option) => {
    if (option.is === 'instance')
      return protocolMethod(context, option, context.semantics.protocol.await) ? UNKNOWN : option;
    const inner = option.is === 'builtin' ? containerOf(context, option)?.awaited : undefined;
    return option.is === 'builtin' && inner !== undefined ? awaited(context, yielded(inner, option)) : option;
  });
}

export function classOf(value: Value): Value {
  return each(value, (option) =>
    option.is === 'instance'
      ? { is: 'named', entity: option.entity, virtual: !option.exact, self: option.self }
      : UNKNOWN,
  );
}

function applyOperator(context: Context, operator: TypeOperator, args: readonly Value[]): Value {
  const first = args[0] ?? UNKNOWN;
  switch (operator) {
    case 'first':
      return first;
    case 'some':
      return { is: 'all', parts: [first], some: true };
    case 'union':
      return args.length > 0 ? either(args) : UNKNOWN;
    case 'unknown':
      return UNKNOWN;
    case 'nothing':
      return NOTHING;
    case 'awaited':
      return awaited(context, first);
    case 'returned':
      return callResult(context, first, PLAIN_CALL);
    case 'constructed':
      return each(callResult(context, first, { ...PLAIN_CALL, creates: true }), (it) =>
        it.is === 'instance' ? { ...it, exact: false } : it,
      );
    case 'classOf':
      return classOf(first);
    case 'readonly':
    case 'writable':
      return each(first, (it) => (it.is === 'instance' ? { ...it, access: operator } : it));
    case 'function':
      return { is: 'builtin', name: FUNCTION_TYPE, args: [args.at(-1) ?? UNKNOWN] };
  }
}

/** A value of the type that `type` names. */
export function instanceOf(context: Context, type: Single, args: readonly Value[]): Value {
  // A constant or a variant is written like a type that has no fields.
  const isType = type.is === 'outside' || (type.is === 'named' && !type.entity.isFunction);
  if (context.semantics.closedTypes && !isType) return type;
  if (type.is === 'typeParameter' || type.is === 'instance')
    return type.is === 'instance' && !type.self ? UNKNOWN : type;
  if (type.is === 'module') {
    if (type.prefix !== undefined) return type;
    const whole = held(context, wholeOf(context, type) ?? UNKNOWN);
    return whole.is === 'named' ? instanceOf(context, whole, args) : UNKNOWN;
  }
  if (type.is === 'outside') {
    const operator = context.semantics.typeOperators.get(type.name);
    return operator ? applyOperator(context, operator, args) : { is: 'builtin', name: type.name, args };
  }
  if (type.is !== 'named') return UNKNOWN;
  const { entity } = type;
  const given = context.semantics.closedTypes ? withDefaults(context, entity, args) : args;
  const bindings = compose(bindTypeArguments(context, entity, given), type.bindings);
  const { kind, type: aliased } = entity.declaration;
  if (kind === 'type')
    return aliased === undefined ? UNKNOWN : substitute(valueOf(context, entity.unit, aliased), bindings);
  // Only a language with extensions can give an enumeration methods.
  if (kind === 'enum' && context.semantics.sharing) return { is: 'instance', entity, bindings };
  if (kind === 'enum') return { is: 'builtin', name: entity.declaration.name, args: [] };
  const isConstructor =
    entity.isFunction && !context.semantics.classesAreValues && entity.has(Trait.Unchecked);
  return kind === 'class' || kind === 'interface' || isConstructor
    ? { is: 'instance', entity, bindings }
    : UNKNOWN;
}
