/** A closed type's facets are the interfaces that it is known to conform to, within the workspace or outside it. */
import { ANY_INTERFACE } from '../model/semantics';
import { containerOf, FUNCTION_TYPE, yielded } from './containers';
import { constraintOf, valueOf } from './contents';
import type { Context } from './context';
import { conformancesOf, extendedType, extensionsNamed } from './extensions';
import { translationUnitOf } from './shared';
import { differ, inferred } from './type-matching';
import type { Entity } from './unit';
import {
  Bindings,
  each,
  optionsOf,
  substitute,
  UNKNOWN,
  type Builtin,
  type Instance,
  type Single,
  type Value,
} from './values';

export type Facet = Instance | Builtin;

const MAX_FACETS = 64;

/** Gives an extension's type parameters the receiver's arguments. */
export function bindingsFor(context: Context, extension: Entity, receiver: Single): Bindings | undefined {
  if (!extension.declaration.typeParameters) return undefined;
  const depth = receiver.is === 'instance' ? (receiver.bindings?.depth ?? 0) + 1 : 0;
  return new Bindings(
    (parameter) =>
      parameter.parent === extension && parameter.declaration.kind === 'typeParameter'
        ? context.nested(
            () => inferred(context, parameter, extendedType(context, extension), receiver) ?? UNKNOWN,
          )
        : undefined,
    depth,
  );
}

/** A type that is nobody's own has only the extensions of files that imports lead to, directly or not. */
export const extensionsInSight = (context: Context, name: string, key?: string): readonly Entity[] =>
  extensionsNamed(context, context.unit, name, key, (file) =>
    translationUnitOf(context, context.unit).has(file),
  );

/** Whether any interface in sight has the member. */
export const isInInterface = (context: Context, key: string): boolean =>
  extensionsInSight(context, ANY_INTERFACE, key).length > 0;

/** The extensions of an outside type that have the member `key`. Without a key, those that conform to something. */
export function outsideExtensions(context: Context, type: Builtin, key?: string): Entity[] {
  return extensionsInSight(context, type.name, key).filter((extension) => {
    const written = extendedType(context, extension);
    return written.is === 'builtin' && !differ(context, written, type);
  });
}

export function conformedBy(context: Context, extension: Entity, type: Single): Value[] {
  const { unit, declaration } = extension;
  const bindings = bindingsFor(context, extension, type);
  return declaration.conforms?.map((it) => substitute(valueOf(context, unit, it), bindings)) ?? [];
}

/** The interfaces among `types`, and all that those derive from, nearest first. */
export function withSupertypes(context: Context, types: readonly Value[]): Facet[] {
  const facets: Facet[] = [];
  const queue = [...types];
  for (const type of queue) {
    if (facets.length >= MAX_FACETS) break;
    if (type.is === 'all') queue.push(...type.parts);
    if (type.is === 'builtin') facets.push(type);
    if (type.is !== 'instance' || facets.some((it) => it.is === 'instance' && it.entity === type.entity))
      continue;
    facets.push(type);
    const { unit, declaration } = type.entity;
    for (const base of declaration.bases ?? [])
      queue.push(substitute(valueOf(context, unit, base), type.bindings));
  }
  return facets;
}

/** What the type's own extensions make it conform to. */
export function conformancesOfType(context: Context, type: Single): Facet[] {
  if (type.is !== 'instance' && type.is !== 'builtin') return [];
  const extensions =
    type.is === 'builtin' ? outsideExtensions(context, type) : conformancesOf(context, type.entity);
  return extensions
    .flatMap((it) => conformedBy(context, it, type))
    .filter((it) => it.is === 'instance' || it.is === 'builtin');
}

export function facetsOf(context: Context, type: Single): Facet[] {
  if (type.is === 'typeParameter') return withSupertypes(context, [constraintOf(context, type.entity)]);
  if (type.is === 'all' || (type.is === 'instance' && type.entity.declaration.kind === 'interface'))
    return withSupertypes(context, [type]);
  return withSupertypes(context, conformancesOfType(context, type));
}

export function builtinFacets(context: Context, type: Single): Builtin[] {
  return type.is === 'builtin' ? [type] : facetsOf(context, type).filter((it) => it.is === 'builtin');
}

/** What a pointer or a wrapper leads to. */
export function targetOf(context: Context, type: Single): Value | undefined {
  for (const facet of builtinFacets(context, type)) {
    const through = containerOf(context, facet)?.through;
    if (through !== undefined) return yielded(through, facet);
  }
  return undefined;
}

/** The function type that a value has by a bound or behind a pointer; otherwise the value itself. */
export function callableFacet(context: Context, value: Value): Value {
  return each(value, (type) => {
    if (type.is === 'named' || type.is === 'unknown') return type;
    const signature = builtinFacets(context, type).find(({ name }) => name === FUNCTION_TYPE);
    const target = signature ? undefined : targetOf(context, type);
    const inner = target && context.nested(() => callableFacet(context, target));
    const isCallable = (it: Single): boolean =>
      it.is === 'named' || (it.is === 'builtin' && it.name === FUNCTION_TYPE);
    return signature ?? (inner && optionsOf(inner).some(isCallable) ? inner : type);
  });
}
