/**
 * What a file says of routes and tables. Code reaches those by a URL or an SQL name, not through scopes, so they
 * cross languages. `Ref` is a term in facts, and a draft while the file is read.
 */

/** A string that is put together from literal pieces and values. A value that is no known constant is a hole. */
export type TextOf<Ref> = readonly (string | Ref)[];

/** The method of a route that takes all, and of a request whose method is not known. */
export const ANY_METHOD = 'ANY';

/** Where a fact stands, and the declaration of the symbol around it. */
export interface Spot {
  owner: number;
  line: number;
  column: number;
}

export type Range = [line: number, column: number, endLine: number, endColumn: number];

export interface RouteOf<Ref> {
  /** In capitals. */
  method: string;
  /** Parameters in any usual spelling: `:id`, `{id}`, `{id:int}`, `{id?}`, `<int:id>`, `*rest`, `{*rest}`. */
  path: TextOf<Ref>;
  /** The functions that run for it, middleware first. A class stands for itself. */
  handlers: readonly Ref[];
  /** What it is declared on. See `MountOf`. */
  router?: Ref | string;
  /** What code calls it by, in place of its URL. */
  name?: string;
  /**
   * `handled`: it exists only if its last handler is a function of the workspace, as for the actions of a resource.
   * `served`: only if that holds, or its router is known to be one.
   */
  only?: 'handled' | 'served';
}

/**
 * Puts a router's routes under a prefix. A router is whatever variable, class, function or module a term names, in
 * any file; or a string, on which the files of one language agree.
 */
export interface MountOf<Ref> {
  router: Ref | string;
  prefix: TextOf<Ref>;
  /** The router that it becomes part of. */
  on?: Ref | string;
  /** `own`: the router has this prefix wherever it is mounted. `instead`: this prefix replaces the router's own. */
  how?: 'own' | 'instead';
  /** Goes before the names of its routes, with its separator. */
  namespace?: string;
}

export interface RequestOf<Ref> {
  method: string;
  url: TextOf<Ref>;
  /** The name of the route, where code gives that in place of a URL. */
  name?: string;
  /** The object that sends it, which may have a base URL. */
  client?: Ref;
  /** It is a request only if `client` turns out to be one. */
  doubtful?: boolean;
}

export interface TableOf<Ref> {
  /** `FOLDER` in it stands for the name of the package that the file is in. */
  name: string;
  /** The class or variable that stands for the table in code. */
  model?: Ref;
  /** A name by which code in other languages uses it. */
  alias?: string;
  /** It is a table only if the class, or one of its bases, extends an outside class of such a name. */
  extending?: string;
  /** It alters or drops the table, or is one of many steps that build it: any other declaration comes first. */
  migration?: boolean;
}

export const FOLDER = '\0';

/** A use of a table, given by one of its `name`, a `model` or an instance of one, and an `alias`. */
export interface AccessOf<Ref> {
  name?: string;
  model?: Ref;
  alias?: string;
  writes: boolean;
}

/** What a variable or field holds, or a function returns. A client's text is its base URL. */
export interface NoteOf<Ref> {
  is: 'text' | 'router' | 'client';
  text: TextOf<Ref>;
}

export interface CrossingsOf<Ref> {
  /** `inline` are the handlers that are written in place. Their calls are the route's own. */
  routes?: (RouteOf<Ref> & Spot & { lines: [start: number, end: number]; inline?: Range[] })[];
  mounts?: MountOf<Ref>[];
  requests?: (RequestOf<Ref> & Spot)[];
  tables?: (TableOf<Ref> & Spot)[];
  accesses?: (AccessOf<Ref> & Spot)[];
  /** `of` is the index of a declaration. */
  notes?: (NoteOf<Ref> & { of: number })[];
}
