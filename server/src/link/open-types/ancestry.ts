/** The order in which the tables of an open type, of its mixins and of its bases are searched. */
import type { TermId } from '../../model/facts';
import { Entry, entryKey, TOP_LEVEL, type Table } from '../../model/open-types';
import { held, valueOf } from '../contents';
import type { Context } from '../context';
import type { Entity, Unit } from '../unit';
import { optionsOf, UNKNOWN, type Single, type Value } from '../values';
import { entriesOf, memoryOf } from '../entries';
import { homeAt, pathOfType } from './parts';

export interface Step extends Table {
  /** Undefined for a type from outside the workspace, to whose table the workspace may still add. */
  home: Entity | undefined;
}

/** A base or a mixin that is computed. */
const UNSEEN_PATH = '?';
const MAX_STEPS = 200;

const ancestries = memoryOf<readonly Step[]>();

export const isSameTable = (a: Table, b: Table): boolean => a.path === b.path && a.isStatic === b.isStatic;

export const isFamiliar = ({ semantics }: Context, path: string): boolean =>
  semantics.builtins.has(path) || semantics.openTypes?.familiar.has(path) === true;

/** Whether the step may have methods that cannot be seen. */
export function isOutside(context: Context, { home, path }: Step): boolean {
  return path !== TOP_LEVEL && (!home || isFamiliar(context, path));
}

/** Looks a constant up anew: the lookup that is under way may be the very one that asked for this ancestry. */
function typeNamedBy(context: Context, unit: Unit, id: TermId): Value {
  const term = unit.term(id);
  if (term.op !== 'member') return valueOf(context, unit, id);
  return context.nested(() =>
    held(context, context.memberOf(typeNamedBy(context, unit, term.of), term.name)),
  );
}

/** Evaluates them one by one, since an earlier mixin may bring the constant that names a later one. */
function* pathsIn(context: Context, table: Table, entry: string): Generator<string> {
  for (const { unit, term } of entriesOf(context, entryKey(table, entry))) {
    const [type, rival] = optionsOf(typeNamedBy(context, unit, term)).filter(({ is }) => is !== 'unknown');
    yield (type && !rival ? pathOfType(type) : undefined) ?? UNSEEN_PATH;
  }
}

export function inheritedSteps(context: Context, { path, isStatic }: Table): readonly Step[] {
  const [base, rival] = new Set(pathsIn(context, { path, isStatic: false }, Entry.Base));
  if (base === undefined) return [];
  const steps = ancestryOf(context, { path: base, isStatic });
  if (rival === undefined) return steps;
  // Two programs have a class of this name, or it derives from one base or another.
  const other = ancestryOf(context, { path: rival, isStatic });
  return [{ path: UNSEEN_PATH, isStatic, home: undefined }, ...steps, ...other];
}

/** What the mixins of the type's instances, which its base does not have, add to the type itself. */
function* passedOnTo(context: Context, path: string): Generator<string> {
  const table = { path, isStatic: false };
  const inherited = inheritedSteps(context, table);
  for (const step of ancestryOf(context, table).toReversed())
    if (step.path !== path && !inherited.includes(step)) yield* pathsIn(context, step, Entry.PassedOn);
}

export function ancestryOf(context: Context, table: Table): readonly Step[] {
  const { path, isStatic } = table;
  const known = ancestries(context).get(entryKey(table, ''));
  if (known) return known;
  const own: Step = { path, isStatic, home: homeAt(context, path) };
  // The list grows in place: the names of the mixins are looked up in what it holds so far.
  const steps = [own];
  ancestries(context).set(entryKey(table, ''), steps);
  const mixIn = (mixins: Iterable<string>, position: () => number): void => {
    for (const mixin of mixins) {
      const added = ancestryOf(context, { path: mixin, isStatic: false }).filter(
        (it) => it.path === UNSEEN_PATH || !steps.some((step) => isSameTable(step, it)),
      );
      if (steps.length < MAX_STEPS) steps.splice(position(), 0, ...added);
    }
  };
  const afterOwn = (): number => steps.indexOf(own) + 1;
  context.nested(() => {
    steps.push(
      ...inheritedSteps(context, table)
        .filter((it) => !isSameTable(it, own))
        .slice(0, MAX_STEPS),
    );
    if (isStatic) mixIn(passedOnTo(context, path), afterOwn);
    mixIn(pathsIn(context, table, Entry.After), afterOwn);
    mixIn(pathsIn(context, table, Entry.Before), () => 0);
    return UNKNOWN;
  });
  return steps;
}

/** The type, then the others that its instances are of, as `lineageOf` gives them. */
export function openLineage(context: Context, entity: Entity, path: string): Single[] {
  const others = ancestryOf(context, { path, isStatic: false }).flatMap((step): Single[] => {
    const { home } = step;
    const inside: Single[] = home && step.path !== path ? [{ is: 'instance', entity: home }] : [];
    if (!isOutside(context, step)) return inside;
    return [...inside, step.path === UNSEEN_PATH ? UNKNOWN : { is: 'builtin', name: step.path, args: [] }];
  });
  return [{ is: 'instance', entity }, ...others];
}
