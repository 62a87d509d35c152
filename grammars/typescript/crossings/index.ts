/** Tells which calls declare routes, send requests or use tables. Nearly all are turned away by their names. */
import { methodNamed } from '../../common/crossings';
import type { Call } from '../../common/read-call';
import type { Reader } from '../reader';
import { NEST } from './decorated';
import { noteModelUse } from './models';
import { noteOtherRequest, noteVerbRequest } from './requests';
import { noteHandedRouters, noteMaker, noteRoute, ROUTER_CALLS } from './routes';
import { textOf } from './texts';

const routerCalls = new Map(Object.entries(ROUTER_CALLS));

export function noteCall(reader: Reader, call: Call): void {
  const { crossings } = reader.facts;
  const { name, receiver, args } = call;
  const method = receiver && (name === 'del' ? 'DELETE' : methodNamed(name));
  const noteRouterCall = receiver && routerCalls.get(name);
  if (method) {
    if (!noteRoute(reader, call, method)) noteVerbRequest(reader, call, method);
  } else if (noteRouterCall) {
    noteRouterCall(reader, call);
  } else if (name === 'setGlobalPrefix') {
    crossings.mount({ router: NEST, prefix: textOf(reader, args[0]), how: 'own' });
  } else {
    if (args.length <= 1) noteMaker(reader, call);
    if (crossings.makesRouters) noteHandedRouters(reader, call);
    noteOtherRequest(reader, call);
  }
  noteModelUse(reader, call);
}
