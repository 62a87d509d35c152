/**
 * Member lookup where types have no subtypes. A type's own extensions come first, then those by which it conforms
 * to something, what those interfaces provide, extensions of any type, and last whatever it points to.
 */
import { ANY_TYPE, plainName, staticKey, Trait } from '../model/facts';
import { containerOf, methodOf } from './containers';
import { held, writtenType } from './contents';
import type { Context } from './context';
import { extendedType, extensionsOf } from './extensions';
import {
  bindingsFor,
  conformedBy,
  extensionsInSight,
  facetsOf,
  isInInterface,
  outsideExtensions,
  projected,
  targetOf,
  withSupertypes,
  type Facet,
} from './facets';
import { differ, isSame } from './inference';
import { memberOf } from './members';
import type { Entity } from './unit';
import {
  Bindings,
  each,
  either,
  FOREIGN,
  optionsOf,
  perhaps,
  UNKNOWN,
  type Builtin,
  type Instance,
  type Named,
  type Single,
  type Value,
} from './values';

const anyOf = (values: readonly Value[]): Value | undefined =>
  values.length > 0 ? either(values) : undefined;

function declaredBy(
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

function added(
  context: Context,
  extensions: readonly Entity[],
  type: Single,
  key: string,
): Value | undefined {
  const fitting = extensions.filter((it) => !differ(context, extendedType(context, it), type));
  const own = fitting.filter(({ declaration }) => !declaration.conforms);
  return anyOf(
    (own.length > 0 ? own : fitting).flatMap((extension) => {
      const entity = type.is === 'instance' ? type.entity : extension;
      const receiver: Instance = { is: 'instance', entity, exact: true };
      return declaredBy(context, extension, key, {
        bindings: bindingsFor(context, extension, type),
        receiver,
      });
    }),
  );
}

/** What interfaces declare. For a type that is known exactly, only a body that they provide can be meant. */
function provided(context: Context, facets: readonly Facet[], type: Single, key: string): Value | undefined {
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
        // Its body is where no lookup can see it, as in a macro.
        return !isOpen && it.is === 'named' && it.entity.has(Trait.Bodyless)
          ? { ...it, receiver: facet }
          : it;
      });
    }),
  );
}

/** From extensions of any type, whose bounds are taken to hold. Foreign when one that may apply has the member. */
function blanket(context: Context, type: Single, key: string): Value | undefined {
  const isBlanket = (it: Entity): boolean => extendedType(context, it).is === 'typeParameter';
  const direct = extensionsInSight(context, ANY_TYPE, key);
  const conformances = isInInterface(context, key) ? extensionsInSight(context, ANY_TYPE) : [];
  const through = (extensions: readonly Entity[]): Value | undefined => {
    const conformed = extensions.flatMap((it) => conformedBy(context, it, type));
    return provided(context, withSupertypes(context, conformed), type, key);
  };
  const found =
    added(context, direct.filter(isBlanket), type, key) ?? through(conformances.filter(isBlanket));
  return found ?? (direct.length > 0 || through(conformances) ? FOREIGN : undefined);
}

function builtinMethod(context: Context, facets: readonly Facet[], key: string): Value | undefined {
  const on = facets.find((it): it is Builtin => it.is === 'builtin' && !!methodOf(context, it, key));
  return on && { is: 'outside', name: key, on };
}

/** A pointer has outside interfaces of its own, which hide those of its target. */
function pointedTo(context: Context, type: Single, key: string): Value | undefined {
  const target = targetOf(context, type);
  if (!target) return undefined;
  const found = context.nested(() => memberOf(context, target, key));
  const extension = found.is === 'named' ? context.parentOf(found.entity) : undefined;
  const mayBeHidden =
    extension && conformedBy(context, extension, UNKNOWN).some(({ is }) => is === 'builtin');
  return mayBeHidden ? either([found, FOREIGN]) : found;
}

const addedFromWorkspace = (context: Context, type: Builtin, key: string): Value | undefined =>
  added(context, outsideExtensions(context, type, key), type, key) ??
  (isInInterface(context, key) ? provided(context, facetsOf(context, type), type, key) : undefined);

const isOwnType = (value: Value): boolean =>
  optionsOf(value).some(({ is }) => is === 'instance' || is === 'typeParameter');

function outsideMember(context: Context, type: Builtin, key: string): Value {
  const { semantics } = context;
  if (key !== plainName(key)) {
    const slot = type.name === semantics.tuple ? type.args[Number(plainName(key))] : undefined;
    return slot ?? pointedTo(context, type, key) ?? (type.args.some(isOwnType) ? UNKNOWN : FOREIGN);
  }
  const container = containerOf(context, type);
  const own = builtinMethod(context, [type], key);
  const inner = own ? undefined : pointedTo(context, type, key);
  const extra =
    addedFromWorkspace(context, type, key) ??
    (inner && inner.is !== 'outside' ? undefined : blanket(context, type, key));
  if (extra) {
    // The type's own methods come first, and only those of the built-in types are known.
    if (own || !container || semantics.commonMethods.has(key))
      return either([extra, own ?? inner ?? FOREIGN]);
    return inner && optionsOf(inner).some(({ is }) => is === 'named') ? either([extra, inner]) : extra;
  }
  const found = own ?? inner ?? universal(context, type, key);
  if (found) return found;
  // It may be an alias of, or point to, another outside type that conforms to one of the workspace's interfaces.
  if (isInInterface(context, key) && !semantics.commonMethods.has(key)) return FOREIGN;
  // An outside generic type may point to its argument.
  if (container || type.args.every(({ is }) => is === 'builtin'))
    return { is: 'outside', name: key, on: type };
  return type.args.some(isOwnType) ? UNKNOWN : FOREIGN;
}

function universal(context: Context, type: Single, key: string): Value | undefined {
  return builtinMethod(context, [{ is: 'builtin', name: ANY_TYPE, args: [type] }], key);
}

function ownMember(context: Context, type: Single, key: string): Value {
  const isClass = type.is === 'instance' && type.entity.declaration.kind !== 'interface';
  if (isClass) {
    const [part] = declaredBy(context, type.entity, key, {
      bindings: type.bindings,
      receiver: { ...type, exact: true },
    });
    const found = part ?? added(context, extensionsOf(context, type.entity, key), type, key);
    if (found) return found;
  }
  const facets = facetsOf(context, type);
  const ofObject = facets.flatMap((it) =>
    it.is === 'instance' && !isClass
      ? (added(context, extensionsOf(context, it.entity, key), it, key) ?? [])
      : [],
  );
  const found = provided(context, facets, type, key) ?? anyOf(ofObject);
  if (found) return found;
  const builtin = builtinMethod(context, facets, key);
  if (builtin) return builtin;
  const general = blanket(context, type, key);
  const inner = universal(context, type, key) ?? pointedTo(context, type, key);
  if (!general || !inner) {
    const isDoubtful = general && context.semantics.commonMethods.has(key);
    return isDoubtful
      ? either([general, FOREIGN])
      : (general ?? inner ?? (isClass || facets.length > 0 ? FOREIGN : UNKNOWN));
  }
  return general === FOREIGN && inner.is !== 'unknown' ? inner : either([general, inner]);
}

const unbound = (found: Value): Value =>
  each(found, (it) =>
    it.is === 'named' && it.entity.has(Trait.TakesReceiver) ? { ...it, unbound: true } : it,
  );

/** A function named through its type, which takes any receiver as its first argument. */
function staticMember(context: Context, { entity, bindings }: Named, key: string): Value {
  const type: Value =
    entity.declaration.kind === 'type'
      ? writtenType(context, { is: 'named', entity, bindings })
      : { is: 'instance', entity, bindings };
  return unbound(context.nested(() => memberOf(context, type, key)));
}

function outsideFunction(context: Context, owner: string, key: string): Value {
  const type: Builtin = { is: 'builtin', name: owner, args: [] };
  const tables = [owner, ANY_TYPE].map((it): Builtin => ({
    is: 'builtin',
    name: staticKey(it),
    args: [type],
  }));
  const own = builtinMethod(context, tables, key) ?? { is: 'outside', name: key, on: { ...type, name: '' } };
  const extra = addedFromWorkspace(context, type, key);
  if (!extra)
    return isInInterface(context, key) && !context.semantics.commonMethods.has(key) && owner !== ''
      ? FOREIGN
      : own;
  return containerOf(context, type) && !context.semantics.commonMethods.has(key)
    ? extra
    : either([extra, own]);
}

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
    return provided(context, withSupertypes(context, [facet]), isKnown ? it : facet, key) ?? UNKNOWN;
  });
}

/** `<T as I>::key`. */
export const qualifiedMember = (context: Context, type: Value, facet: Value, key: string): Value =>
  unbound(conformingMember(context, type, facet, key));

/** Whether the code at hand knows no more of the type than its bounds. Otherwise it stands for an unknown one. */
function isInScope(context: Context, type: Value): boolean {
  if (type.is !== 'typeParameter') return type.is === 'instance' && !!type.self;
  if (type.of) return isInScope(context, type.of);
  const declarer = context.parentOf(type.entity);
  return declarer?.isFunction === true || declarer?.declaration.kind === 'extension';
}

/** Undefined leaves the lookup to the rules that all languages share. */
export function closedMember(context: Context, owner: Single, key: string): Value | undefined {
  switch (owner.is) {
    case 'builtin':
      return outsideMember(context, owner, key);
    case 'outside':
      return !owner.on && /^[\p{L}_][\p{L}\p{N}_]*$/u.test(key)
        ? outsideFunction(context, owner.name, key)
        : undefined;
    case 'instance':
    case 'all':
      return ownMember(context, owner, key);
    case 'typeParameter':
      return each(projected(context, owner), (type) => {
        if (type.is !== 'typeParameter') return context.nested(() => memberOf(context, type, key));
        const [fixed] = declaredBy(context, type.entity, key, {});
        return (
          fixed ??
          (isInScope(context, type) ? ownMember(context, type, key) : perhaps(ownMember(context, type, key)))
        );
      });
    case 'named':
      if (owner.entity.isHolder) return context.nested(() => memberOf(context, held(context, owner), key));
      return owner.entity.isFunction ? FOREIGN : staticMember(context, owner, key);
    default:
      return undefined;
  }
}
