/** What a name means in a script that loads others, or is loaded by them. See `model/loading.ts`. */
import { inheritedKey, loaderKey } from '../model/loading';
import type { Context } from './context';
import { entriesOf, filesWith, memoryOf } from './entries';
import { moduleAt } from './modules';
import { submoduleKey } from './surface';
import type { Unit } from './unit';
import { either, optionsOf, perhaps, type Value } from './values';

/** By absolute path, whether the file is loaded for sure. */
type Loaded = ReadonlyMap<string, boolean>;

const loads = memoryOf<Loaded>();
const programs = memoryOf<Loaded[]>();

/** The file and all that it loads, directly or not. */
function loadedBy(context: Context, start: Unit): Loaded {
  const known = loads(context).get(start.absolutePath);
  if (known) return known;
  const loaded = new Map([[start.absolutePath, true]]);
  const units = [start];
  for (const unit of units) {
    for (const base of context.entity(unit, 0).declaration.bases ?? []) {
      context.startUse();
      const value = context.evaluate(unit, base);
      for (const option of optionsOf(value)) {
        if (option.is !== 'module' || !option.unit || loaded.has(option.absolutePath)) continue;
        loaded.set(option.absolutePath, value === option && loaded.get(unit.absolutePath) === true);
        units.push(option.unit);
      }
    }
  }
  loads(context).set(start.absolutePath, loaded);
  return loaded;
}

/** For each outermost file that loads the unit, all that is loaded with it. */
function programsWith(context: Context, start: Unit): Loaded[] {
  let found = programs(context).get(start.absolutePath);
  if (found) return found;
  const units = new Set([start]);
  const inner = new Set<Unit>();
  for (const unit of units) {
    for (const file of filesWith(context, loaderKey(unit.absolutePath))) {
      const loader = context.unitAt(file);
      if (!loader || loader === unit || !loadedBy(context, loader).has(unit.absolutePath)) continue;
      units.add(loader);
      if (!loadedBy(context, unit).has(file)) inner.add(unit);
    }
  }
  found = [...units].flatMap((unit) => (inner.has(unit) ? [] : loadedBy(context, unit)));
  programs(context).set(start.absolutePath, found);
  return found;
}

/** Whether functions may reach the file in ways that cannot be followed. */
function isExposed(context: Context, unit: Unit, name: string): boolean {
  return (
    unit.entity(0).declaration.bases !== undefined ||
    filesWith(context, loaderKey(unit.absolutePath)).length > 0 ||
    filesWith(context, inheritedKey(name)).length > 0
  );
}

/** A command that no function answers may be a script on the search path. */
function programNamed(context: Context, unit: Unit, name: string): Value {
  context.reads.add(submoduleKey(name.split('.')[0] ?? name));
  const target = context.semantics.builtins.has(name)
    ? undefined
    : context.world.submodule(unit, unit.absolutePath, name);
  return target ? moduleAt(context, unit, target) : { is: 'outside', name };
}

export function loadedName(context: Context, unit: Unit, name: string): Value {
  const definers = filesWith(context, name);
  const all = definers.length > 0 ? programsWith(context, unit) : [];
  const files = definers.filter((file) => all.some((loaded) => loaded.has(file)));
  if (files.length === 0) {
    const isOpen =
      definers.length > 0 && !context.semantics.builtins.has(name) && isExposed(context, unit, name);
    return isOpen ? { is: 'unknown', why: 'export' } : programNamed(context, unit, name);
  }
  const found = either(entriesOf(context, name, files).map((it) => context.evaluate(it.unit, it.term)));
  const isSure = (loaded: Loaded): boolean => files.some((file) => loaded.get(file));
  return isSure(loadedBy(context, unit)) || all.every(isSure) ? found : perhaps(found);
}
