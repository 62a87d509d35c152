/** What can give a closed type a member: its extensions, its interfaces, and extensions of any type. */
import { ANY_TYPE, Trait } from '../model/facts';
import { methodOf } from './containers';
import type { Context } from './context';
import { extendedType, extensionsOf } from './extensions';
import {
  bindingsFor,
  conformedBy,
  extensionsInSight,
  facetsOf,
  isInInterface,
  outsideExtensions,
  withSupertypes,
  type Facet,
} from './facets';
import { differ, isSame } from './type-matching';
import type { Entity } from './unit';
import {
  Bindings,
  each,
  either,
  FOREIGN,
  perhaps,
  UNKNOWN,
  type Builtin,
  type Instance,
  type Named,
  type Single,
  type Value,
} from './values';

export const anyOf = (values: readonly Value[]): Value | undefined =>
  values.length > 0 ? either(values) : undefined;

export function declaredBy(
  context: Context,
  container: Entity,
  key: string,
  seen: Omit<Named, 'is' | 'entity'>,
): Value[] {
  const term = context.member(container, key);
  if (term === undefined) return [];
  return [
    each(context.evaluate(container.unit, term), (it) => (it.is === 'named' ? { ...it, ...seen } : it)),
  ];
}

export function added(
  context: Context,
  extensions: readonly Entity[],
  type: Single,
  key: string,
): Value | undefined {
  const fitting = extensions.filter((it) => !differ(context, extendedType(context, it), type));
  const own = fitting.filter(({ declaration }) => !declaration.conforms);
  // Methods that take different numbers of arguments do not hide each other. The call chooses between them.
  const arityIn = (extension: Entity): number | undefined => {
    const [method] = declaredBy(context, extension, key, {});
    return method?.is === 'named' ? method.entity.declaration.parameters?.length : undefined;
  };
  const hidden = own.length < fitting.length ? own.map(arityIn) : [];
  const visible = fitting.filter((it) => own.includes(it) || !hidden.includes(arityIn(it)));
  return anyOf(
    visible.flatMap((extension) => {
      const entity = type.is === 'instance' ? type.entity : extension;
      const receiver: Instance = { is: 'instance', entity, exact: true };
      return declaredBy(context, extension, key, {
        bindings: bindingsFor(context, extension, type),
        receiver,
      });
    }),
  );
}

/** An extension that a macro makes for whichever type it is given has no type at all. */
export const isGivenByMacro = (context: Context, key: string): boolean =>
  extensionsInSight(context, ANY_TYPE, key).some(({ declaration }) => declaration.type === undefined);

/** What interfaces declare. For a type that is known exactly, only a body that they provide can be meant. */
export function provided(
  context: Context,
  facets: readonly Facet[],
  type: Single,
  key: string,
): Value | undefined {
  const isOpen =
    type.is !== 'builtin' && (type.is !== 'instance' || type.entity.declaration.kind === 'interface');
  return anyOf(
    facets.flatMap((facet) => {
      if (facet.is !== 'instance' || context.member(facet.entity, key) === undefined) return [];
      const { entity } = facet;
      const bindings = new Bindings(
        (it) => (it === entity ? type : facet.bindings?.get(it)),
        facet.bindings?.depth,
      );
      return declaredBy(context, entity, key, {
        bindings,
        receiver: { is: 'instance', entity, exact: !isOpen },
      }).map((it) => {
        if (it.is === 'typeParameter') return { ...it, of: type };
        if (isOpen || it.is !== 'named') return it;
        // The type's own version may be where no lookup can see it, as in a macro.
        const isReplaced = it.entity.has(Trait.Bodyless) || isGivenByMacro(context, key);
        return isReplaced ? either([{ ...it, receiver: facet }, FOREIGN]) : it;
      });
    }),
  );
}

/** From extensions of any type, whose bounds are taken to hold. Foreign when one that may apply has the member. */
export function blanket(context: Context, type: Single, key: string): Value | undefined {
  const isBlanket = (it: Entity): boolean => extendedType(context, it).is === 'typeParameter';
  const direct = extensionsInSight(context, ANY_TYPE, key);
  const conformances = isInInterface(context, key) ? extensionsInSight(context, ANY_TYPE) : [];
  const through = (extensions: readonly Entity[]): Value | undefined => {
    const conformed = extensions.flatMap((it) => conformedBy(context, it, type));
    return provided(
      context,
      conformed.filter((it) => it.is === 'instance'),
      type,
      key,
    );
  };
  const found =
    added(context, direct.filter(isBlanket), type, key) ?? through(conformances.filter(isBlanket));
  return found ?? (direct.length > 0 || through(conformances) ? FOREIGN : undefined);
}

export function builtinMethod(context: Context, facets: readonly Facet[], key: string): Value | undefined {
  const on = facets.find((it): it is Builtin => it.is === 'builtin' && !!methodOf(context, it, key));
  return on && { is: 'outside', name: key, on };
}

export function universal(context: Context, type: Single, key: string): Value | undefined {
  return builtinMethod(context, [{ is: 'builtin', name: ANY_TYPE, args: [type] }], key);
}

export const unbound = (found: Value): Value =>
  each(found, (it) =>
    it.is === 'named' && it.entity.has(Trait.TakesReceiver) ? { ...it, unbound: true } : it,
  );

/** The member that `type` has by conforming to `facet`, whatever else of that name it has. */
function conformingMember(context: Context, type: Value, facet: Value, key: string): Value {
  return each(type, (it) => {
    const isClass = it.is === 'instance' && it.entity.declaration.kind !== 'interface';
    const all = isClass
      ? extensionsOf(context, it.entity, key)
      : it.is === 'builtin'
        ? outsideExtensions(context, it, key)
        : [];
    const conforming = all.filter((extension) =>
      conformedBy(context, extension, it).some((one) => isSame(context, one, facet)),
    );
    const found = added(context, conforming, it, key);
    if (found) return found;
    if (facet.is !== 'instance')
      return builtinMethod(context, facetsOf(context, it), key) ?? universal(context, it, key) ?? FOREIGN;
    // Where no conformance is in sight, any of them may be the one.
    const isKnown = facetsOf(context, it).some((one) => isSame(context, one, facet));
    const declared =
      provided(context, withSupertypes(context, [facet]), isKnown ? it : facet, key) ?? UNKNOWN;
    return isKnown || it.is === 'typeParameter' ? declared : perhaps(declared);
  });
}

/** `<T as I>::key`. */
export const qualifiedMember = (context: Context, type: Value, facet: Value, key: string): Value =>
  unbound(conformingMember(context, type, facet, key));
