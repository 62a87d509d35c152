/** Pairs prototypes with their definitions, which may be in any file. */
import { Trait } from '../model/facts';
import type { Context } from './context';
import { extendedEntity, extendedType, extensionsNamed, extensionsOf } from './extensions';
import { declaredIn, filesSharing, namespaceOf, translationUnitOf } from './shared';
import type { Entity } from './unit';
import { optionsOf, type Single } from './values';

const entitiesIn = (values: readonly Single[]): Entity[] =>
  values.flatMap((it) => (it.is === 'named' ? it.entity : []));

function membersOf(context: Context, container: Entity, key: string): Entity[] {
  const term = context.member(container, key);
  return term === undefined ? [] : entitiesIn(optionsOf(context.evaluate(container.unit, term)));
}

/** The key under which its container holds it. */
function keyOf({ semantics }: Context, { parent, declaration: { kind, name } }: Entity): string {
  const keys = [name, `:${name}`, `.${name}`];
  if (kind === 'constructor') return semantics.constructors[0] ?? name;
  return (
    (kind === 'class' || kind === 'enum' ? keys.reverse() : keys).find(
      (it) => parent?.member(it) !== undefined,
    ) ?? name
  );
}

/** Whether neither is an overload of the other. Where signatures are not written, nothing is overloaded. */
function sameSignature({ declaration: a }: Entity, { declaration: b }: Entity): boolean {
  return a.signature === undefined || b.signature === undefined || a.signature === b.signature;
}

/**
 * The same types can be spelled differently. So failing an equal signature, a lone one of that length will do,
 * unless it is exactly that of one of the entity's `rivals`.
 */
export function matching(
  entity: Entity,
  candidates: readonly Entity[],
  rivals: () => readonly Entity[],
): Entity[] {
  const alike = candidates.filter(
    (it) => it.isFunction === entity.isFunction && it.isHolder === entity.isHolder,
  );
  const same = alike.filter((it) => sameSignature(it, entity));
  if (same.length > 0) return same;
  const count = entity.declaration.parameters?.length;
  const similar = alike.filter(
    (it) =>
      it.declaration.parameters?.length === count && !rivals().some((rival) => sameSignature(rival, it)),
  );
  return new Set(similar.map(({ declaration }) => declaration.signature)).size === 1 ? similar : [];
}

function namespaceMembers(context: Context, prototype: Entity, key: string): Entity[] {
  const prefix = prototype.namespacePrefix;
  const files = filesSharing(context, namespaceOf(prototype.unit, ''), prefix + key);
  const namespace = prefix.split('.').at(-2);
  const qualified = (namespace ? extensionsNamed(context, prototype.unit, namespace, key) : []).filter((it) =>
    optionsOf(extendedType(context, it)).some((type) => type.is === 'module' && type.prefix === prefix),
  );
  return [
    ...entitiesIn(declaredIn(context, files, prefix, key)),
    ...qualified.flatMap((it) => membersOf(context, it, key)),
  ];
}

/** Several when the workspace has more than one, as for two platforms. One that the linked file includes wins. */
export function definitionsOf(context: Context, prototype: Entity): Entity[] {
  const owner = context.parentOf(prototype);
  const key = keyOf(context, prototype);
  const isMember = owner?.declaration.kind === 'class' || owner?.declaration.kind === 'interface';
  const named = isMember
    ? [owner, ...extensionsOf(context, owner, key)].flatMap((it) => membersOf(context, it, key))
    : namespaceMembers(context, prototype, key);
  // A macro of the same name is no body.
  const bodies = named.filter((it) => !it.has(Trait.Forward | Trait.Unchecked) && it.isSymbol);
  const rivals = (): Entity[] =>
    named.filter((it) => it.has(Trait.Forward) && it.declaration.signature !== undefined);
  const included = translationUnitOf(context, prototype.unit);
  const near = matching(
    prototype,
    bodies.filter(({ unit }) => included.has(unit.absolutePath)),
    rivals,
  );
  // An optional one is left out of some builds, which must then find another.
  if (near.some((it) => sameSignature(it, prototype) && !it.has(Trait.Optional))) return near;
  if (!isMember && !prototype.has(Trait.Exported)) {
    // With internal linkage, its body is here or in a file that includes this one.
    const includesIt = ({ unit }: Entity): boolean =>
      translationUnitOf(context, unit).has(prototype.unit.absolutePath);
    return near.length > 0 ? near : matching(prototype, bodies.filter(includesIt), rivals);
  }
  const linkable = matching(
    prototype,
    bodies.filter((it) => isMember || it.has(Trait.Exported) || near.includes(it)),
    rivals,
  );
  const built = linkable.filter(
    ({ unit }) => context.semantics.sees?.(context.unit.absolutePath, unit.absolutePath) ?? true,
  );
  return built.length > 0 ? built : linkable;
}

/** The declaration, inside its class, of a member that is defined outside it. */
export function prototypeOf(context: Context, definition: Entity): Entity | undefined {
  const { parent } = definition;
  const owner = parent?.declaration.kind === 'extension' ? extendedEntity(context, parent) : undefined;
  const declared = owner ? membersOf(context, owner, keyOf(context, definition)) : [];
  return matching(
    definition,
    declared.filter((it) => it.has(Trait.Forward)),
    () => (parent ? membersOf(context, parent, keyOf(context, definition)) : []),
  )[0];
}
