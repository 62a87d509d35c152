/** The captures in use as one matrix. It knows no snapshot, so a save leaves it as it is. */
import type { StoredCapture, StoredFile, StoredRow, StoredSymbol } from '../../model/stored-capture';

/** A symbol as one capture knew it. */
export interface Origin {
  file: StoredFile;
  symbol: StoredSymbol;
}

interface Column {
  id: string;
  /** Absent when the graph lacked it. */
  origin?: Origin;
}

export interface Row extends Omit<StoredRow, 'functions'> {
  runner?: string;
  origin?: Origin;
  functions: readonly number[];
}

/** One capture's view of one file. */
interface FileRecord {
  file: StoredFile;
  /** Absent for a symbol that did not run. */
  columnOf(symbol: StoredSymbol): number | undefined;
}

const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : Number(a.id > b.id));

function originsIn({ files }: StoredCapture): Map<string, Origin> {
  return new Map(files.flatMap((file) => file.symbols.map((symbol) => [symbol.id, { file, symbol }])));
}

/** Two captures may have run different versions of a function. Each version is a column. */
const keyOf = ({ id, origin }: Column): string => `${origin?.symbol.print ?? ''} ${id}`;

export class Matrix {
  /** Those that some test executed come first, in the order of their ids. */
  readonly columns: readonly Column[];
  readonly testedColumns: number;
  readonly rows: readonly Row[];
  readonly outside: readonly { path?: string; functions: readonly number[] }[];
  /** By workspace path. */
  readonly records = new Map<string, FileRecord[]>();
  private inverse: number[][] | undefined;
  private outsideById: Map<string, (string | undefined)[]> | undefined;
  private olderFiles: Set<string> | undefined;

  /** `captures` are the oldest first. Of rows that have the same test and runner, the newest counts. */
  constructor(
    readonly captures: readonly StoredCapture[],
    readonly stamp: string,
  ) {
    const parts = captures.map((capture) => {
      const origins = originsIn(capture);
      const columns = capture.functions.map((id): Column => ({ id, origin: origins.get(id) }));
      return { capture, origins, columns, keys: columns.map(keyOf), numbers: [] as number[] };
    });
    const newest = new Map<string, { row: StoredRow; part: (typeof parts)[number] }>();
    for (const part of parts)
      for (const row of part.capture.tests)
        newest.set(`${row.path ?? ''}\0${row.id}\0${part.capture.summary.runner ?? ''}`, { row, part });

    const [tested, others] = [new Map<string, Column>(), new Map<string, Column>()];
    for (const part of parts) {
      const uses = new Uint8Array(part.columns.length);
      for (const { functions } of part.capture.outside ?? []) for (const at of functions) uses[at] = 1;
      for (const it of newest.values()) if (it.part === part) for (const at of it.row.functions) uses[at] = 2;
      part.columns.forEach((column, at) => {
        if (uses[at]) (uses[at] === 2 ? tested : others).set(part.keys[at] ?? '', column);
      });
    }
    for (const key of tested.keys()) others.delete(key);
    this.testedColumns = tested.size;
    this.columns = [...[...tested.values()].sort(byId), ...others.values()];
    const numbers = new Map(this.columns.map((column, at) => [keyOf(column), at]));

    for (const part of parts) {
      part.numbers = part.keys.map((key) => numbers.get(key) ?? -1);
      const columnOf = (symbol: StoredSymbol): number | undefined => {
        const origin = part.origins.get(symbol.as ?? symbol.id);
        return origin && numbers.get(keyOf({ id: origin.symbol.id, origin }));
      };
      for (const file of part.capture.files)
        this.records.set(file.path, [...(this.records.get(file.path) ?? []), { file, columnOf }]);
    }
    // Each capture's functions are in the order of their ids too, so renumbering keeps a row ascending.
    const rows = [...newest.values()].map(({ row, part }) => ({
      ...row,
      runner: part.capture.summary.runner,
      origin: row.symbol === undefined ? undefined : part.origins.get(row.symbol),
      functions: row.functions.map((at) => part.numbers[at] ?? -1),
    }));
    this.rows = rows.sort(byId);
    this.outside = parts.flatMap(({ capture, numbers }) =>
      (capture.outside ?? []).map((it) => ({
        ...it,
        functions: it.functions.map((at) => numbers[at] ?? -1),
      })),
    );
  }

  /** Indexes into `rows`, ascending. */
  rowsWith(column: number): readonly number[] {
    if (!this.inverse) {
      const inverse = (this.inverse = this.columns.map((): number[] => []));
      this.rows.forEach(({ functions }, row) => {
        for (const at of functions) inverse[at]?.push(row);
      });
    }
    return this.inverse[column] ?? [];
  }

  /** The `path` of each entry of `outside` that has the function. */
  outsideWith(id: string): readonly (string | undefined)[] {
    if (!this.outsideById) {
      const byId = (this.outsideById = new Map<string, (string | undefined)[]>());
      for (const { path, functions } of this.outside) {
        for (const at of functions) {
          const key = this.columns[at]?.id ?? '';
          if (!byId.get(key)?.push(path)) byId.set(key, [path]);
        }
      }
    }
    return this.outsideById.get(id) ?? [];
  }

  /** Whether the file was made after the captures of its language. */
  isNewer(path: string, family: string): boolean {
    this.olderFiles ??= new Set(this.captures.flatMap(({ otherFiles }) => otherFiles));
    const isKnown = this.olderFiles.has(path) || this.records.has(path);
    return !isKnown && this.captures.some(({ families }) => families.includes(family));
  }
}
