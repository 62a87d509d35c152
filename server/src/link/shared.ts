/** Names that files share without importing each other: the members of a package, or of an open namespace. */
import { Trait, WHOLE_MODULE } from '../model/facts';
import type { Context } from './context';
import { INCLUDES_KEY, sharedKey } from './surface';
import { Unit, type Entity } from './unit';
import { either, optionsOf, perhaps, type Module, type Single, type Value } from './values';

/** Past this many files that define a name and are not included, none is a useful guess. */
const MAX_UNSEEN_FILES = 12;

const folderOf = (absolutePath: string): string => absolutePath.slice(0, absolutePath.lastIndexOf('/'));

/** The namespace at `prefix` as `unit` sees it. The empty prefix is the top level. */
export function namespaceOf(unit: Unit, prefix: string): Module {
  const absolutePath = unit.language.semantics.sharing === 'folder' ? folderOf(unit.absolutePath) : '';
  return { is: 'module', unit: undefined, absolutePath, importer: unit, prefix };
}

/** An include whose file is a guess is left out, so that what it brings stays uncertain. */
function includedBy(context: Context, absolutePath: string): ReadonlySet<string> {
  const known = context.inclusions.get(absolutePath);
  if (known) return known;
  const files = new Set([absolutePath]);
  for (const file of files) {
    const imports = context.world.importsAt(file);
    if (imports) context.reads.add(Unit.keyOf(imports.path));
    for (const target of imports?.targets ?? [])
      if (target.is === 'file' && target.sure) files.add(target.path);
  }
  context.reads.add(INCLUDES_KEY);
  context.inclusions.set(absolutePath, files);
  return files;
}

/** The files that are read together with `unit`. A header also sees what its includer has included. */
export function translationUnitOf(context: Context, unit: Unit): ReadonlySet<string> {
  const own = includedBy(context, context.unit.absolutePath);
  return own.has(unit.absolutePath) ? own : includedBy(context, unit.absolutePath);
}

/** The files of the namespace's package or workspace that share `name`, included or not. */
export function filesSharing(context: Context, { absolutePath, importer }: Module, name: string): string[] {
  const { semantics } = context;
  context.reads.add(sharedKey(name));
  const files = context.world.filesSharing(importer, name).filter(
    (file) =>
      (semantics.sharing !== 'folder' || folderOf(file) === absolutePath) &&
      // An include is seen whatever its path says.
      (semantics.sharing === 'includes' || (semantics.sees?.(context.unit.absolutePath, file) ?? true)),
  );
  if (files.length < 2 || !semantics.buildsWith) return files;
  const own = { path: context.unit.absolutePath, condition: context.unit.entity(0).declaration.signature };
  const built = files.filter((path) =>
    semantics.buildsWith?.(own, { path, condition: context.unitAt(path)?.entity(0).declaration.signature }),
  );
  return built.length > 0 ? built : files;
}

function containerAt(context: Context, unit: Unit, prefix: string): Entity | undefined {
  let container = context.entity(unit, 0);
  for (const name of prefix.split('.').slice(0, -1)) {
    const inner = unit.term(context.member(container, name) ?? 0);
    if (inner.op !== 'declared') return undefined;
    container = context.entity(unit, inner.at);
  }
  return container;
}

/** What each of `files` declares under `key` in the namespace at `prefix`. */
export function declaredIn(
  context: Context,
  files: readonly string[],
  prefix: string,
  key: string,
): Single[] {
  return files.flatMap((file) => {
    const unit = context.unitAt(file);
    const container = unit && containerAt(context, unit, prefix);
    const term = container && context.member(container, key);
    if (!unit || term === undefined) return [];
    // One meaning may be defined by another of the same name, as in `typedef struct Node Node`.
    const meanings = unit.term(term);
    return (meanings.op === 'either' ? meanings.args : [term]).flatMap((it) =>
      context.isEvaluating(unit, it) ? [] : optionsOf(context.evaluate(unit, it)),
    );
  });
}

const isPrototype = (value: Single): boolean => value.is === 'named' && value.entity.has(Trait.Forward);

/** One meaning for each symbol. A function keeps its prototype, which has the defaults; a type its definition. */
function distinct(context: Context, meanings: readonly Single[]): Single[] {
  const taken = new Set<Entity>();
  const undefinedSignatures = new Set<string | undefined>();
  const prototypesFirst = [...meanings.filter(isPrototype), ...meanings.filter((it) => !isPrototype(it))];
  return prototypesFirst.flatMap((meaning): Single[] => {
    if (meaning.is !== 'named') return [meaning];
    const { entity } = meaning;
    const bodies = context.bodiesOf(entity).filter((it) => taken.size < taken.add(it).size);
    if (isPrototype(meaning) && bodies[0] === entity) {
      const { signature } = entity.declaration;
      return undefinedSignatures.size < undefinedSignatures.add(signature).size ? [meaning] : [];
    }
    if (entity.isFunction || entity.isHolder) return bodies.length > 0 ? [meaning] : [];
    return bodies.map((body) => ({ is: 'named', entity: body }));
  });
}

/** A macro that gives a function a name which nothing else has renames its definition too, and so changes nothing. */
function withoutRenames(context: Context, meanings: Single[]): Single[] {
  if (meanings.length < 2 || !meanings.some((it) => it.is === 'named' && it.entity.isFunction))
    return meanings;
  return meanings.filter((it) => {
    const isAlias = it.is === 'named' && it.entity.isHolder && it.entity.has(Trait.Unchecked);
    const [value] = isAlias ? (it.entity.declaration.values ?? []) : [];
    return !isAlias || value === undefined || context.evaluate(it.entity.unit, value).is !== 'unknown';
  });
}

/** Those of the files that share `name` which the namespace's importer includes. */
function includedSharing(context: Context, namespace: Module, name: string): string[] {
  const included = translationUnitOf(context, namespace.importer);
  return filesSharing(context, namespace, name).filter((file) => included.has(file));
}

/** What the included files' directives, as in `using namespace`, add to the namespace. */
function nominatedMember(
  context: Context,
  namespace: Module,
  key: string,
  visited: Set<string>,
): Value | undefined {
  const { prefix = '', importer } = namespace;
  const files = includedSharing(context, namespace, prefix + WHOLE_MODULE);
  const found = declaredIn(context, files, prefix, WHOLE_MODULE).flatMap((other) => {
    if (
      other.is !== 'module' ||
      other.prefix === undefined ||
      visited.size === visited.add(other.prefix).size
    )
      return [];
    return includedMember(context, { ...other, importer }, key, visited) ?? [];
  });
  return found.length > 0 ? either(found) : undefined;
}

function includedMember(
  context: Context,
  namespace: Module,
  key: string,
  visited: Set<string>,
): Value | undefined {
  const { prefix = '' } = namespace;
  const files = includedSharing(context, namespace, prefix + key);
  const meanings = withoutRenames(context, distinct(context, declaredIn(context, files, prefix, key)));
  const inner = `${prefix}${key}.`;
  if (meanings.length === 0 && includedSharing(context, namespace, inner).length > 0)
    return { ...namespace, prefix: inner };
  // At the top level, nominated functions overload those that are declared there.
  const mayOverload =
    prefix === '' &&
    meanings.every((it) => it.is === 'named' && it.entity.declaration.signature !== undefined);
  const nominated =
    meanings.length === 0 || mayOverload ? nominatedMember(context, namespace, key, visited) : undefined;
  return meanings.length > 0 ? either(nominated ? [...meanings, nominated] : meanings) : nominated;
}

/** Its header may be found by a path that only the build knows, or be included by whatever includes this file. */
function unseenMember(context: Context, namespace: Module, key: string): Value | undefined {
  const { prefix = '', importer } = namespace;
  const inner = `${prefix}${key}.`;
  if (filesSharing(context, namespace, inner).length > 0) return { ...namespace, prefix: inner };
  const all = filesSharing(context, namespace, prefix + key);
  const includesThis = (file: string): boolean => includedBy(context, file).has(importer.absolutePath);
  const isOpen = all.length <= MAX_UNSEEN_FILES && !context.semantics.builtins.has(key);
  const meanings = distinct(
    context,
    declaredIn(context, isOpen ? all : all.filter(includesThis), prefix, key),
  ).filter(
    (it) => it.is !== 'named' || !it.entity.has(Trait.Private) || includesThis(it.entity.unit.absolutePath),
  );
  return meanings.length > 0 ? perhaps(either(meanings)) : undefined;
}

/** Undefined when no file in sight shares it. The empty key is the namespace itself. */
export function sharedMember(context: Context, namespace: Module, key: string): Value | undefined {
  const { prefix = '' } = namespace;
  const { sharing, builtins, containers } = context.semantics;
  if (key === '') return namespace;
  if (sharing === 'includes') {
    const found = includedMember(context, namespace, key, new Set([prefix]));
    // A function or macro that bears a built-in's name usually stands in for it on some platforms only.
    const standsIn =
      prefix === '' &&
      builtins.has(key) &&
      !containers.has(key) &&
      found?.is === 'named' &&
      found.entity.declaration.kind !== 'class';
    return standsIn
      ? either([found, { is: 'outside', name: key }])
      : (found ?? unseenMember(context, namespace, key));
  }
  if (filesSharing(context, namespace, `${prefix}${key}.`).length > 0)
    return { ...namespace, prefix: `${prefix}${key}.` };
  const meanings = distinct(
    context,
    declaredIn(context, filesSharing(context, namespace, prefix + key), prefix, key),
  );
  return meanings.length > 0 ? either(meanings) : undefined;
}
