/** Constants of open types: found in the parts around their name, then among ancestors, then at the top level. */
import { constantKey, passageKey, pathBelow, substanceKey, TOP_LEVEL } from '../../model/open-types';
import type { Context } from '../context';
import type { Entity } from '../unit';
import { either, UNKNOWN, type Value } from '../values';
import { ancestryOf } from './ancestry';
import { declarationsOf, filesWith } from '../entries';
import { homeAt, pathOf } from './parts';

/** Two files of one name that fill one type are probably those of two programs, each with a type of its own. */
function hasTwin(context: Context, { unit: { absolutePath } }: Entity, path: string): boolean {
  const fileName = absolutePath.slice(absolutePath.lastIndexOf('/'));
  return filesWith(context, substanceKey(path)).some((it) => it !== absolutePath && it.endsWith(fileName));
}

function constantAt(context: Context, path: string): Value | undefined {
  const key = constantKey(path);
  const home = homeAt(context, path);
  if (home)
    return either([{ is: 'named', entity: home }, ...(hasTwin(context, home, path) ? [UNKNOWN] : [])]);
  if (context.semantics.builtins.has(path)) return { is: 'outside', name: path };
  const values = declarationsOf(context, key).map((entity): Value => ({ is: 'named', entity }));
  if (values.length > 0) return either(values);
  return filesWith(context, passageKey(path)).length > 0 ? { is: 'outside', name: path } : undefined;
}

function inheritedConstant(context: Context, path: string, name: string): Value | undefined {
  for (const step of ancestryOf(context, { path, isStatic: false })) {
    const found = constantAt(context, pathBelow(step.path, name));
    if (found) return found;
  }
  return undefined;
}

/** What no file defines comes from outside the workspace, and is known by its path. */
export function constantBelow(context: Context, path: string, name: string): Value {
  const whole = pathBelow(context.semantics.openTypes?.roots.includes(path) ? TOP_LEVEL : path, name);
  return (
    constantAt(context, whole) ?? inheritedConstant(context, path, name) ?? { is: 'outside', name: whole }
  );
}

export function lexicalConstant(context: Context, innermost: Entity, name: string): Value {
  for (let part: Entity | undefined = innermost; part; part = context.parentOf(part)) {
    const path = pathOf(part);
    const found = path === undefined ? undefined : constantAt(context, pathBelow(path, name));
    if (found) return found;
  }
  return (
    inheritedConstant(context, pathOf(innermost) ?? TOP_LEVEL, name) ??
    constantBelow(context, TOP_LEVEL, name)
  );
}
