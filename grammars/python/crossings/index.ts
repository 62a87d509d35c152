/** Tells which calls declare routes, send requests or use tables. Nearly all are turned away by their names. */
import { methodNamed, mountParameter, noteOf } from '../../common/crossings';
import type { Reader } from '../reader';
import type { Call } from './call';
import { TABLE_CALLS } from './models';
import { noteQuery } from './queries';
import { noteSending, REQUEST_CALLS } from './requests';
import { noteDecoratedRoute, ROUTE_CALLS } from './routes';
import { URLCONF_CALLS } from './urlconfs';

const noters = new Map(
  Object.entries({ ...ROUTE_CALLS, ...URLCONF_CALLS, ...REQUEST_CALLS, ...TABLE_CALLS }),
);

export function noteCall(reader: Reader, call: Call): void {
  const { facts } = reader;
  const method = call.receiver && methodNamed(call.name);
  const note = noters.get(call.name);
  if (method && call.decorates) noteDecoratedRoute(reader, call, [method]);
  else if (method) noteSending(reader, call, method);
  else if (note) note(reader, call);
  else if (facts.crossings.makesRouters && !call.receiver)
    call.values.forEach(
      (value, at) => noteOf(facts, value) === 'router' && mountParameter(facts, call.callee, at, value),
    );
  noteQuery(reader, call);
}
