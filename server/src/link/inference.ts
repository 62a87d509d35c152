/** Works out type arguments by matching written types against the values that stand for them. */
import { Trait } from '../model/facts';
import { openClosed } from './closed-parts';
import { FUNCTION_TYPE } from './containers';
import { constraintOf, valueOf } from './contents';
import type { Context } from './context';
import { callableFacet, targetOf } from './facets';
import { lineageOf } from './lineage';
import { qualifiedMember } from './providers';
import { differ, inferred, mentions, typeParametersOf } from './type-matching';
import type { Entity } from './unit';
import { Bindings, either, optionsOf, perhaps, substitute, UNKNOWN, type Named, type Value } from './values';

/** A named type has the parts of the built-in type that it is based on. */
function partOfList(context: Context, list: Value, how: 'element' | 'index'): Value {
  if (context.semantics.closedTypes || list.is !== 'instance') return openClosed(context, list, how);
  const base = lineageOf(context, list.entity).find(({ is }) => is === 'builtin');
  return base ? substitute(openClosed(context, base, how), list.bindings) : UNKNOWN;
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

/** What a call tells of its callee's type parameters. */
interface Given {
  typeArguments: readonly Value[];
  argumentAt?: (position: number) => Value;
  /** What calling a function that is passed gives. */
  returnedBy: (argument: Value) => Value;
}

function fromArguments(
  context: Context,
  callee: Named,
  { argumentAt, returnedBy }: Given,
  parameter: Entity,
): Value {
  if (!argumentAt) return UNKNOWN;
  const convert = (written: Value, actual: Value): [Value, Value][] | undefined => {
    if (written.is !== 'builtin' || !written.args[0]) return undefined;
    if (written.name === FUNCTION_TYPE) return [[written.args[0], returnedBy(actual)]];
    const { element, index } = context.semantics.containers.get(written.name) ?? {};
    if (index !== 0 && element !== 0) return undefined;
    return [[written.args[0], partOfList(context, actual, element === 0 ? 'element' : 'index')]];
  };
  for (const [at, type] of parameterTypes(context, callee).entries()) {
    const isOther = type.is === 'typeParameter' && type.entity !== parameter;
    const written = isOther ? callableFacet(context, constraintOf(context, type.entity)) : type;
    const found =
      mentions(context, written, parameter) && inferred(context, parameter, written, argumentAt(at), convert);
    if (found) return found;
  }
  return UNKNOWN;
}

/** Binds every type parameter of a callee, so that one left in a result is always the caller's own. */
export function callBindings(context: Context, callee: Named, call: Given): Bindings | undefined {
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
