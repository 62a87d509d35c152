/** What the routes of Rails have in common: the blocks around them, and their controllers. */
import { instance, member, type Draft } from '../../../server/src/extract/draft';
import type { Span } from '../../../server/src/extract/syntax';
import { UseKind } from '../../../server/src/model/facts';
import { readBlock } from '../blocks';
import { invoke } from '../calls';
import { topConstant } from '../constants';
import { takeNames } from '../macros';
import { pairsIn } from '../nodes';
import type { Call, Reader, Routing, Special } from '../reader';
import { controllerPath } from './inflections';

/** Concerns that apply each other could make any number of routes. */
const MAX_CONCERNS = 500;

export const OUTERMOST: Routing = {
  isDrawn: false,
  path: '',
  module: '',
  name: '',
  shallow: { path: '', name: '' },
};

export const joinPath = (...parts: (string | undefined)[]): string =>
  `/${parts.filter(Boolean).join('/')}`.replaceAll(/\/+(?=\/|\(\/)|(?<=.)\/$/g, '');

export const joinName = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('_');

/** Makes a reader of calls that may declare routes: inside `routes.draw`, or in a file that `draw` loads. */
export const routed =
  (read: (reader: Reader, call: Call, routing: Routing) => Draft | undefined): Special =>
  (reader, call) => {
    const { routing = OUTERMOST, method, group } = reader.place;
    return call.receiverNode || (!routing.isDrawn && (method ?? group))
      ? undefined
      : read(reader, call, routing);
  };

/** Reads the call, whose symbols name paths and actions rather than methods, with `routing` in its block. */
export function invokeWith(reader: Reader, call: Call, routing: Routing): Draft {
  takeNames(reader, [...call.args, ...pairsIn(call.args).map((it) => it.child('value'))]);
  return invoke(reader, call, { routing });
}

/** The class of the controller, which is in use from here on. */
export function useController({ facts }: Reader, { module }: Routing, name: string, at: Span): Draft {
  const path = name.startsWith('/') ? name : joinPath(module, name);
  return facts.use(UseKind.Mention, topConstant(controllerPath(`${path.slice(1)}Controller`)), at, name);
}

export const actionOf = (controller: Draft, name: string): Draft => member(instance(controller), name);

/** Declares the routes of a `concern` again, under `routing`. */
export function applyConcern(reader: Reader, name: string, routing: Routing): void {
  const { routeConcerns } = reader;
  const block = routeConcerns.get(name);
  if (!block) return;
  // It must not apply itself.
  routeConcerns.delete(name);
  if (reader.concernsApplied++ < MAX_CONCERNS) readBlock(reader, block, { routing });
  routeConcerns.set(name, block);
}
