import type { Doubt } from '../model/answer';
import { missingServer, type ServerStatus } from '../model/session';
import type { Edge, Snapshot } from '../model/snapshot';
import { fileOf } from './refs';
import { count } from './words';

/** Stops counting once it has `enough`. */
function openAmong(
  snapshot: Snapshot,
  edges: readonly Edge[],
  isServed: (path: string) => boolean,
  enough: number,
): number {
  const placesByPath = new Map<string, Set<string>>();
  for (const { from, line, column } of edges) {
    placesByPath.set(from.path, (placesByPath.get(from.path) ?? new Set<string>()).add(`${line}:${column}`));
  }
  let open = 0;
  for (const [path, places] of placesByPath) {
    if (open >= enough) break;
    if (!isServed(path)) continue;
    open += snapshot.openSitesIn(path, (line, column) => places.has(`${line}:${column}`)).length;
  }
  return open;
}

function openCalls(
  snapshot: Snapshot,
  restsOn: readonly Edge[] | 'all',
  { language, state }: ServerStatus,
): string | undefined {
  const isServed = (path: string) => fileOf(snapshot, path).languageId === language;
  if (restsOn !== 'all') {
    const open = openAmong(snapshot, restsOn, isServed, state === 'missing' ? 1 : Infinity);
    return open > 0 ? count(open, 'uncertain call') : undefined;
  }
  const isOpen = (path: string) => isServed(path) && snapshot.openSitesIn(path).length > 0;
  return [...snapshot.files.keys()].some(isOpen) ? 'some uncertain calls' : undefined;
}

/** Speaks up only where a server could help: none has been asked about these calls. */
export function openCallDoubts(
  snapshot: Snapshot,
  restsOn: readonly Edge[] | 'all',
  servers: readonly ServerStatus[],
): Doubt[] {
  return servers.flatMap((server) => {
    const { state, detail } = server;
    const calls = state !== 'failed' && openCalls(snapshot, restsOn, server);
    if (!calls) return [];
    if (state === 'missing') return missingServer(server);
    const how = state === 'off' && detail ? `, but it is off: ${detail}` : '; --precise waits for it';
    return { code: 'precise-available', message: `A language server may settle ${calls}${how}.` };
  });
}
