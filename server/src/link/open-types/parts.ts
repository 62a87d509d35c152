/** Tells which part of an open type stands for it. See `model/open-types.ts`. */
import { constantKey, substanceKey } from '../../model/open-types';
import type { Context } from '../context';
import { declarationsOf, filesWith, memoryOf } from '../entries';
import type { Entity } from '../unit';
import type { Single } from '../values';

const homes = memoryOf<Entity | undefined>();

/** The path of the type that the declaration is a part of. */
export function pathOf({ declaration: { kind, signature } }: Entity): string | undefined {
  return kind === 'class' || kind === 'namespace' ? signature : undefined;
}

/** The path of the type that the value is, whether or not the workspace has that type. */
export function pathOfType(value: Single): string | undefined {
  if (value.is === 'outside') return value.on || !value.name ? undefined : value.name;
  return value.is === 'named' ? pathOf(value.entity) : undefined;
}

function findHome(context: Context, path: string): Entity | undefined {
  const { builtins, openTypes } = context.semantics;
  if (builtins.has(path)) return undefined;
  for (const key of [substanceKey(path), constantKey(path)]) {
    const files = filesWith(context, key);
    const file = files.length > 1 ? openTypes?.homeAmong(files, path) : files[0];
    if (file) return declarationsOf(context, key, [file]).find((it) => pathOf(it) !== undefined);
  }
  return undefined;
}

/** The part that stands for the type in the graph. Undefined for a type that comes from outside the workspace. */
export function homeAt(context: Context, path: string): Entity | undefined {
  const known = homes(context);
  if (!known.has(path)) known.set(path, findHome(context, path));
  return known.get(path);
}

/** The part that stands for the type of `part`, which is itself when there is no other. */
export function homeOf(context: Context, part: Entity): Entity {
  const path = pathOf(part);
  return (path === undefined ? undefined : homeAt(context, path)) ?? part;
}
