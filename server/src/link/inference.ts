/** Works out type arguments by matching written types against the values that stand for them. */
import { Trait } from '../model/facts';

import { valueOf } from './contents';
import type { Context } from './context';
import { callableFacet, openClosed, targetOf } from './facets';
import { lineageOf } from './lineage';
import { constraintOf } from './members';
import { qualifiedMember } from './providers';
import { callResult, FUNCTION_TYPE, PLAIN_CALL, type Call } from './signatures';
import type { Entity } from './unit';
import { Bindings, either, optionsOf, perhaps, substitute, UNKNOWN, type Named, type Value } from './values';

const MAX_NESTING = 6;

function typeParametersOf(context: Context, { unit, declaration }: Entity): Entity[] {
  return (declaration.typeParameters ?? []).flatMap((term) => {
    const parameter = context.evaluate(unit, term);
    return parameter.is === 'typeParameter' ? parameter.entity : [];
  });
}

/** A type parameter's value is its default. `nothing` as the only argument leaves them all to inference. */
export function withDefaults(context: Context, type: Entity, args: readonly Value[]): readonly Value[] {
  if (args[0]?.is === 'nothing') return [];
  if (args.length >= (type.declaration.typeParameters?.length ?? 0)) return args;
  return typeParametersOf(context, type).map(
    ({ unit, declaration: { values: [fallback] = [] } }, at) =>
      args[at] ?? (fallback === undefined ? UNKNOWN : valueOf(context, unit, fallback)),
  );
}

/** The type arguments of both, side by side. Undefined unless they are of one generic type. */
function pairedArguments(context: Context, a: Value, b: Value): [Value, Value][] | undefined {
  if (a.is === 'builtin' && b.is === 'builtin' && a.name === b.name)
    return a.args.map((arg, at) => [arg, b.args[at] ?? UNKNOWN]);
  if (a.is !== 'instance' || b.is !== 'instance' || a.entity !== b.entity) return undefined;
  return typeParametersOf(context, a.entity).map((it) => [
    a.bindings?.get(it) ?? UNKNOWN,
    b.bindings?.get(it) ?? UNKNOWN,
  ]);
}

/** A named type has the parts of the built-in type that it is based on. */
function partOfList(context: Context, list: Value, how: 'element' | 'index'): Value {
  if (context.semantics.closedTypes || list.is !== 'instance') return openClosed(context, list, how);
  const base = lineageOf(context, list.entity).find(({ is }) => is === 'builtin');
  return base ? substitute(openClosed(context, base, how), list.bindings) : UNKNOWN;
}

/** What `parameter` must be for `actual` to be of the type `written`. */
export function inferred(
  context: Context,
  parameter: Entity,
  written: Value,
  actual: Value,
  depth = 0,
): Value | undefined {
  if (actual.is === 'unknown' || actual.is === 'nothing' || depth > MAX_NESTING) return undefined;
  if (written.is === 'typeParameter' && !written.of && written.entity === parameter) return actual;
  let pairs = pairedArguments(context, written, actual);
  if (!pairs && written.is === 'builtin' && written.args[0]) {
    const { element, index } = context.semantics.containers.get(written.name) ?? {};
    if (written.name === FUNCTION_TYPE) pairs = [[written.args[0], callResult(context, actual, PLAIN_CALL)]];
    else if (index === 0 || element === 0)
      pairs = [[written.args[0], partOfList(context, actual, element === 0 ? 'element' : 'index')]];
  }
  for (const [inner, given] of pairs ?? []) {
    const found = inferred(context, parameter, inner, given, depth + 1);
    if (found) return found;
  }
  return undefined;
}

function mentions(context: Context, type: Value, parameter: Entity, depth = 0): boolean {
  if (type.is === 'typeParameter') return type.entity === parameter;
  const inner = depth < MAX_NESTING ? pairedArguments(context, type, type) : undefined;
  return inner?.some(([it]) => mentions(context, it, parameter, depth + 1)) ?? false;
}

/** The written type of the parameter that takes each argument. */
function parameterTypes(context: Context, { entity, unbound }: Named): Value[] {
  return context
    .parametersOf(entity)
    .slice(entity.has(Trait.TakesReceiver) && !unbound ? 1 : 0)
    .map((parameter) => {
      const { type } = parameter.declaration;
      const written = type === undefined ? UNKNOWN : valueOf(context, parameter.unit, type);
      return parameter.has(Trait.Rest) && written.is === 'builtin' ? (written.args[0] ?? UNKNOWN) : written;
    });
}

function fromArguments(context: Context, callee: Named, { argumentAt }: Call, parameter: Entity): Value {
  if (!argumentAt) return UNKNOWN;
  for (const [at, type] of parameterTypes(context, callee).entries()) {
    const isOther = type.is === 'typeParameter' && type.entity !== parameter;
    const written = isOther ? callableFacet(context, constraintOf(context, type.entity)) : type;
    const found =
      mentions(context, written, parameter) && inferred(context, parameter, written, argumentAt(at));
    if (found) return found;
  }
  return UNKNOWN;
}

/** Binds every type parameter of a callee, so that one left in a result is always the caller's own. */
export function callBindings(context: Context, callee: Named, call: Call): Bindings | undefined {
  const { entity, bindings } = callee;
  if (!entity.isSymbol) return bindings;
  const owner = context.parentOf(entity);
  const isGeneric =
    entity.declaration.typeParameters ?? (owner?.isFunction ? undefined : owner?.declaration.typeParameters);
  if (!isGeneric) return bindings;
  return new Bindings(
    (parameter) => {
      const isOwn =
        parameter.declaration.kind === 'typeParameter' && [entity, owner].includes(parameter.parent);
      const written = isOwn
        ? call.typeArguments[typeParametersOf(context, entity).indexOf(parameter)]
        : undefined;
      const known = written ?? bindings?.get(parameter);
      if (!isOwn || (known && known.is !== 'unknown')) return known;
      return context.nested(() => fromArguments(context, callee, call, parameter));
    },
    (bindings?.depth ?? 0) + 1,
  );
}

/** Whether the two are surely different types. An outside name may be an alias of any other. */
export function differ(context: Context, a: Value, b: Value, depth = 0): boolean {
  const pairs = pairedArguments(context, a, b);
  if (pairs)
    return depth < MAX_NESTING && pairs.some(([left, right]) => differ(context, left, right, depth + 1));
  const isOwn = (it: Value): boolean => it.is === 'instance' && it.entity.declaration.kind !== 'interface';
  const isPlain = (it: Value): boolean =>
    it.is === 'builtin' &&
    context.semantics.containers.has(it.name) &&
    !context.semantics.containers.get(it.name)?.isBound;
  const isOutside = (it: Value): boolean =>
    it.is === 'builtin' && !context.semantics.containers.get(it.name)?.isBound;
  return isOwn(a) ? isOwn(b) || isOutside(b) : isOwn(b) ? isOutside(a) : isPlain(a) && isPlain(b);
}

/** Whether the two are one type, with arguments that may be the same. */
export const isSame = (context: Context, a: Value, b: Value): boolean =>
  pairedArguments(context, a, b) !== undefined && !differ(context, a, b);

/** Named through its interface, a function is that of the type whose value it takes. */
function forReceiver(context: Context, callee: Value, argumentAt: (at: number) => Value): Value {
  const [named] = optionsOf(callee);
  const owner = named?.is === 'named' && named.virtual && context.parentOf(named.entity);
  if (!owner || owner.declaration.kind !== 'interface') return callee;
  const isSelf = (it: Value | undefined): boolean => it?.is === 'instance' && !!it.self;
  const at = parameterTypes(context, named).findIndex(
    (it) => isSelf(it) || (it.is === 'builtin' && isSelf(targetOf(context, it))),
  );
  const type = at < 0 ? UNKNOWN : argumentAt(at);
  if (type.is === 'unknown' || type.is === 'either') return callee;
  return qualifiedMember(context, type, { is: 'instance', entity: owner }, named.entity.declaration.name);
}

/** Of a type's methods of one name, those that can take the arguments. */
export function acceptingArguments(
  context: Context,
  named: Value,
  count: number,
  argumentAt: (at: number) => Value,
): Value {
  const callee = forReceiver(context, named, argumentAt);
  const options = optionsOf(callee);
  const isRefused = (option: Value): boolean => {
    const isMethod =
      option.is === 'named' && option.entity.isSymbol && option.entity.has(Trait.TakesReceiver);
    if (isMethod && (option.entity.declaration.parameters?.length ?? 0) - (option.unbound ? 0 : 1) !== count)
      return true;
    const [conformance] =
      (option.is === 'named' && context.parentOf(option.entity)?.declaration.conforms) || [];
    if (option.is !== 'named' || conformance === undefined) return false;
    // Only a generic interface can be conformed to more than once.
    const written = option.entity.unit.term(conformance);
    if (written.op !== 'instance' || !written.args?.length) return false;
    return parameterTypes(context, option).some((type, at) => differ(context, type, argumentAt(at)));
  };
  const kept = options.filter((option) => !isRefused(option));
  return kept.length === options.length ? callee : kept.length > 0 ? either(kept) : perhaps(callee);
}

function merged(a: Value, b: Value): Value | undefined {
  if (a.is === 'unknown' || a.is === 'nothing') return b.is === 'nothing' ? a : b;
  if (b.is === 'unknown' || b.is === 'nothing') return a;
  if (a.is === 'builtin' && b.is === 'builtin' && a.name === b.name) {
    const args = (a.args.length >= b.args.length ? a : b).args.map((_, at) => {
      const [left = UNKNOWN, right = UNKNOWN] = [a.args[at], b.args[at]];
      return merged(left, right) ?? either([left, right]);
    });
    return { ...a, args };
  }
  const same = 'entity' in a && 'entity' in b && a.is === b.is && a.entity === b.entity;
  if (!same) return undefined;
  return 'bindings' in a && a.bindings ? a : b;
}

/** A value that is of all these types, as with bounds, or with branches that must agree. */
export function intersection(types: readonly Value[]): Value {
  const parts: Value[] = [];
  for (const type of types.flatMap((it) => (it.is === 'all' ? it.parts : it))) {
    const absorbed = parts.some((part, at) => {
      const both = merged(part, type);
      return both && (parts[at] = both);
    });
    if (!absorbed) parts.push(type);
  }
  // Branches of different concrete types are each turned into something else, which may be either.
  const concrete = parts.filter(
    (it) => it.is !== 'builtin' && !(it.is === 'instance' && it.entity.declaration.kind === 'interface'),
  );
  if (parts.length > 1 && concrete.length > 0) return perhaps(either(parts));
  return parts.length > 1 ? { is: 'all', parts } : (parts[0] ?? UNKNOWN);
}
