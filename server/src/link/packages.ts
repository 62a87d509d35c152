/** Names that are found by their packages' paths, as `a.b.C` is, in whichever file of the workspace declares them. */
import { plainName, staticKey, Trait, typeKey } from '../model/facts';
import type { Context } from './context';
import { declaredIn, namespaceOf } from './shared';
import { sharedKey } from './surface';
import type { Unit } from './unit';
import { each, either, FOREIGN, NOTHING, type Module, type Single, type Value } from './values';

const CAPITALISED = /^\p{Lu}/u;

function filesWith(context: Context, { importer }: Module, name: string): readonly string[] {
  context.reads.add(sharedKey(name));
  return context.world.filesSharing(importer, name);
}

/** Functions of one name overload each other, whereas types of one name belong to different builds. */
export function declaredInPackage(context: Context, namespace: Module, key: string): Single[] {
  const { prefix = '', importer } = namespace;
  const all = filesWith(context, namespace, prefix + key);
  const facades = context.semantics.packages?.facades;
  if (all.length === 0 && facades?.mayBeNamed(key)) {
    const files = filesWith(context, namespace, prefix + facades.key).filter(
      (it) => facades.keyOf(it) === key,
    );
    return declaredIn(context, files, prefix, facades.key);
  }
  const areRivals = all.length > 1 && key === typeKey(plainName(key));
  const files = (areRivals && context.semantics.packages?.nearest?.(importer.absolutePath, all)) || all;
  return files.length > 0 ? declaredIn(context, files, prefix, key) : [];
}

function declaredAs(context: Context, namespace: Module, key: string): Value | undefined {
  const meanings = declaredInPackage(context, namespace, key);
  return meanings.length > 0 ? either(meanings) : undefined;
}

/** Every name that a file does not declare is looked for under each of its wildcard imports. */
const typesByPath = new WeakMap<Context, Map<string, Value | undefined>>();

/** An import does not say where its package ends and its types begin. */
export function typeAt(context: Context, namespace: Module): Value | undefined {
  const known = typesByPath.get(context) ?? new Map<string, Value | undefined>();
  typesByPath.set(context, known);
  const key = `${namespace.importer.key} ${namespace.prefix ?? ''}`;
  if (!known.has(key)) known.set(key, findTypeAt(context, namespace));
  return known.get(key);
}

function findTypeAt(context: Context, namespace: Module): Value | undefined {
  const { prefix = '' } = namespace;
  if (prefix === '') return undefined;
  const start = prefix.lastIndexOf('.', prefix.length - 2) + 1;
  const key = typeKey(prefix.slice(start, -1));
  const outer = { ...namespace, prefix: prefix.slice(0, start) };
  const declared = declaredAs(context, outer, key);
  const around = declared ? undefined : typeAt(context, outer);
  return around ? context.memberOf(around, key) : declared;
}

function workspaceMember(context: Context, namespace: Module, key: string): Value | undefined {
  const declared = declaredAs(context, namespace, key);
  if (declared) return declared;
  const type = typeAt(context, namespace);
  if (type) return context.nested(() => context.memberOf(type, key));
  const name = plainName(key);
  const prefix = `${namespace.prefix ?? ''}${name}.`;
  const isPackage = key === typeKey(name) && filesWith(context, namespace, prefix).length > 0;
  return isPackage ? { ...namespace, prefix } : undefined;
}

/** What the workspace lacks is from outside it. */
export function packageMember(context: Context, namespace: Module, key: string): Value {
  return workspaceMember(context, namespace, key) ?? { is: 'outside', name: plainName(key) };
}

/**
 * A name that no scope binds. One that ends in a dot is that package. It is not looked up, since every new file
 * of a package would then have all its importers linked again.
 */
export function unboundName(context: Context, unit: Unit, key: string): Value {
  if (key.endsWith('.')) return namespaceOf(unit, key === '.' ? '' : key);
  const { builtins, packages } = context.semantics;
  const found = packages?.nested ? workspaceMember(context, namespaceOf(unit, ''), key) : undefined;
  const name = plainName(key);
  // Anything else may be a field of an outside base class, and hold one of the workspace's objects.
  const isOutside = key !== staticKey(name) && (CAPITALISED.test(name) || builtins.has(name));
  return found ?? (isOutside ? { is: 'outside', name } : FOREIGN);
}

/** What a library's users can name of a package's member. */
export function publicPartOf({ semantics }: Context, member: Value): Value {
  if (!semantics.packages && !semantics.nominal) return member;
  return each(member, (it) => (it.is === 'named' && it.entity.has(Trait.Private) ? NOTHING : it));
}
