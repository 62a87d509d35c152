/** What an open type derives from, and which methods its parts and its mixins override. */
import { staticKey } from '../../model/facts';
import { Entry, entryKey, pathAround, type Table } from '../../model/open-types';
import type { Context } from '../context';
import type { Hierarchy } from '../hierarchy';
import type { Entity } from '../unit';
import { ancestryOf, inheritedSteps, isOutside, isSameTable, type Step } from './ancestry';
import { declarationsOf, filesWith } from '../entries';
import { homeOf, pathOf } from './parts';

function methodNames(context: Context, part: Entity, isStatic: boolean): string[] {
  const keys = context.memberKeys(part).filter((key) => key.startsWith(staticKey('')) === isStatic);
  return isStatic ? keys.map((key) => key.slice(1)) : keys;
}

/** Pairs of a method and one that runs in its place. A mixin's are found once, for the type's home. */
function overridesIn(context: Context, part: Entity, table: Table): [Entity, Entity][] {
  const steps = ancestryOf(context, table);
  const definedIn = (step: Step, name: string): Entity[] => declarationsOf(context, entryKey(step, name));
  const from = steps.findIndex((it) => isSameTable(it, table));
  const isApart = ({ unit }: Entity): boolean =>
    context.semantics.sees?.(unit.absolutePath, part.unit.absolutePath) === false;
  const pairs: [Entity, Entity][] = [];
  const add = (members: readonly Entity[], bases: readonly Entity[]): void => {
    for (const member of members) for (const base of bases) pairs.push([base, member]);
  };
  for (const name of methodNames(context, part, table.isStatic)) {
    const [own = [], ...later] = steps.slice(from).map((step) => definedIn(step, name));
    // A test may replace a method for callers that cannot see the test.
    add(
      own.filter(({ parent }) => parent === part),
      [...own.filter(isApart), ...later.flat()],
    );
  }
  if (steps.length === 1 || homeOf(context, part) !== part) return pairs;
  const inherited = inheritedSteps(context, table);
  for (const [at, step] of steps.entries()) {
    if (at === from || !step.home || inherited.includes(step)) continue;
    for (const name of methodNames(context, step.home, false)) {
      const [first = [], ...later] = steps.map((it) => definedIn(it, name)).filter((it) => it.length > 0);
      if (definedIn(step, name)[0] === first[0]) add(first, later.flat());
    }
  }
  return pairs;
}

function isPatch({ semantics, unit }: Context, part: Entity | undefined): boolean {
  const path = part && pathOf(part);
  const imports = (): string[] => unit.facts.imports.map(([specifier]) => specifier);
  return path !== undefined && semantics.openTypes?.isPatch(unit.path, path, imports()) === true;
}

/** Whether the part is in use although nothing may name it: it only adds to a type, or the program finds it. */
function isKept(context: Context, part: Entity, path: string): boolean {
  if (homeOf(context, part) !== part || isPatch(context, part)) return true;
  const around = { path: pathAround(path), isStatic: false };
  if (filesWith(context, entryKey(around, Entry.Searched)).length > 0) return true;
  return ancestryOf(context, { path, isStatic: false }).some((step) =>
    step.path === path
      ? isOutside(context, step)
      : filesWith(context, entryKey(step, Entry.Tracked)).length > 0,
  );
}

/** Undefined for what is no part of an open type, nor a method of a patch. */
export function describePart(context: Context, part: Entity): (Hierarchy & { isKept: boolean }) | undefined {
  const path = pathOf(part);
  // Code outside the workspace calls the methods that a patch replaces.
  if (part.isFunction && isPatch(context, part.parent))
    return { isKept: true, ancestors: [], overrides: [], outsideBase: false };
  if (path === undefined) return undefined;
  const home = homeOf(context, part);
  const tables = [false, true].map((isStatic) => ({ path, isStatic }));
  const [steps = [], staticSteps = []] = tables.map((it) => ancestryOf(context, it));
  const ancestors = [...steps, ...staticSteps].flatMap((it) => (it.home && it.home !== home ? it.home : []));
  return {
    isKept: isKept(context, part, path),
    ancestors: home === part ? [...new Set(ancestors)].map((it) => context.nodeOf(it)) : [],
    overrides: tables
      .flatMap((table) => overridesIn(context, part, table))
      .flatMap((pair) => [...pair, home].map((it) => context.nodeOf(it))),
    outsideBase: steps.some((it) => isOutside(context, it) && !context.semantics.inertBases.has(it.path)),
  };
}
