/** Collects a file's routes, requests, tables and queries. See `model/crossings.ts` for what each field means. */
import { unlessEmpty } from '../common/collections';
import {
  AccessFlag,
  ROUTE_NAME,
  type AccessOf,
  type AccessRow,
  type CrossingsOf,
  type MountOf,
  type NoteOf,
  type Range,
  type RequestOf,
  type RouteOf,
  type TableOf,
  type TextOf,
} from '../model/crossings';
import type { TermId } from '../model/facts';
import type { Draft, DraftDeclaration } from './draft';
import { Notes } from './notes';
import { mayBeSql, startsStatement, tablesIn } from './sql';
import { isHandedToDatabase, placeOfTable, subqueryNamesIn } from './sql/places';
import type { LineMap, Span, SyntaxTree } from './syntax';

/** `UNKNOWN` is a hole. Any other draft is one too, unless it turns out to name a constant. */
export type Text = string | TextOf<Draft>;

type Written<Fact, Key extends keyof Fact> = Omit<Fact, Key> & Record<Key, Text>;
type Placed<Fact> = Fact & { at: Span; owner: DraftDeclaration };

export type DraftRoute = Written<RouteOf<Draft>, 'path'> & {
  /** Its path or, without one, what declares it. */
  at: Span;
  /** The whole declaration. */
  whole?: Span;
  /** Handlers that are written in place. */
  inline?: readonly Span[];
};

interface Host {
  owner: DraftDeclaration;
  readonly tree: SyntaxTree;
  readonly lines: LineMap;
  readonly declarations: readonly DraftDeclaration[];
}

interface Finisher {
  idOf: (draft: Draft) => TermId;
  symbolAround: (declaration: DraftDeclaration) => number;
}

/** What a hole looks like to the reader of SQL. */
const SQL_HOLE = '\0';

const partsOf = (text: Text): TextOf<Draft> => (typeof text === 'string' ? [text] : text);
/** The URL of the route that has this name. */
export const routeNamed = (name: string): string => ROUTE_NAME + name + ROUTE_NAME;

export class CrossingsBuilder {
  /** Whether any value has been noted as a router. */
  makesRouters = false;
  private readonly routes: Placed<DraftRoute>[] = [];
  private readonly mounts: Written<MountOf<Draft>, 'prefix'>[] = [];
  private readonly requests: Placed<Written<Omit<RequestOf<Draft>, 'name'>, 'url'>>[] = [];
  private readonly tables: Placed<TableOf<Draft>>[] = [];
  private readonly accesses: Placed<AccessOf<Draft>>[] = [];
  private readonly notes = new Notes();
  private readonly modelUses = new Map<number, number>();
  private subqueries: ReadonlySet<string> | undefined;
  private lastSql: Span = { start: 0, end: 0 };

  constructor(private readonly host: Host) {}

  route(route: DraftRoute): void {
    this.routes.push({ ...route, owner: this.host.owner });
  }

  mount(mount: Written<MountOf<Draft>, 'prefix'>): void {
    this.mounts.push(mount);
  }

  request({ name, ...request }: Written<RequestOf<Draft>, 'url'> & { at: Span }): void {
    this.requests.push({ ...request, ...(name && { url: routeNamed(name) }), owner: this.host.owner });
  }

  table(table: TableOf<Draft> & { at: Span }): void {
    this.tables.push({ ...table, owner: this.host.owner });
  }

  /** A use of a model replaces the one before it at the same place, as when a query turns out to delete. */
  access(access: AccessOf<Draft> & { at: Span }): void {
    const earlier = access.model ? this.modelUses.get(access.at.start) : undefined;
    if (access.model) this.modelUses.set(access.at.start, earlier ?? this.accesses.length);
    this.accesses[earlier ?? this.accesses.length] = { ...access, owner: this.host.owner };
  }

  /**
   * Offers a string, without its quotes, that may be SQL. One that starts like no statement costs next to nothing.
   * Offer a concatenation before its parts, which are then passed over.
   */
  sql(text: Text, string: Span): void {
    const head = typeof text === 'string' ? text : text[0];
    if (typeof head !== 'string' || !mayBeSql(head)) return;
    const { start, end } = this.lastSql;
    const isPart = string.start >= start && string.end <= end;
    if (isPart && (string.start === start || !startsStatement(head))) return;
    this.lastSql = string;
    const joined = partsOf(text).map((part) => (typeof part === 'string' ? part : SQL_HOLE));
    const source = this.host.tree.text;
    const setting = isHandedToDatabase(source, string.start) ? 'handed' : 'string';
    let from = string.start;
    for (const { name, use, doubtful } of tablesIn(joined.join(''), setting)) {
      if (use === 'read' && (this.subqueries ??= subqueryNamesIn(source)).has(name.toLowerCase())) continue;
      const at = placeOfTable(source, string, name, from);
      from = Math.max(from, at.start);
      if (use === 'read' || use === 'write') this.access({ name, writes: use === 'write', doubtful, at });
      else if (!doubtful) this.table({ name, at, migration: use === 'alter' || undefined });
    }
  }

  /** Says what `value` is, for whichever declaration is given or returns that very draft. Returns it. */
  note(value: Draft, is: 'text' | 'router' | 'client', text: Text = []): Draft {
    // Shared drafts have their numbers already, and stand for no one value.
    if (value.id !== undefined) return value;
    this.makesRouters ||= is === 'router';
    this.notes.onValues.set(value, { is, text: is === 'router' ? undefined : partsOf(text) });
    return value;
  }

  /** Says that `value` stands for the same router, client or model as `other`, as the result of a chained call does. */
  noteSame(value: Draft, other: Draft): void {
    this.notes.onValues.set(value, { is: 'same', as: this.notes.original(other) });
  }

  noteSender(sender: DraftDeclaration, note: Omit<NoteOf<Draft>, 'is'>): void {
    if (!this.notes.onFunctions.has(sender)) this.notes.onFunctions.set(sender, { ...note, is: 'sender' });
  }

  original(value: Draft): Draft {
    return this.notes.original(value);
  }

  noteOn(value: Draft | undefined): NoteOf<Draft> | undefined {
    return value && this.notes.onValues.get(value);
  }

  /** Undefined for a file that has none. */
  finish({ idOf, symbolAround }: Finisher): CrossingsOf<TermId> | undefined {
    const { notes } = this;
    const { lines, declarations } = this.host;
    const text = (it: Text): TextOf<TermId> =>
      partsOf(it).map((part) => (typeof part === 'string' ? part : idOf(part)));
    const ref = (it: Draft | string | undefined) => (typeof it === 'object' ? idOf(it) : it);
    const router = (it: Draft | string | undefined) => ref(it && notes.routerFor(it));
    const placeOf = (offset: number): [line: number, column: number] => {
      const line = lines.lineAt(offset);
      return [line, lines.columnAt(offset, line)];
    };
    const placed = <Fact>({ at, owner, ...fact }: Placed<Fact>) => {
      const [line, column] = placeOf(at.start);
      return { ...fact, owner: symbolAround(owner), line, column };
    };
    const routes = this.routes.map(
      ({ whole, ...it }): NonNullable<CrossingsOf<TermId>['routes']>[number] => ({
        ...placed(it),
        path: text(it.path),
        handlers: it.handlers.map(idOf),
        router: router(it.router),
        lines: [lines.lineAt((whole ?? it.at).start), lines.lineAt((whole ?? it.at).end - 1)],
        inline: unlessEmpty(
          (it.inline ?? []).map(({ start, end }): Range => [...placeOf(start), ...placeOf(end)]),
        ),
      }),
    );
    const mounts = this.mounts.flatMap((it) =>
      notes
        .routersIn(it.router)
        .map((inner) => ({ ...it, router: ref(inner) ?? '', prefix: text(it.prefix), on: router(it.on) })),
    );
    const accesses = this.accesses.map(
      ({ owner, at, name, alias, model, writes, doubtful }): AccessRow<TermId> => [
        symbolAround(owner),
        ...placeOf(at.start),
        (writes ? AccessFlag.Writes : 0) |
          (alias ? AccessFlag.Alias : 0) |
          (doubtful ? AccessFlag.Doubtful : 0),
        ref(model && notes.original(model)) ?? alias ?? name ?? '',
      ],
    );
    const crossings: CrossingsOf<TermId> = {
      routes: unlessEmpty(routes),
      mounts: unlessEmpty(mounts),
      requests: unlessEmpty(
        this.requests.map((it) => ({ ...placed(it), url: text(it.url), client: ref(it.client) })),
      ),
      tables: unlessEmpty(this.tables.map((it) => ({ ...placed(it), model: it.model && idOf(it.model) }))),
      accesses: unlessEmpty(accesses),
      notes: unlessEmpty(
        notes.on(declarations).map((it) => ({ ...it, text: it.text && text(it.text), as: ref(it.as) })),
      ),
    };
    return Object.values(crossings).some(Boolean) ? crossings : undefined;
  }
}
