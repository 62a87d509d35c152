/** Names that files share without importing each other: the members of a package, or of an open namespace. */
import { Trait } from '../model/facts';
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

function includedBy(context: Context, absolutePath: string): ReadonlySet<string> {
  const known = context.inclusions.get(absolutePath);
  if (known) return known;
  const files = new Set([absolutePath]);
  for (const file of files) {
    const imports = context.world.importsAt(file);
    if (imports) context.reads.add(Unit.keyOf(imports.path));
    for (const target of imports?.targets ?? []) if (target.is === 'file') files.add(target.path);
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
  return context.world
    .filesSharing(importer, name)
    .filter(
      (file) =>
        (semantics.sharing !== 'folder' || folderOf(file) === absolutePath) &&
        (semantics.sees?.(context.unit.absolutePath, file) ?? true),
    );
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

/** Undefined when no file in sight shares it. */
export function sharedMember(context: Context, namespace: Module, key: string): Value | undefined {
  const { prefix = '', importer } = namespace;
  if (filesSharing(context, namespace, `${prefix}${key}.`).length > 0) {
    const inner = { ...namespace, prefix: `${prefix}${key}.` };
    if (context.semantics.sharing !== 'includes') return inner;
    const included = translationUnitOf(context, importer);
    if (!filesSharing(context, namespace, prefix + key).some((file) => included.has(file))) return inner;
  }
  const files = filesSharing(context, namespace, prefix + key);
  if (files.length === 0) return undefined;
  const included =
    context.semantics.sharing === 'includes' ? translationUnitOf(context, importer) : undefined;
  const seen = included ? files.filter((file) => included.has(file)) : files;
  const meanings = distinct(context, declaredIn(context, seen, prefix, key));
  if (meanings.length > 0) return either(meanings);
  if (!included || files.length > MAX_UNSEEN_FILES || context.semantics.builtins.has(key)) return undefined;
  // Its header may be found by a path that only the build knows, or be included by whatever includes this file.
  const unseen = distinct(context, declaredIn(context, files, prefix, key)).filter(
    (it) => it.is !== 'named' || !it.entity.has(Trait.Private),
  );
  return unseen.length > 0 ? perhaps(either(unseen)) : undefined;
}
