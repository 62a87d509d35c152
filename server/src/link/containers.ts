/** Built-in generic types, as their language describes them. */
import type { BuiltinMethod, CallYield, Container, Yield } from '../model/semantics';
import type { Context } from './context';
import { either, FOREIGN, UNKNOWN, type Builtin, type Value } from './values';

export function containerOf({ semantics }: Context, { name }: Builtin): Container | undefined {
  return semantics.containers.get(name);
}

export function yielded(what: Yield | undefined, from: Builtin, ofCall?: (what: CallYield) => Value): Value {
  if (what === undefined) return FOREIGN;
  if (what === 'same') return from;
  if (typeof what !== 'number') {
    if (!('type' in what)) return ofCall?.(what) ?? UNKNOWN;
    return { is: 'builtin', name: what.type, args: what.args.map((it) => yielded(it, from, ofCall)) };
  }
  const argument = from.args[what] ?? UNKNOWN;
  return argument.is === 'nothing' ? UNKNOWN : argument;
}

export function methodOf(context: Context, on: Builtin, name: string): BuiltinMethod | undefined {
  const methods = containerOf(context, on)?.methods;
  return methods && Object.hasOwn(methods, name) ? methods[name] : undefined;
}

/** What iterating or indexing gives. `at` picks one slot of a tuple. */
export function partOf(context: Context, from: Builtin, how: 'element' | 'index', at?: number): Value {
  if (from.name !== context.semantics.tuple) return yielded(containerOf(context, from)?.[how], from);
  return (
    (at === undefined ? undefined : from.args.at(at)) ?? (from.args.length > 0 ? either(from.args) : UNKNOWN)
  );
}

/** The built-in type that stands for a function known only by its type: its result, then its parameters. */
export const FUNCTION_TYPE = '()';
