/** What comes out of a value that is iterated, indexed or entered. */
import { openClosed, sliced } from './closed-parts';
import { containerOf, partOf, yielded } from './containers';
import type { Context } from './context';
import { awaited } from './instances';
import { lineageOf } from './lineage';
import { protocolMethods } from './members';
import { callResult, PLAIN_CALL } from './signatures';
import { each, FOREIGN, substitute, UNKNOWN, type Instance, type Value } from './values';

/** As an index, a range. */
const SLICE = -1;

function throughProtocol(
  context: Context,
  value: Instance,
  how: 'element' | 'index' | 'entered',
  at?: number,
): Value {
  const { protocol } = context.semantics;
  const names = { element: protocol.iterate, index: protocol.index, entered: protocol.enter }[how];
  const method = protocolMethods(context, value, names);
  if (method) {
    const result = awaited(context, callResult(context, method, PLAIN_CALL));
    return how === 'element'
      ? each(result, (it) => (it.is === 'builtin' ? partOf(context, it, how) : UNKNOWN))
      : result;
  }
  const base = lineageOf(context, value.entity).find((step) => step.is === 'builtin');
  return base && how !== 'entered' ? substitute(partOf(context, base, how, at), value.bindings) : UNKNOWN;
}

export function opened(
  context: Context,
  value: Value,
  how: 'element' | 'index' | 'entered',
  at?: number,
): Value {
  if (context.semantics.closedTypes)
    return at === SLICE ? sliced(context, value) : openClosed(context, value, how);
  return each(value, (option) => {
    if (option.is === 'instance') return throughProtocol(context, option, how, at);
    // A subscripted class, as in `Box[int]()`, is still that class.
    if (option.is === 'named' && how === 'index' && option.entity.declaration.typeParameters) return option;
    if (option.is !== 'builtin') return option.is === 'outside' || option === FOREIGN ? FOREIGN : UNKNOWN;
    return how === 'entered'
      ? yielded(containerOf(context, option)?.entered, option)
      : partOf(context, option, how, at);
  });
}
