/** What one declaration or one open namespace has under a key, however many overloads that is. */
import { plainName, staticKey, typeKey } from '../../model/facts';
import type { Context } from '../context';
import { declaredIn } from '../shared';
import { sharedKey } from '../surface';
import type { Entity, Unit } from '../unit';
import { optionsOf, type Module, type Single } from '../values';
import { isDescribed } from './library';
import type { Typing } from './typing';

function sharing({ reads, world }: Context, unit: Unit, name: string): readonly string[] {
  reads.add(sharedKey(name));
  return world.filesSharing(unit, name);
}

export function meaningsIn({ context }: Typing, container: Entity, key: string): Single[] {
  // A description does not keep fields apart from methods.
  const isField = isDescribed(container) && key === staticKey(plainName(key));
  const id = context.member(container, isField ? plainName(key) : key);
  if (id === undefined) return [];
  const { unit } = container;
  const term = unit.term(id);
  const all = (term.op === 'either' ? term.args : [id]).flatMap((it) =>
    optionsOf(context.evaluate(unit, it)),
  );
  return isField ? all.filter((it) => it.is === 'named' && it.entity.isHolder) : all;
}

/** The files that share `name` and are in sight of `unit`. Of rivals, those of its own build hide the rest. */
function filesInSight({ context }: Typing, unit: Unit, name: string, areRivals: boolean): readonly string[] {
  const files = sharing(context, unit, name);
  const sight = files.length > 0 ? context.world.sightOf(unit) : undefined;
  if (!sight) return files;
  const own = areRivals && files.length > 1 ? files.filter((it) => sight.holds(it)) : [];
  return own.length > 0 ? own : files.filter((it) => sight.sees(it));
}

export function namespaceMeanings(typing: Typing, unit: Unit, prefix: string, key: string): Single[] {
  // Most lookups miss, and the files that one file leads to ask the same namespaces for the same names.
  let missing = typing.missing.get(prefix);
  if (!missing) typing.missing.set(prefix, (missing = new Set<string>()));
  if (missing.has(key)) return [];
  if (sharing(typing.context, unit, prefix + key).length === 0) {
    missing.add(key);
    return [];
  }
  const files = filesInSight(typing, unit, prefix + key, key.startsWith(typeKey('')));
  return files.length > 0 ? declaredIn(typing.context, files, prefix, key) : [];
}

export function innerNamespace(
  { context }: Typing,
  unit: Unit,
  namespace: Module,
  key: string,
): Module | undefined {
  const prefix = `${namespace.prefix ?? ''}${plainName(key)}.`;
  const files = sharing(context, unit, prefix);
  const sight = files.length > 0 ? context.world.sightOf(unit) : undefined;
  return files.some((it) => sight?.sees(it) ?? true) ? { ...namespace, prefix } : undefined;
}
