/** What is inside a value of a closed type. */
import { projected } from './closed-types';
import { containerOf, yielded } from './containers';
import type { Context } from './context';
import { builtinFacets, targetOf } from './facets';
import { each, either, FOREIGN, UNKNOWN, type Value } from './values';

/** What iterating, indexing, unwrapping or awaiting a value gives. */
export function openClosed(
  context: Context,
  value: Value,
  how: 'element' | 'index' | 'entered' | 'awaited',
): Value {
  return each(projected(context, value), (type) => {
    const parts = builtinFacets(context, type).flatMap((facet) => {
      const part = containerOf(context, facet)?.[how];
      return part === undefined ? [] : yielded(part, facet);
    });
    if (parts.length > 0) return either(parts);
    const target = targetOf(context, type);
    if (target) return context.nested(() => openClosed(context, target, how));
    return type === FOREIGN || (type.is === 'builtin' && type.args.length === 0) ? FOREIGN : UNKNOWN;
  });
}

/** What a range picks out of a list or a text. */
export function sliced(context: Context, value: Value): Value {
  return each(value, (type) => {
    const target = targetOf(context, type);
    return target ? context.nested(() => sliced(context, target)) : type.is === 'builtin' ? type : UNKNOWN;
  });
}
