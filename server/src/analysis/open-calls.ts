import type { Doubt } from '../model/answer';
import type { ServerStatus } from '../model/session';
import type { Edge, Snapshot } from '../model/snapshot';
import { doubtIf } from './outcome';
import { fileOf } from './refs';
import { count } from './words';

function openAmong(snapshot: Snapshot, edges: readonly Edge[], isServed: (path: string) => boolean): number {
  const placesByPath = new Map<string, Set<string>>();
  for (const { from, line, column } of edges) {
    placesByPath.set(from.path, (placesByPath.get(from.path) ?? new Set<string>()).add(`${line}:${column}`));
  }
  let open = 0;
  for (const [path, places] of placesByPath) {
    if (!isServed(path)) continue;
    open += snapshot.openSitesIn(path).filter(({ line, column }) => places.has(`${line}:${column}`)).length;
  }
  return open;
}

/** Offers `--precise` only where it can help: the calls are unasked, and a server for them is at hand. */
export function openCallDoubts(
  snapshot: Snapshot,
  restsOn: readonly Edge[] | 'all',
  servers: readonly ServerStatus[],
): Doubt[] {
  const usable = servers.filter(({ state }) => state !== 'missing' && state !== 'failed');
  const isServed = (path: string) =>
    usable.some(({ language }) => language === fileOf(snapshot, path).languageId);
  const open =
    restsOn === 'all'
      ? Number(
          [...snapshot.files.keys()].some((path) => isServed(path) && snapshot.openSitesIn(path).length > 0),
        )
      : openAmong(snapshot, restsOn, isServed);
  const calls = restsOn === 'all' ? 'some uncertain calls' : count(open, 'uncertain call');
  const message = `A language server may settle ${calls}; --precise asks it and waits.`;
  return doubtIf(open > 0, 'precise-available', message);
}
