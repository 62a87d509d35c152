import { pathToFileURL } from 'node:url';
import type { SourceFile } from '../model/snapshot';

export const uriOf = (file: SourceFile): string => pathToFileURL(file.absolutePath).href;

/** Where a definition starts. Lines and characters start at 0. */
export interface Location {
  uri: string;
  line: number;
  character: number;
}

/** The server cannot be relied on any further. Its message completes "The server …". */
export class ServerFault extends Error {}

export function fieldOf(value: unknown, name: string): unknown {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>)[name] : undefined;
}

function isIndex(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0;
}

function locationOf(item: unknown): Location {
  const uri = fieldOf(item, 'targetUri') ?? fieldOf(item, 'uri');
  const start = fieldOf(fieldOf(item, 'targetSelectionRange') ?? fieldOf(item, 'range'), 'start');
  const [line, character] = [fieldOf(start, 'line'), fieldOf(start, 'character')];
  if (typeof uri === 'string' && isIndex(line) && isIndex(character)) return { uri, line, character };
  throw new ServerFault(`sent a reply that is not a location: ${JSON.stringify(item).slice(0, 100)}`);
}

/** Reads a reply in any of its shapes: a location, a list of them, or a list of links. */
export function locationsOf(reply: unknown): Location[] {
  if (reply === null || reply === undefined) return [];
  return Array.isArray(reply) ? reply.map(locationOf) : [locationOf(reply)];
}
