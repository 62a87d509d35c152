/** The order in which a type and its bases are searched for a member. */
import type { TermId } from '../model/facts';
import { valueOf } from './contents';
import type { Context } from './context';
import { lineageByDepth } from './embedding';
import { openLineage } from './open-types/ancestry';
import { pathOf } from './open-types/parts';
import type { Entity } from './unit';
import { compose, UNKNOWN, type Single, type Value } from './values';

const MAX_LINEAGE = 200;

const identityOf = (step: Single): unknown => (step.is === 'instance' ? step.entity : step);

/** C3 linearisation. Where the bases allow no such order, the leftmost wins. */
function linearise(lists: Single[][]): Single[] {
  const order: Single[] = [];
  for (let rest = lists.filter((list) => list.length > 0); rest.length > 0 && order.length < MAX_LINEAGE;) {
    const heads = rest.flatMap((list) => list.slice(0, 1));
    const isFree = (head: Single): boolean =>
      rest.every((list) => list.findIndex((step) => identityOf(step) === identityOf(head)) <= 0);
    const next = heads.find(isFree) ?? heads[0] ?? UNKNOWN;
    order.push(next);
    rest = rest
      .map((list) => list.filter((step) => identityOf(step) !== identityOf(next)))
      .filter((list) => list.length > 0);
  }
  return order;
}

function stepsOf(context: Context, base: Value): Single[][] {
  switch (base.is) {
    case 'instance':
      return [
        lineageOf(context, base.entity).map((step) =>
          step.is === 'instance' ? { ...step, bindings: compose(step.bindings, base.bindings) } : step,
        ),
      ];
    case 'module':
      return [[base]];
    case 'named':
      return base.entity.declaration.kind === 'namespace' && context.semantics.sharing
        ? stepsOf(context, { is: 'instance', entity: base.entity })
        : [[{ is: 'unknown' }]];
    case 'all':
      return base.parts.flatMap((part) => stepsOf(context, part));
    case 'either':
      // Whichever base it is, nothing found in one is certain.
      return [[{ is: 'unknown' }], ...base.options.flatMap((option) => stepsOf(context, option))];
    case 'builtin':
      return context.semantics.inertBases.has(base.name) && !context.semantics.containers.has(base.name)
        ? []
        : [[base]];
    default:
      return base.is === 'nothing' ? [] : [[{ is: 'unknown' }]];
  }
}

/** One lineage for each of the types. */
export function lineagesOf(
  context: Context,
  { unit }: Entity,
  types: readonly TermId[] | undefined,
): Single[][] {
  const values = types?.map((type) => valueOf(context, unit, type)) ?? [];
  // A base with some members left out comes last, since another base may be what provides them.
  const rank = (value: Value): number => Number(value.is === 'all' && !!value.some);
  return values.sort((a, b) => rank(a) - rank(b)).flatMap((value) => stepsOf(context, value));
}

/** The type itself, then its bases: instances for those in the workspace, anything else for the rest. */
export function lineageOf(context: Context, entity: Entity): readonly Single[] {
  const known = context.lineages.get(entity);
  if (known) return known;
  const own: Single = { is: 'instance', entity };
  let lineage: Single[] = [own, UNKNOWN];
  context.lineages.set(entity, lineage);
  context.nested(() => {
    const path = context.semantics.openTypes && pathOf(entity);
    if (path !== undefined) {
      lineage = openLineage(context, entity, path);
      return own;
    }
    if (context.semantics.inheritsByDepth) {
      lineage = lineageByDepth(context, entity, MAX_LINEAGE);
      return own;
    }
    const bases = lineagesOf(context, entity, entity.declaration.bases);
    const direct = bases.flatMap((list) => list.slice(0, 1));
    lineage = [
      own,
      ...(bases.length > 1 ? linearise([...bases, direct]) : (bases[0] ?? []).slice(0, MAX_LINEAGE)),
    ];
    return own;
  });
  context.lineages.set(entity, lineage);
  return lineage;
}
