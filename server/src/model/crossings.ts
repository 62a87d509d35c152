/**
 * What a file says of routes and tables. Code reaches those by a URL or an SQL name, not through scopes, so they
 * cross languages. `Ref` is a term in facts, and a draft while the file is read.
 */

/** A string that is put together from literal pieces and values. A value that is no known constant is a hole. */
export type TextOf<Ref> = readonly (string | Ref)[];

/** The method of a route that takes all, and of a request whose method is not known. */
export const ANY_METHOD = 'ANY';

/** Where a fact stands, and the declaration of the symbol around it. */
interface Spot {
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
   * `routed`: only if its router is known to be one. `served`: only if either holds.
   */
  only?: 'handled' | 'routed' | 'served';
  /**
   * Values for the `[key]`, `{key}` and `{key=Default}` of a template that many routes share, by key in lower case.
   * Where the path ends in values that are the defaults, the shorter paths are routes too.
   */
  fills?: Readonly<Record<string, string>>;
  /** Its last handler is a class, from which `Semantics.routesOfClass` makes the routes in this style. */
  style?: string;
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
  /**
   * `own`: the router has this prefix wherever it is mounted. `instead`: this prefix replaces the router's own.
   * `otherwise`: it holds only if nothing else mounts the router.
   */
  how?: 'own' | 'instead' | 'otherwise';
  /** Goes before the names of its routes, with its separator. */
  namespace?: string;
}

export interface RequestOf<Ref> {
  method: string;
  url: TextOf<Ref>;
  /** The name of the route, where code gives that in place of a URL. */
  name?: string;
  /**
   * The object or function that sends it, which may have a base URL. A string is a client whose base URL any file
   * may set, by mounting that string.
   */
  client?: Ref | string;
  /** Which argument of the call the URL is, when `client` is a function. */
  position?: number;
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
  /** The text may be prose, so it counts only if the table is known otherwise. */
  doubtful?: boolean;
}

/** The columns of a row of `CrossingsOf.accesses`. `Table` is a term for a model, and otherwise a name. */
export type AccessRow<Ref> = [
  owner: number,
  line: number,
  column: number,
  flags: number,
  table: Ref | string,
];
export const AccessFlag = { Writes: 1, Alias: 2, Doubtful: 4 } as const;

/** What a variable or field holds, or a function returns. */
export interface NoteOf<Ref> {
  /** `same`: whatever `as` is. `sender`: a function that requests the URL which it is given, after `text`. */
  is: 'text' | 'router' | 'client' | 'sender' | 'same';
  /** For a client or a sender, its base URL. */
  text?: TextOf<Ref>;
  /** A router's identity in its file, or the client that a sender uses. */
  as?: Ref | string;
  /** For a sender: the method if it is fixed, and the parameter that is the URL. */
  method?: string;
  position?: number;
}

/** Starts a URL that is given as the name of its route, and ends that name. */
export const ROUTE_NAME = '\u0001';
/** The URL of a form that names none. It is known where a file's place gives its route. */
export const THIS_PAGE = '\u0002';
/** Starts the string that stands for a router which one expression of a file makes. */
export const LOCAL_ROUTER = '#';

export interface CrossingsOf<Ref> {
  /** `inline` are the handlers that are written in place. Their calls are the route's own. */
  routes?: (RouteOf<Ref> & Spot & { lines: [start: number, end: number]; inline?: Range[] })[];
  mounts?: MountOf<Ref>[];
  requests?: (Omit<RequestOf<Ref>, 'name'> & Spot)[];
  tables?: (TableOf<Ref> & Spot)[];
  accesses?: AccessRow<Ref>[];
  /** `of` is the index of a declaration. With `member`, the note is on that member of it. */
  notes?: (NoteOf<Ref> & { of: number; member?: string })[];
}

/** A route that a framework makes of a file's place or of a class's members. */
export interface ImpliedRoute {
  method: string;
  path: string;
  /** Dotted paths from the module or class. Those that are absent are passed over; `*` is every member. */
  handlers: readonly string[];
  name?: string;
}

/** What `Semantics.routesOfClass` can ask of a class. */
export interface ClassOutline {
  /** Whether the workspace gives it this method. */
  has(member: string): boolean;
  /** The names of all that it extends. */
  bases: readonly string[];
}
