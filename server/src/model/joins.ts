/** What linking one file concludes about routes and tables. Only the whole workspace can join these up. */
import type { MountOf } from './crossings';

/** Stands in a path or a URL for a part that is not known. */
export const HOLE = '\0';

/** The names of routes and of tables are kept apart from those of every language, and so are listed without a search. */
export const NAME_SPACES = { route: '(route)', table: '(table)' } as const;

/** A table's name without its schema. */
export const bareName = (name: string): string => name.slice(name.lastIndexOf('.') + 1).toLowerCase();

/** A table is in no file in particular, so its id holds no path. */
export const tableId = (name: string): string => `table:${name.toLowerCase()}`;

/** A number is a declaration's; a string is one that files agree on. */
export type RouterKey = number | string;

export type LinkedRoute = [
  node: number,
  method: string,
  path: string,
  router?: RouterKey | null,
  name?: string,
];

export interface LinkedMount extends Pick<MountOf<never>, 'how' | 'namespace'> {
  router: RouterKey;
  prefix: string;
  on?: RouterKey;
}

/** `client` is the router whose prefix is its base URL. */
export type LinkedRequest = [
  owner: number,
  line: number,
  column: number,
  method: string,
  url: string,
  client?: string,
];

/** Where a table's symbol stands, best first. */
export const Standing = { Model: 0, Schema: 1, Migration: 2, Query: 3 } as const;

export type LinkedTable = [name: string, standing: number, line: number, column: number, alias?: string];

/** A use of a table whose name only the workspace can settle. `flags` are `AccessFlag`s. */
export type LinkedAccess = [
  owner: number,
  line: number,
  column: number,
  kind: number,
  reason: number,
  flags: number,
  name: string,
];

export interface Joins {
  routes?: LinkedRoute[];
  mounts?: LinkedMount[];
  requests?: LinkedRequest[];
  /** Each table that the file declares or names, once. */
  tables?: LinkedTable[];
  accesses?: LinkedAccess[];
}
