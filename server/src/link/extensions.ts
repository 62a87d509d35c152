/** Members and conformances that a type is given from outside its declaration, in any file. */
import { ANY_TYPE, extensionKey } from '../model/facts';
import { valueOf } from './contents';
import type { Context } from './context';
import { lineagesOf } from './lineage';
import { filesSharing, namespaceOf } from './shared';
import type { Entity, Unit } from './unit';
import {
  Bindings,
  compose,
  either,
  optionsOf,
  UNKNOWN,
  type Builtin,
  type Instance,
  type Value,
} from './values';

export function extendedType(context: Context, { unit, declaration }: Entity): Value {
  return declaration.type === undefined ? UNKNOWN : valueOf(context, unit, declaration.type);
}

function extendedEntities(context: Context, extension: Entity): Entity[] {
  return optionsOf(extendedType(context, extension)).flatMap((it) => (it.is === 'instance' ? it.entity : []));
}

/** Undefined when the extended type is not one of the workspace's symbols. */
export function extendedEntity(context: Context, extension: Entity): Entity | undefined {
  const type = extendedEntities(context, extension).find(({ isSymbol }) => isSymbol);
  return type && context.bodiesOf(type)[0];
}

/**
 * The extensions of anything called `name`, in sight of `unit`, that have the member `key`. Without a key, those
 * that conform to something.
 */
export function extensionsNamed(
  context: Context,
  unit: Unit,
  name: string,
  key?: string,
  counts?: (file: string) => boolean,
): Entity[] {
  const listed = extensionKey(name);
  const files = filesSharing(context, namespaceOf(unit, ''), key === undefined ? listed : `${listed}.${key}`);
  return (counts ? files.filter(counts) : files).flatMap((file) => {
    const home = context.unitAt(file);
    const term = home && context.member(context.entity(home, 0), listed);
    if (!home || term === undefined) return [];
    const all = home.term(term);
    return (all.op === 'either' ? all.args : [term]).flatMap((id) => {
      const one = home.term(id);
      const extension = one.op === 'declared' ? context.entity(home, one.at) : undefined;
      const wanted =
        key === undefined ? extension?.declaration.conforms : extension && context.member(extension, key);
      return extension && wanted !== undefined ? extension : [];
    });
  });
}

/** The extensions that give `type` the member `key`. */
export function extensionsOf(context: Context, type: Entity, key?: string): readonly Entity[] {
  const byKey = context.extensions.get(type) ?? new Map<string, readonly Entity[]>();
  context.extensions.set(type, byKey);
  let found = byKey.get(key ?? '');
  if (!found) {
    byKey.set(key ?? '', []);
    found = extensionsNamed(context, type.unit, type.declaration.name, key).filter((extension) =>
      extendedEntities(context, extension).includes(type),
    );
    byKey.set(key ?? '', found);
  }
  return found;
}

/** The extensions by which `type` conforms to something. */
export const conformancesOf = (context: Context, type: Entity): readonly Entity[] =>
  extensionsOf(context, type);

/** Gives an extension's own type parameters the receiver's arguments, as the `U` of `impl<U> Stack<U>`. */
export function extensionBindings(
  context: Context,
  extension: Entity,
  step: Instance,
  receiver: Instance,
): Bindings | undefined {
  const actual = compose(step.bindings, receiver.bindings);
  const written = extendedType(context, extension);
  if (!actual || written.is !== 'instance') return undefined;
  const { unit, declaration } = written.entity;
  return Bindings.over([actual], (entity) => {
    for (const term of declaration.typeParameters ?? []) {
      const parameter = context.evaluate(unit, term);
      if (parameter.is !== 'typeParameter') continue;
      const given = written.bindings?.get(parameter.entity);
      if (given?.is === 'typeParameter' && given.entity === entity) return actual.get(parameter.entity);
    }
    return undefined;
  });
}

/** A member that the workspace adds to a type from outside it. */
export function outsideExtensionMember(context: Context, on: Builtin, key: string): Value | undefined {
  const providers = [on.name, ANY_TYPE].flatMap((name) => {
    const isOutside = (it: Entity): boolean => extendedEntities(context, it).length === 0;
    const direct = extensionsNamed(context, context.unit, name, key).filter(isOutside);
    if (direct.length > 0) return direct;
    return extensionsNamed(context, context.unit, name)
      .filter(isOutside)
      .flatMap((it) => lineagesOf(context, it, it.declaration.conforms).flat())
      .flatMap((step) => (step.is === 'instance' ? step.entity : []));
  });
  const found = providers.flatMap((provider) => {
    const term = context.member(provider, key);
    return term === undefined ? [] : context.evaluate(provider.unit, term);
  });
  return found.length > 0 ? either(found) : undefined;
}
