/** Joins what was read from functions' bodies to the graph's symbols. */
import type { Doubt, Scope } from '../model/answer';
import type { Bodies, Body, FileBodies, Position } from '../model/bodies';
import type { GraphSymbol, Snapshot, SourceFile } from '../model/snapshot';
import { doubtIf } from './outcome';
import { filesInOrder, isInScope } from './refs';
import { count, someOf } from './words';

/** What was read, and of which snapshot. */
export interface ReadBodies {
  snapshot: Snapshot;
  bodies: Bodies;
}

export interface ReadFunction {
  symbol: GraphSymbol;
  body: Body;
  file: SourceFile;
}

export interface ReadFile extends FileBodies {
  file: SourceFile;
  functions: ReadFunction[];
  symbolAt(position: Position): GraphSymbol | undefined;
}

export const positionKey = ({ line, column }: Position): string => `${line} ${column}`;

/** Those that people wrote, and that the scope takes in. */
export function filesToRead(snapshot: Snapshot, scope: Scope): SourceFile[] {
  return filesInOrder(snapshot).filter(
    ({ role, skipped }) => !skipped && !role.generated && (scope === 'all' || !role.test),
  );
}

/** In path order. */
export function readFiles({ snapshot, bodies }: ReadBodies, scope: Scope): ReadFile[] {
  return filesInOrder(snapshot).flatMap((file) => {
    const reading = bodies.get(file.path);
    if (!reading || 'unread' in reading) return [];
    const symbols = new Map(
      snapshot.graph
        .symbolsIn(file.path)
        .flatMap((it) => (it.kind === 'module' ? [] : [[positionKey(it), it]])),
    );
    const symbolAt = (position: Position): GraphSymbol | undefined => symbols.get(positionKey(position));
    const functions = reading.bodies.flatMap((body) => {
      const symbol = symbolAt(body);
      return symbol && isInScope(snapshot, symbol, scope) ? { symbol, body, file } : [];
    });
    return { ...reading, file, functions, symbolAt };
  });
}

export function readingDoubts({ snapshot, bodies }: ReadBodies, scope: Scope): Doubt[] {
  const unread = (why: string, isWanted = (_: string) => true): string[] =>
    [...bodies].flatMap(([path, it]) => ('unread' in it && it.unread === why && isWanted(path) ? path : []));
  const hasFunctions = (path: string): boolean => snapshot.graph.symbolsIn(path).some((it) => it.callable);
  const said = (paths: string[], why: string): Doubt[] =>
    doubtIf(
      paths.length > 0,
      'bodies-unread',
      `The functions of ${count(paths.length, 'file')} were not looked at, as ${why}: ${someOf(paths)}.`,
    );
  const files = [...snapshot.files.values()].filter(
    ({ role, notSource }) => !notSource && (scope === 'all' || !role.test),
  );
  const generated = files.filter(({ role }) => role.generated).length;
  return [
    ...said(unread('changed'), 'the text changed while it was read'),
    ...said(unread('refused'), 'the code is past a limit of the parser'),
    ...said(unread('markup', hasFunctions), 'they stand in a template'),
    ...doubtIf(
      generated > 0,
      'generated',
      `Left out ${count(generated, 'file')} of generated, vendored or declaration-only code.`,
    ),
  ];
}
