/** The lineage of a type in a language where the shallowest member wins, whichever base it comes through. */
import { valueOf } from './contents';
import type { Context } from './context';
import type { Entity } from './unit';
import { compose, optionsOf, UNKNOWN, type Instance, type Single } from './values';

/** Stands before the variants of one base, so that nothing found in them is certain. */
const VARIANTS: Single = { is: 'unknown' };

function basesOf(context: Context, { entity, bindings }: Instance): Single[] {
  const { inertBases, containers } = context.semantics;
  // What is embedded is also a field. A class with no fields is defined as its base, less that base's own methods.
  const inherited = entity.declaration.kind === 'class' && !entity.declaration.members;
  return (entity.declaration.bases ?? []).flatMap((term) => {
    const options = optionsOf(valueOf(context, entity.unit, term));
    const steps = options.flatMap((base): Single[] => {
      if (base.is === 'builtin') return inertBases.has(base.name) && !containers.has(base.name) ? [] : [base];
      if (base.is === 'instance') return [{ ...base, inherited, bindings: compose(base.bindings, bindings) }];
      return base.is === 'nothing' ? [] : [UNKNOWN];
    });
    return options.length > 1 ? [VARIANTS, ...steps] : steps;
  });
}

/**
 * Two members at one depth cannot both be meant, so in valid code a base that cannot be seen hides nothing at its
 * own depth, and comes last there.
 */
export function lineageByDepth(context: Context, entity: Entity, limit: number): Single[] {
  const lineage: Single[] = [];
  const seen = new Set([entity]);
  const comesLast = (step: Single): number => Number(step.is !== 'instance' && step !== VARIANTS);
  for (let level: Single[] = [{ is: 'instance', entity }]; level.length > 0 && lineage.length < limit;) {
    lineage.push(...level);
    level = level
      .flatMap((step) => (step.is === 'instance' ? basesOf(context, step) : []))
      .filter((step) => step.is !== 'instance' || seen.size < seen.add(step.entity).size)
      .sort((a, b) => comesLast(a) - comesLast(b));
  }
  return lineage;
}
