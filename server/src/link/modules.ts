/** Looks a name up in a module: its own exports, its star imports, its submodules. */
import { plainName, WHOLE_MODULE } from '../model/facts';
import type { ModuleTarget } from '../model/language';
import { valueOf } from './contents';
import type { Context } from './context';
import { packageMember } from './packages';
import { sharedMember } from './shared';
import { FOLDERS_KEY, submoduleKey } from './surface';
import type { Unit } from './unit';
import { either, optionsOf, perhaps, type Module, type Single, type Value } from './values';

const UNFOLLOWED: Value = { is: 'unknown', why: 'module' };
export const UNFOLLOWED_NAME: Value = { is: 'unknown', why: 'export' };
export const ABSENT: Value = { is: 'unknown', why: 'absent' };

export function moduleAt(context: Context, importer: Unit, target: ModuleTarget): Value {
  if (target.is === 'outside') return { is: 'outside', name: '' };
  if (target.is === 'missing') return UNFOLLOWED;
  if (target.is === 'folder') {
    const folder: Module = { is: 'module', unit: undefined, absolutePath: target.path, importer };
    return target.sure === false ? either([folder, UNFOLLOWED]) : folder;
  }
  const unit = context.unitAt(target.path);
  if (!unit) return UNFOLLOWED;
  const module: Module = { is: 'module', unit, absolutePath: target.path, importer };
  return target.sure ? module : either([module, UNFOLLOWED]);
}

/** What a module is when it is used as a value: what it has declared itself to be, if anything. */
export function wholeOf(context: Context, { unit }: Module): Value | undefined {
  const whole = unit && context.member(context.entity(unit, 0), WHOLE_MODULE);
  return unit && whole !== undefined ? context.evaluate(unit, whole) : undefined;
}

/** Searches a file's star imports. Undefined when none can have the name. */
export function throughStars(
  context: Context,
  unit: Unit,
  key: string,
  seen = new Set<Unit>(),
): Value | undefined {
  const { bases } = context.entity(unit, 0).declaration;
  if (!bases || seen.has(unit)) return undefined;
  seen.add(unit);
  const name = plainName(key);
  let doubt: Value | undefined;
  for (const base of bases) {
    const source = valueOf(context, unit, base);
    for (const option of optionsOf(source)) {
      if (option.is === 'named' || (option.is === 'module' && !option.unit && context.semantics.sharing)) {
        const found = context.nested(() => definedMember(context, option, key) ?? ABSENT);
        if (found !== ABSENT && found.is !== 'unknown') return found;
        continue;
      }
      if (option.is !== 'module' || !option.unit) {
        doubt ??= option.is === 'outside' ? { is: 'outside', name } : UNFOLLOWED_NAME;
        continue;
      }
      const passes =
        option.unit.facts.publicNames?.includes(name) ?? context.semantics.passesThroughStar(name);
      const found = passes ? exportOf(context, option.unit, key, seen) : undefined;
      if (found?.is === 'outside' || found?.is === 'unknown') doubt ??= found;
      else if (found) return source.is === 'either' ? perhaps(found) : found;
    }
  }
  return doubt;
}

function exportOf(context: Context, unit: Unit, key: string, seen?: Set<Unit>): Value | undefined {
  const term = context.member(context.entity(unit, 0), key);
  // A package that imports its own submodule names it by this very lookup.
  if (term !== undefined && !context.isEvaluating(unit, term)) return context.evaluate(unit, term);
  return throughStars(context, unit, key, seen);
}

function submoduleOf(
  context: Context,
  { unit, absolutePath, importer }: Module,
  name: string,
): Value | undefined {
  context.reads.add(submoduleKey(name));
  if (!unit) context.reads.add(FOLDERS_KEY);
  const target = context.world.submodule(importer, absolutePath, name);
  return target && moduleAt(context, importer, target);
}

export function moduleMember(context: Context, module: Module, key: string): Value {
  const { unit } = module;
  if (!unit && context.semantics.packages) return packageMember(context, module, key);
  if (!unit && context.semantics.sharing) {
    const shared = sharedMember(context, module, key) ?? submoduleOf(context, module, key);
    return shared ?? UNFOLLOWED_NAME;
  }
  const own = unit && exportOf(context, unit, key);
  if (own && own.is !== 'unknown' && own.is !== 'outside') return own;
  const found = submoduleOf(context, module, key) ?? own;
  if (found) return found;
  if (!unit) return { is: 'outside', name: key };
  const whole = wholeOf(context, module);
  if (whole) return context.nested(() => context.memberOf(whole, key));
  return unit.facts.errorLines.length > 0 ? UNFOLLOWED_NAME : ABSENT;
}

/** Like `memberOf`, but undefined when nothing in the workspace gives `owner` the member. */
export function definedMember(context: Context, owner: Single, key: string): Value | undefined {
  const found = context.memberOf(owner, key);
  const { packages, tieredScopes } = context.semantics;
  const isModule = (owner.is === 'module' && !packages) || tieredScopes === true;
  return optionsOf(found).some(({ is }) => is !== 'unknown' && (is !== 'outside' || isModule))
    ? found
    : undefined;
}
