/** Follows a file's import statements to the files that they load. */
import { plainName } from '../model/facts';
import type { ModuleTarget } from '../model/language';
import { type LinkedLoad, Lost, Timing, type WrittenLoad } from '../model/loads';
import type { Context } from './context';
import { ABSENT, moduleAt, moduleMember } from './modules';
import { FOLDERS_KEY, submoduleKey } from './surface';
import { optionsOf } from './values';

/** The submodule that `name` means in a package, unless the package gives the name to something else. */
function submoduleIn(context: Context, from: ModuleTarget, name: string): ModuleTarget | undefined {
  if ((from.is !== 'file' && from.is !== 'folder') || from.sure === false) return undefined;
  context.reads.add(submoduleKey(name));
  if (from.is === 'folder') context.reads.add(FOLDERS_KEY);
  const target = context.world.submodule(context.unit, from.path, name);
  if (target?.is !== 'file') return undefined;
  context.startUse();
  const module = moduleAt(context, context.unit, from);
  const meaning = module.is === 'module' ? moduleMember(context, module, name) : undefined;
  return meaning && optionsOf(meaning).every(({ is }) => is === 'named') ? undefined : target;
}

function isTypeAlone(context: Context, from: ModuleTarget, key: string): boolean {
  context.startUse();
  const module = moduleAt(context, context.unit, from);
  if (module.is !== 'module') return false;
  const value = moduleMember(context, module, plainName(key));
  return value === ABSENT && moduleMember(context, module, key).is === 'named';
}

function endOf({ world, semantics }: Context, target: ModuleTarget): LinkedLoad[0] | undefined {
  if (target.is === 'outside') return undefined;
  if (target.is === 'missing') return Lost.Missing;
  if (target.sure === false) return Lost.Guessed;
  if (target.is === 'folder') return semantics.sharing === 'folder' ? target.path : undefined;
  const path = world.importsAt(target.path)?.path;
  return path === undefined ? undefined : world.nodes.intern(path);
}

export function linkLoads(context: Context, written: readonly WrittenLoad[] = []): LinkedLoad[] | undefined {
  const linked = written.flatMap(([at, line, soonest, ...keys]) => {
    const module = context.world.importOf(context.unit, at);
    const names = keys.filter((it) => it === plainName(it));
    const isErased = keys.length > names.length && keys.every((it) => isTypeAlone(context, module, it));
    const timing = isErased ? Timing.Never : soonest;
    const targets =
      names.length > 0 ? names.map((it) => submoduleIn(context, module, it) ?? module) : [module];
    return [...new Set(targets)].flatMap((target): LinkedLoad[] => {
      const end = endOf(context, target);
      return end === undefined ? [] : [[end, line, timing]];
    });
  });
  return linked.length > 0 ? linked : undefined;
}
