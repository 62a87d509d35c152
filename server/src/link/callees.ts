/** The functions that a call may run, as far as flow needs them: to hand them arguments, and to take their results. */
import type { TermId } from '../model/facts';
import { held, unaliased } from './contents';
import type { Context } from './context';
import { protocolMethod } from './members';
import { wholeOf } from './modules';
import { constructorsOf } from './signatures';
import type { Entity, Unit } from './unit';
import { optionsOf, type Named, type Single } from './values';

/** How many returns and variables a made function is followed through. */
const MAX_HOPS = 5;

function functionsIn(context: Context, callee: Single): Named[] {
  if (callee.is === 'module')
    return optionsOf(wholeOf(context, callee) ?? callee).filter((it) => it.is === 'named');
  if (callee.is === 'instance') {
    if (callee.inherited) return constructorsOf(context, callee);
    const method = protocolMethod(context, callee, context.semantics.protocol.call);
    return method ? [method] : [];
  }
  if (callee.is !== 'named') return [];
  const { entity } = callee;
  if (entity.declaration.kind === 'class') return constructorsOf(context, { is: 'instance', entity });
  return entity.isFunction ? [callee] : [];
}

/** The functions that the code of `id` names or returns, whatever types are written. Parameters are not followed. */
function madeIn(context: Context, unit: Unit, id: TermId, hops: number): Entity[] {
  const term = unit.term(id);
  if (term.op === 'cast') return madeIn(context, unit, term.of, hops);
  if (term.op === 'call')
    return hops > 0
      ? madeIn(context, unit, term.of, hops - 1).flatMap((it) => madeBy(context, it, hops - 1))
      : [];
  return optionsOf(context.evaluate(unit, id)).flatMap((option) => {
    if (option.is !== 'named') return [];
    const { entity } = option;
    if (!entity.isHolder) return entity.isFunction ? [entity] : [];
    const { kind, values = [] } = entity.declaration;
    const isPlain = kind === 'variable' && values.length === 1 && hops > 0;
    return isPlain ? values.flatMap((value) => madeIn(context, entity.unit, value, hops - 1)) : [];
  });
}

/** The functions that `maker` returns of its own: a factory's product, a decorator's wrapper. */
export function madeBy(context: Context, { unit, declaration }: Entity, hops = MAX_HOPS): Entity[] {
  return [...new Set(declaration.results?.flatMap((result) => madeIn(context, unit, result, hops)))];
}

export function calleesOf(context: Context, callee: TermId): Named[] {
  const { unit } = context;
  const found = optionsOf(unaliased(context, context.evaluate(unit, callee))).flatMap((option) =>
    option.is === 'named' && option.entity.isHolder && !option.entity.isFunction
      ? optionsOf(held(context, option)).flatMap((content) => functionsIn(context, content))
      : functionsIn(context, option),
  );
  if (found.length > 0 || unit.term(callee).op !== 'call') return found;
  return madeIn(context, unit, callee, MAX_HOPS).map((entity) => ({ is: 'named', entity }));
}
