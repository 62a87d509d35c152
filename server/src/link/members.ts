/** Looks a name up in any value: a class, an object or a built-in value. */
import { plainName, setterKey, staticKey, Trait, type TermId } from '../model/facts';
import { closedMember } from './closed-types';
import { containerOf, methodOf, yielded } from './containers';
import { constraintOf, held, resultOf, writtenType } from './contents';
import type { Context } from './context';
import { extensionBindings, extensionsOf, outsideExtensionMember } from './extensions';
import { lineageOf } from './lineage';
import { ABSENT, moduleMember, UNFOLLOWED_NAME } from './modules';
import { nominalMember } from './nominal/terms';
import { openMember } from './open-types/members';
import { scopeMember, scopeOf } from './scopes';
import type { Entity } from './unit';
import {
  Bindings,
  compose,
  each,
  either,
  FOREIGN,
  optionsOf,
  perhaps,
  substitute,
  UNKNOWN,
  type Builtin,
  type Instance,
  type Named,
  type Single,
  type Value,
} from './values';

/** The member that one step of a lineage declares, as seen from `receiver`. */
export function memberIn(
  context: Context,
  step: Instance,
  key: string,
  receiver: Instance,
): Value | undefined {
  const term = context.member(step.entity, key);
  if (term !== undefined) return seenFrom(context, step.entity, term, step.bindings, receiver);
  // A step that is seen from its bases brings what it is made of, but not what was added to it.
  return context.semantics.sharing && !step.inherited ? addedMember(context, step, key, receiver) : undefined;
}

/** A member that extensions add. One of the type's own hides those that it has by conforming to something. */
function addedMember(context: Context, step: Instance, key: string, receiver: Instance): Value | undefined {
  const all = extensionsOf(context, step.entity, key);
  const own = all.filter(({ declaration }) => !declaration.conforms);
  const found = (own.length > 0 ? own : all).map((extension) => {
    const bindings = extensionBindings(context, extension, step, receiver);
    return seenFrom(context, extension, context.member(extension, key) ?? 0, bindings, receiver, step.entity);
  });
  return found.length > 0 ? either(found) : undefined;
}

/** `type` is the class whose receiver the member's code speaks of. */
function seenFrom(
  context: Context,
  container: Entity,
  term: TermId,
  own: Bindings | undefined,
  receiver: Instance,
  type = container,
): Value {
  const inherited = type === container ? compose(own, receiver.bindings) : own;
  const self = receiver.inherited ? { ...receiver, inherited: false, exact: false } : receiver;
  const bindings = new Bindings(
    (entity) => (entity === type ? self : inherited?.get(entity)),
    inherited?.depth,
  );
  return each(context.evaluate(container.unit, term), (option) =>
    option.is === 'named' && option.entity.parent === container
      ? { is: 'named', entity: option.entity, bindings, receiver }
      : substitute(option, inherited),
  );
}

const isOnlyAssigned = (value: Value): boolean =>
  value.is === 'named' && value.entity.has(Trait.Assigned) && value.entity.declaration.type === undefined;

const isDeclared = (value: Value): boolean =>
  value.is === 'named' && (value.entity.isFunction || !!value.entity.declaration.type);

/** A dictionary gives its values for any name. */
function memberOfBuiltin(context: Context, base: Value & { is: 'builtin' }): Value {
  const dictionary = containerOf(context, base)?.member;
  return dictionary === undefined ? FOREIGN : yielded(dictionary, base);
}

/** Undefined when every base is known and none has the member. */
export function inheritedMember(context: Context, receiver: Instance, key: string): Value | undefined {
  let unseen: Value | undefined;
  let assigned: Value | undefined;
  for (const step of lineageOf(context, receiver.entity).slice(receiver.inherited ? 1 : 0)) {
    if (step.is === 'module') {
      const spread = moduleMember(context, step, key);
      if (spread !== ABSENT) return unseen ? perhaps(spread) : spread;
      continue;
    }
    if (step.is !== 'instance') {
      unseen ??=
        step.is === 'builtin' ? substitute(memberOfBuiltin(context, step), receiver.bindings) : UNKNOWN;
      continue;
    }
    const found = memberIn(context, step, key, receiver);
    if (!found) continue;
    // An assignment to a field that a base declares makes no new field.
    if (isOnlyAssigned(found)) assigned ??= found;
    else if (assigned && !isDeclared(found)) return assigned;
    else return unseen ? either([found, FOREIGN]) : found;
  }
  return assigned ?? unseen;
}

/** What a wrapper has through the value that it wraps. */
function wrappedMember(context: Context, receiver: Instance, key: string): Value | undefined {
  const method = protocolMethod(context, receiver, context.semantics.protocol.through);
  return method && context.nested(() => memberOf(context, resultOf(context, method), key));
}

function instanceMember(
  context: Context,
  receiver: Instance,
  key: string,
  writes: boolean,
): Value | undefined {
  const setter = writes ? inheritedMember(context, receiver, setterKey(key)) : undefined;
  return setter && optionsOf(setter).some(({ is }) => is === 'named')
    ? setter
    : inheritedMember(context, receiver, key);
}

/** The key of a member of a class, function or variable itself. Types are in a space of their own already. */
const ownKey = (key: string): string => (key === plainName(key) ? staticKey(key) : key);

function staticMember(context: Context, owner: Named, key: string, writes: boolean): Value {
  const { entity, virtual, self } = owner;
  const { classesAreValues, sharing } = context.semantics;
  const receiver: Instance = { is: 'instance', entity, exact: !virtual, self };
  if (sharing) {
    const { kind, type } = entity.declaration;
    if (kind === 'type' && type !== undefined) return aliasMember(context, writtenType(context, owner), key);
    // Named through an interface, a method is still that of whatever implements it.
    Object.assign(receiver, { bindings: owner.bindings, exact: !virtual && kind !== 'interface' });
  }
  if (key === 'prototype' && !classesAreValues) return receiver;
  const typed =
    entity.declaration.type === undefined
      ? undefined
      : memberOf(context, writtenType(context, owner), key, writes);
  const found = instanceMember(context, receiver, classesAreValues ? key : ownKey(key), writes);
  if (typed && ownKey(key) !== key) return either([typed, found ?? typed]);
  if (!found) return entity.has(Trait.Decorated) || entity.declaration.kind === 'class' ? UNKNOWN : FOREIGN;
  if (!classesAreValues) return found;
  return each(found, (it) =>
    it.is === 'named' && !it.entity.has(Trait.Static) ? { ...it, unbound: true } : it,
  );
}

/** A member of the type that an alias stands for. */
function aliasMember(context: Context, type: Value, key: string): Value {
  return each(type, (it) => {
    const owner: Single =
      it.is === 'instance' ? { is: 'named', entity: it.entity, bindings: it.bindings } : it;
    return context.nested(() => memberOf(context, owner, key));
  });
}

const holdsOwnType = (value: Value): boolean =>
  optionsOf(value).some(({ is }) => is === 'instance' || is === 'typeParameter');

function builtinMember(context: Context, on: Builtin, name: string): Value {
  const container = containerOf(context, on);
  const added = context.semantics.sharing && outsideExtensionMember(context, on, name);
  if (container?.through !== undefined && !methodOf(context, on, name)) {
    const inner = context.nested(() => memberOf(context, yielded(container.through, on), name));
    return added ? either([inner, added]) : inner;
  }
  if (added) return either([added, FOREIGN]);
  if (container?.member !== undefined && !methodOf(context, on, name)) return yielded(container.member, on);
  // An outside generic type may pass on the members of its argument, as `Mocked<T>` does.
  return !container && on.args.some(holdsOwnType) ? UNKNOWN : { is: 'outside', name, on };
}

/** An object with `__get__` or its like stands for whatever that returns. */
function isDescriptor(context: Context, value: Single): boolean {
  if (value.is !== 'instance') return false;
  return !!context.semantics.protocol.describe?.some(
    (name) => inheritedMember(context, value, name)?.is === 'named',
  );
}

function holderMember(context: Context, owner: Named, key: string, writes: boolean): Value {
  const { entity } = owner;
  const added = entity.declaration.kind === 'variable' ? context.member(entity, ownKey(key)) : undefined;
  if (added !== undefined) return context.evaluate(entity.unit, added);
  const inClassBody = entity.declaration.kind === 'property' && !entity.has(Trait.Assigned | Trait.Getter);
  return each(held(context, owner), (content) => {
    if (inClassBody && isDescriptor(context, content)) return UNKNOWN;
    const aliased = entity.declaration.kind === 'variable' && entity.declaration.type === undefined;
    const value = content.is === 'named' && !aliased ? { ...content, virtual: true } : content;
    return context.nested(() => memberOf(context, value, key, writes));
  });
}

/** Any part that surely has the member has it for the whole. */
function intersectionMember(context: Context, parts: readonly Value[], key: string, writes: boolean): Value {
  const possible: Value[] = [];
  for (const part of parts) {
    const found = memberOf(context, part, key, writes);
    if (found.is === 'named' && !(part.is === 'all' && part.some)) return found;
    if (found.is === 'named' || found.is === 'either') possible.push(found);
  }
  return possible.length > 0 ? either(possible) : UNKNOWN;
}

/** A function or class stays named in the result, and so does a variable or field. */
export function memberOf(context: Context, value: Value, key: string, writes = false): Value {
  const { nominal } = context.semantics;
  const typed = nominal && nominalMember(context, nominal, value, key, writes);
  if (typed) return typed;
  return each(value, (owner): Value => {
    const scope = scopeOf(context, owner);
    // A macro may have declared what is not there.
    if (scope)
      return each(scopeMember(context, scope, key) ?? UNKNOWN, (it) =>
        it === UNKNOWN ? UNFOLLOWED_NAME : it,
      );
    const closed = context.semantics.closedTypes && closedMember(context, owner, key);
    if (closed) return closed;
    const open = context.semantics.openTypes && openMember(context, owner, key);
    if (open) return open;
    switch (owner.is) {
      case 'unknown':
        return owner.why === 'module' ? UNFOLLOWED_NAME : owner.why === 'foreign' ? FOREIGN : UNKNOWN;
      case 'nothing':
        return UNKNOWN;
      case 'outside':
        return owner.on ? FOREIGN : { is: 'outside', name: plainName(key) };
      case 'builtin':
        return builtinMember(context, owner, key);
      case 'module':
        return moduleMember(context, owner, key);
      case 'instance':
        return instanceMember(context, owner, key, writes) ?? wrappedMember(context, owner, key) ?? UNKNOWN;
      case 'named':
        return owner.entity.isHolder
          ? holderMember(context, owner, key, writes)
          : staticMember(context, owner, key, writes);
      case 'typeParameter':
        return perhaps(
          context.nested(() => memberOf(context, constraintOf(context, owner.entity), key, writes)),
        );
      case 'all':
        return intersectionMember(context, owner.parts, key, writes);
    }
  });
}

/** The first of a protocol's methods that the instance has. */
export function protocolMethod(
  context: Context,
  value: Instance,
  names: readonly string[] | undefined,
): Named | undefined {
  for (const name of names ?? []) {
    const method = inheritedMember(context, value, name);
    if (method?.is === 'named') return method;
  }
  return undefined;
}

/** Like `protocolMethod`, with all the overloads of that method. */
export function protocolMethods(
  context: Context,
  value: Instance,
  names: readonly string[] | undefined,
): Value | undefined {
  for (const name of names ?? []) {
    const method = inheritedMember(context, value, name);
    if (method && optionsOf(method).every(({ is }) => is === 'named')) return method;
  }
  return undefined;
}
