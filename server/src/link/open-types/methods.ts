/** Finds the method that a receiver of an open type answers with. */
import { entryKey, MAIN, TOP_LEVEL, type Table } from '../../model/open-types';
import { methodOf, yielded } from '../containers';
import type { Context } from '../context';
import { translationUnitOf } from '../shared';
import type { Entity } from '../unit';
import { Bindings, each, either, FOREIGN, UNKNOWN, type Builtin, type Instance, type Value } from '../values';
import { ancestryOf, isFamiliar, isOutside, isSameTable, type Step } from './ancestry';
import { declarationsOf, filesWith } from '../entries';

interface Search {
  methods: Entity[];
  /** Whether something that cannot be seen came first, and may have the method. */
  isHidden: boolean;
}

function search(context: Context, steps: readonly Step[], name: string): Search {
  const { commonMethods } = context.semantics;
  let isHidden = false;
  for (const step of steps) {
    const methods = declarationsOf(context, entryKey(step, name));
    if (methods.length > 0) return { methods, isHidden };
    isHidden ||= isOutside(context, step) && (!isFamiliar(context, step.path) || commonMethods.has(name));
  }
  return { methods: [], isHidden };
}

function bound({ methods, isHidden }: Search, receiver: Instance | undefined): Value | undefined {
  if (methods.length === 0) return undefined;
  const self = receiver?.inherited ? { ...receiver, inherited: false, exact: false } : receiver;
  const found = methods.map((entity): Value => {
    const path = entity.parent?.declaration.signature;
    const isOwnType = (type: Entity): boolean => path !== undefined && type.declaration.signature === path;
    return {
      is: 'named',
      entity,
      receiver,
      bindings: new Bindings((it) => (isOwnType(it) ? self : undefined)),
    };
  });
  return either(isHidden ? [...found, FOREIGN] : found);
}

/** Programs that never meet give their functions the same names, so only the files that are loaded count for sure. */
function topLevelFunction(context: Context, name: string, isHidden: boolean): Value | undefined {
  const table = { path: TOP_LEVEL, isStatic: false };
  const key = entryKey(table, name);
  const files = filesWith(context, key);
  if (files.length === 0) {
    const mixed = search(context, ancestryOf(context, table), name);
    return bound({ ...mixed, isHidden: true }, undefined);
  }
  const { absolutePath } = context.unit;
  const loaded = files.includes(absolutePath)
    ? [absolutePath]
    : files.filter((file) => translationUnitOf(context, context.unit).has(file));
  const methods = declarationsOf(context, key, loaded.length > 0 ? loaded : files);
  return bound({ methods, isHidden: isHidden || loaded.length === 0 }, undefined);
}

/** What the workspace adds to the types that every object is of. */
function rootMethod(context: Context, name: string, isHidden: boolean): Value | undefined {
  for (const path of context.semantics.openTypes?.roots ?? []) {
    const { methods } = search(context, ancestryOf(context, { path, isStatic: false }), name);
    if (methods.length > 0) return bound({ methods, isHidden }, undefined);
  }
  return undefined;
}

function standingIn(method: Value | undefined): Value | undefined {
  return (
    method && either([each(method, (it) => (it.is === 'named' ? { ...it, standsIn: true } : it)), FOREIGN])
  );
}

/** Unknown lets the name be guessed at in earnest: a descendant, or a type that takes the mixin, may have it. */
function missing(context: Context, table: Table, name: string, receiver: Instance): Value {
  const { builtins, constructors, openTypes } = context.semantics;
  const steps = ancestryOf(context, table);
  if (table.isStatic && steps.some(({ path }) => openTypes?.forwarding.has(path))) {
    const instances = ancestryOf(context, { ...table, isStatic: false });
    return standingIn(bound(search(context, instances, name), receiver)) ?? FOREIGN;
  }
  const isMixin = receiver.entity.declaration.kind === 'namespace' && !receiver.exact;
  if (
    builtins.has(name) ||
    constructors.includes(name) ||
    (!isMixin && steps.some((it) => isOutside(context, it)))
  )
    return FOREIGN;
  const fallback = bound(search(context, steps, openTypes?.fallback ?? ''), receiver);
  return standingIn(fallback) ?? (receiver.exact ? FOREIGN : UNKNOWN);
}

/** What `super` runs. After a mixin comes whatever the type that takes it has, which is left to a guess. */
function nextMethod(context: Context, table: Table, name: string, receiver: Instance): Value {
  const steps = ancestryOf(context, table);
  const later = steps.slice(steps.findIndex((it) => isSameTable(it, table)) + 1);
  const isMixin = receiver.entity.declaration.kind === 'namespace' && !table.isStatic;
  const found = search(context, later, name);
  return (
    bound({ ...found, isHidden: found.isHidden || isMixin }, receiver) ??
    (isMixin ? UNKNOWN : { is: 'outside', name: '' })
  );
}

/** `otherwise` is what the name means when the receiver's own types do not have it. */
export function methodOn(
  context: Context,
  table: Table,
  name: string,
  receiver: Instance,
  otherwise?: Value,
): Value {
  if (receiver.inherited) return nextMethod(context, table, name, receiver);
  const steps = ancestryOf(context, table);
  const found = search(context, steps, name);
  const own = bound(found, receiver) ?? otherwise;
  if (own) return own;
  const isHidden = !receiver.exact || steps.some((it) => isOutside(context, it));
  const isBare = receiver.self === true || table.isStatic;
  return (
    (isBare ? topLevelFunction(context, name, found.isHidden) : undefined) ??
    rootMethod(context, name, isHidden) ??
    missing(context, table, name, receiver)
  );
}

/** What the workspace adds to a type from outside it. */
export function addedMethod(
  context: Context,
  table: Table,
  name: string,
  isSure: boolean,
): Value | undefined {
  const { methods, isHidden } = search(context, ancestryOf(context, table), name);
  const entity = methods[0]?.parent;
  const receiver: Instance | undefined = entity?.isSymbol
    ? { is: 'instance', entity, exact: true }
    : undefined;
  return bound({ methods, isHidden: isHidden || !isSure }, receiver);
}

export function builtinMethod(context: Context, on: Builtin, name: string): Value {
  const { commonMethods, containers, openTypes } = context.semantics;
  const through = containers.get(on.name)?.through;
  if (through !== undefined && !methodOf(context, on, name))
    return context.nested(() =>
      each(yielded(through, on), (it) =>
        context.memberOf(it.is === 'named' ? { ...it, virtual: true } : it, name),
      ),
    );
  const isKnown = containers.has(on.name);
  const added = addedMethod(context, { path: on.name, isStatic: false }, name, isKnown);
  // A refinement, or a method that a block defines, may have any name that is not well known.
  const isBuiltIn = commonMethods.has(name) || methodOf(context, on, name) !== undefined;
  if (isKnown)
    return added ?? rootMethod(context, name, true) ?? (isBuiltIn ? { is: 'outside', name, on } : FOREIGN);
  const isAnyObject = openTypes?.roots.includes(on.name) ?? false;
  return (
    added ??
    topLevelFunction(context, name, isAnyObject) ??
    rootMethod(context, name, on.name !== MAIN) ??
    FOREIGN
  );
}
