/**
 * Member lookup where types have no subtypes. A type's own extensions come first, then those by which it conforms
 * to something, what those interfaces provide, extensions of any type, and last whatever it points to.
 */
import { ANY_TYPE, plainName, staticKey, Trait, typeKey } from '../model/facts';
import { implementationsName } from '../model/semantics';
import { containerOf } from './containers';
import { held, writtenType } from './contents';
import type { Context } from './context';
import { extensionsOf } from './extensions';
import {
  conformancesOfType,
  conformedBy,
  extensionsInSight,
  facetsOf,
  isInInterface,
  outsideExtensions,
  targetOf,
} from './facets';
import {
  added,
  anyOf,
  blanket,
  builtinMethod,
  declaredBy,
  isGivenByMacro,
  provided,
  qualifiedMember,
  unbound,
  universal,
} from './providers';
import {
  each,
  either,
  FOREIGN,
  optionsOf,
  perhaps,
  UNKNOWN,
  type Builtin,
  type Named,
  type Single,
  type Value,
} from './values';

/** A pointer has outside interfaces of its own, which hide those of its target. */
function pointedTo(context: Context, type: Single, key: string): Value | undefined {
  const target = targetOf(context, type);
  if (!target) return undefined;
  const found = context.nested(() => memberOfAny(context, target, key));
  const extension = found.is === 'named' ? context.parentOf(found.entity) : undefined;
  const mayBeHidden =
    extension && conformedBy(context, extension, UNKNOWN).some(({ is }) => is === 'builtin');
  return mayBeHidden ? either([found, FOREIGN]) : found;
}

const addedFromWorkspace = (context: Context, type: Builtin, key: string): Value | undefined =>
  added(context, outsideExtensions(context, type, key), type, key) ??
  (isInInterface(context, key) ? provided(context, conformancesOfType(context, type), type, key) : undefined);

/** An outside type's own methods come first. A method that calls its own name mostly passes on to such a one. */
function mayHaveOwn(context: Context, type: Builtin, key: string, extra: Value): boolean {
  const container = containerOf(context, type);
  const passesOn = optionsOf(extra).some((it) => it.is === 'named' && it.entity.has(Trait.Optional));
  return !container || !!container.hasMore || passesOn || context.semantics.commonMethods.has(key);
}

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
    if (own || mayHaveOwn(context, type, key, extra)) return either([extra, own ?? inner ?? FOREIGN]);
    return inner && optionsOf(inner).some(({ is }) => is === 'named') ? either([extra, inner]) : extra;
  }
  const found = own ?? inner ?? universal(context, type, key);
  if (found) return found;
  // It may be an alias of, or point to, another outside type that conforms to one of the workspace's interfaces.
  if (isInInterface(context, key)) return FOREIGN;
  // An outside generic type may point to its argument.
  if (container || type.args.every(({ is }) => is === 'builtin'))
    return { is: 'outside', name: key, on: type };
  return type.args.some(isOwnType) ? UNKNOWN : FOREIGN;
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
  const found =
    provided(context, isClass ? conformancesOfType(context, type) : facets, type, key) ?? anyOf(ofObject);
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

/** A function named through its type, which takes any receiver as its first argument. */
function staticMember(context: Context, { entity, bindings }: Named, key: string): Value {
  const type: Value =
    entity.declaration.kind === 'type'
      ? writtenType(context, { is: 'named', entity, bindings })
      : { is: 'instance', entity, bindings };
  const found = unbound(context.nested(() => memberOfAny(context, type, key)));
  // Through an interface, it is the arguments that tell whose function is meant.
  const isOpen = entity.declaration.kind === 'interface' && found.is === 'named' && !found.receiver?.exact;
  return isOpen ? perhaps({ ...found, virtual: true }) : found;
}

const isImplemented = (context: Context, outsideInterface: string, key: string): boolean =>
  extensionsInSight(context, implementationsName(outsideInterface), key).length > 0;

/** `I::key(receiver)`, where the workspace implements the outside interface `I` for the receiver's type. */
export function implementedMember(
  context: Context,
  owner: Value,
  key: string,
  receiver: () => Value,
): Value | undefined {
  if (owner.is !== 'outside' || !isImplemented(context, owner.name, key)) return undefined;
  const found = qualifiedMember(context, receiver(), { is: 'builtin', name: owner.name, args: [] }, key);
  return optionsOf(found).every((it) => it.is === 'named' && it.unbound) ? found : undefined;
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
  const mayBeAdded = isInInterface(context, key) && !context.semantics.commonMethods.has(key) && owner !== '';
  if (!extra)
    return mayBeAdded ||
      isImplemented(context, owner, key) ||
      (containerOf(context, type) && isGivenByMacro(context, key))
      ? FOREIGN
      : own;
  return mayHaveOwn(context, type, key, extra) ? either([extra, own]) : extra;
}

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
      if (key === staticKey(plainName(key))) return FOREIGN;
      return !owner.on && /^[\p{L}_][\p{L}\p{N}_]*$/u.test(key)
        ? outsideFunction(context, owner.name, key)
        : undefined;
    case 'instance':
    case 'all':
      return ownMember(context, owner, key);
    case 'typeParameter':
      return each(projected(context, owner), (type) => {
        if (type.is !== 'typeParameter') return context.nested(() => memberOfAny(context, type, key));
        const [fixed] = declaredBy(context, type.entity, key, {});
        return (
          fixed ??
          (isInScope(context, type) ? ownMember(context, type, key) : perhaps(ownMember(context, type, key)))
        );
      });
    case 'named':
      if (owner.entity.isHolder) return context.nested(() => memberOfAny(context, held(context, owner), key));
      return owner.entity.isFunction ? FOREIGN : staticMember(context, owner, key);
    default:
      return undefined;
  }
}

/** An associated type becomes what it is for the type that has it, once that type is known. */
export function projected(context: Context, value: Value): Value {
  return each(value, (type) => {
    if (type.is !== 'typeParameter' || !type.of) return type;
    const { entity } = type;
    return each(projected(context, type.of), (owner) => {
      const found = context.nested(() => memberOfAny(context, owner, typeKey(entity.declaration.name)));
      return each(found, (it) => {
        if (it.is === 'named') return context.nested(() => projected(context, writtenType(context, it)));
        return it.is === 'unknown' || it.is === 'outside' ? { is: 'typeParameter', entity } : it;
      });
    });
  });
}

function memberOfAny(context: Context, value: Value, key: string): Value {
  return each(
    value,
    (it) => closedMember(context, it, key) ?? (it === FOREIGN || it.is === 'outside' ? FOREIGN : UNKNOWN),
  );
}
