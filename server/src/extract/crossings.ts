/** Collects a file's routes, requests, tables and queries. See `model/crossings.ts` for what each field means. */
import type {
  AccessOf,
  CrossingsOf,
  MountOf,
  NoteOf,
  Range,
  RequestOf,
  RouteOf,
  Spot,
  TableOf,
  TextOf,
} from '../model/crossings';
import type { TermId } from '../model/facts';
import type { Draft, DraftDeclaration } from './draft';
import { mayBeSql, tablesIn } from './sql';
import type { LineMap, Span } from './syntax';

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
  readonly lines: LineMap;
  readonly declarations: readonly DraftDeclaration[];
}

export interface Finisher {
  idOf: (draft: Draft) => TermId;
  symbolAround: (declaration: DraftDeclaration) => number;
}

/** What a hole looks like to the reader of SQL. */
const SQL_HOLE = '\0';

const partsOf = (text: Text): TextOf<Draft> => (typeof text === 'string' ? [text] : text);
const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

export class CrossingsBuilder {
  private readonly routes: Placed<DraftRoute>[] = [];
  private readonly mounts: Written<MountOf<Draft>, 'prefix'>[] = [];
  private readonly requests: Placed<Written<RequestOf<Draft>, 'url'>>[] = [];
  private readonly tables: Placed<TableOf<Draft>>[] = [];
  private readonly accesses: Placed<AccessOf<Draft>>[] = [];
  private readonly notes = new Map<Draft, NoteOf<Draft>>();

  constructor(private readonly host: Host) {}

  route(route: DraftRoute): void {
    this.routes.push({ ...route, owner: this.host.owner });
  }

  mount(mount: Written<MountOf<Draft>, 'prefix'>): void {
    this.mounts.push(mount);
  }

  request(request: Written<RequestOf<Draft>, 'url'> & { at: Span }): void {
    this.requests.push({ ...request, owner: this.host.owner });
  }

  table(table: TableOf<Draft> & { at: Span }): void {
    this.tables.push({ ...table, owner: this.host.owner });
  }

  access(access: AccessOf<Draft> & { at: Span }): void {
    this.accesses.push({ ...access, owner: this.host.owner });
  }

  /** Offers a string, without its quotes, that may be SQL. One that starts like no statement costs next to nothing. */
  sql(text: Text, at: Span): void {
    const head = typeof text === 'string' ? text : text[0];
    if (typeof head !== 'string' || !mayBeSql(head)) return;
    const joined = partsOf(text).map((part) => (typeof part === 'string' ? part : SQL_HOLE));
    for (const { name, use } of tablesIn(joined.join(''))) {
      if (use === 'read' || use === 'write') this.access({ name, writes: use === 'write', at });
      else this.table({ name, at, migration: use === 'alter' || undefined });
    }
  }

  /** Says what `value` is, for whichever declaration is given or returns that very draft. Returns it. */
  note(value: Draft, is: NoteOf<Draft>['is'], text: Text = []): Draft {
    this.notes.set(value, { is, text: partsOf(text) });
    return value;
  }

  noteOn(value: Draft | undefined): NoteOf<Draft> | undefined {
    return value && this.notes.get(value);
  }

  /** Undefined for a file that has none. */
  finish({ idOf, symbolAround }: Finisher): CrossingsOf<TermId> | undefined {
    const { lines } = this.host;
    const text = (it: Text): TextOf<TermId> =>
      partsOf(it).map((part) => (typeof part === 'string' ? part : idOf(part)));
    const router = (it: Draft | string | undefined) => (typeof it === 'object' ? idOf(it) : it);
    const placeOf = (offset: number): [line: number, column: number] => {
      const line = lines.lineAt(offset);
      return [line, lines.columnAt(offset, line)];
    };
    const placed = <Fact>({ at, owner, ...fact }: Placed<Fact>) => {
      const [line, column] = placeOf(at.start);
      return { ...fact, ...({ owner: symbolAround(owner), line, column } satisfies Spot) };
    };
    const crossings: CrossingsOf<TermId> = {
      routes: unlessEmpty(
        this.routes.map(({ whole, ...it }) => ({
          ...placed(it),
          path: text(it.path),
          handlers: it.handlers.map(idOf),
          router: router(it.router),
          lines: [lines.lineAt((whole ?? it.at).start), lines.lineAt((whole ?? it.at).end - 1)],
          inline: it.inline?.map(({ start, end }): Range => [...placeOf(start), ...placeOf(end)]),
        })),
      ),
      mounts: unlessEmpty(
        this.mounts.map((it) => ({
          ...it,
          router: router(it.router) ?? '',
          prefix: text(it.prefix),
          on: router(it.on),
        })),
      ),
      requests: unlessEmpty(
        this.requests.map((it) => ({
          ...placed(it),
          url: text(it.url),
          client: it.client && idOf(it.client),
        })),
      ),
      tables: unlessEmpty(this.tables.map((it) => ({ ...placed(it), model: it.model && idOf(it.model) }))),
      accesses: unlessEmpty(
        this.accesses.map((it) => ({ ...placed(it), model: it.model && idOf(it.model) })),
      ),
      notes: unlessEmpty(this.notesOnDeclarations().map((it) => ({ ...it, text: text(it.text) }))),
    };
    return Object.values(crossings).some(Boolean) ? crossings : undefined;
  }

  private notesOnDeclarations(): (NoteOf<Draft> & { of: number })[] {
    if (this.notes.size === 0) return [];
    return this.host.declarations.flatMap(({ index, values, results }) => {
      const note = (values ?? results)?.map((it) => this.notes.get(it)).find(Boolean);
      return note ? { ...note, of: index } : [];
    });
  }
}
