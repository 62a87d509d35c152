/** Picks, among functions of one name, those that a call's arguments fit. */
import type { Context } from './context';
import { arityOf, constructorsOf } from './signatures';
import { each, either, optionsOf, type Named, type Value } from './values';

/** The type of the argument at a position, worked out only when it is needed. */
export type ArgumentAt = (position: number) => Value;

/** Never none: when nothing seems to fit, any of them may. */
function fitting(
  context: Context,
  overloads: readonly Named[],
  count: number,
  _argumentAt: ArgumentAt,
): readonly Named[] {
  const fit = overloads.filter(({ entity }) => {
    const { fewest, most } = arityOf(context, entity);
    return count >= fewest && (most < 0 || count <= most);
  });
  return fit.length > 0 ? fit : overloads;
}

export function chooseOverloads(
  context: Context,
  callee: Value,
  count: number,
  argumentAt: ArgumentAt,
): Value {
  const functions = optionsOf(callee).filter((it): it is Named => it.is === 'named' && it.entity.isFunction);
  const kept = functions.length > 1 ? fitting(context, functions, count, argumentAt) : functions;
  const options = optionsOf(callee).filter(
    (it) => !functions.includes(it as Named) || kept.includes(it as Named),
  );
  return each(either(options), (option) => {
    if (option.is !== 'named' || option.entity.declaration.kind !== 'class') return option;
    const all = constructorsOf(context, { is: 'instance', entity: option.entity });
    return all.length > 1
      ? { ...option, constructors: fitting(context, all, count, argumentAt).map(({ entity }) => entity) }
      : option;
  });
}
