/** The types that a module's public names hand to its users, who can then call their public methods. */
import { Trait } from '../model/facts';
import { valueOf } from './contents';
import type { Context } from './context';
import { optionsOf, type Value } from './values';

function typesIn(value: Value): Value[] {
  return optionsOf(value).flatMap((it): Value[] => {
    if (it.is === 'builtin') return it.args.flatMap(typesIn);
    return it.is === 'instance' ? [{ is: 'named', entity: it.entity }] : [];
  });
}

/** What its public aliases stand for, its public functions return, and its public variables and fields hold. */
export function typesExposedBy(context: Context): Value[] {
  const { unit } = context;
  return unit.entities.flatMap((entity) => {
    const { type, returns = type } = entity.declaration;
    if (returns === undefined || !entity.isSymbol || entity.has(Trait.Private)) return [];
    const { parent } = entity;
    const isAdded = parent?.declaration.kind === 'extension';
    if (isAdded ? !context.semantics.passesThroughStar(parent.declaration.name) : parent?.has(Trait.Private))
      return [];
    context.startUse();
    return typesIn(valueOf(context, unit, returns));
  });
}
