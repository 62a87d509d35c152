/** Compares types with each other, argument by argument. */
import { valueOf } from './contents';
import type { Context } from './context';
import type { Entity } from './unit';
import { either, perhaps, UNKNOWN, type Value } from './values';

const MAX_NESTING = 6;

export function typeParametersOf(context: Context, { unit, declaration }: Entity): Entity[] {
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

/** What `parameter` must be for `actual` to be of the type `written`. `convert` pairs the parts of unlike types. */
export function inferred(
  context: Context,
  parameter: Entity,
  written: Value,
  actual: Value,
  convert?: (written: Value, actual: Value) => [Value, Value][] | undefined,
  depth = 0,
): Value | undefined {
  if (actual.is === 'unknown' || actual.is === 'nothing' || depth > MAX_NESTING) return undefined;
  if (written.is === 'typeParameter' && !written.of && written.entity === parameter) return actual;
  const pairs = pairedArguments(context, written, actual) ?? convert?.(written, actual);
  for (const [inner, given] of pairs ?? []) {
    const found = inferred(context, parameter, inner, given, convert, depth + 1);
    if (found) return found;
  }
  return undefined;
}

export function mentions(context: Context, type: Value, parameter: Entity, depth = 0): boolean {
  if (type.is === 'typeParameter') return type.entity === parameter;
  const inner = depth < MAX_NESTING ? pairedArguments(context, type, type) : undefined;
  return inner?.some(([it]) => mentions(context, it, parameter, depth + 1)) ?? false;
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
