import type { Doubt } from '../../model/answer';
import type {
  Coverage,
  CoverageState,
  CoveredFunction,
  CoveredTest,
  EvidenceOfUse,
} from '../../model/coverage';
import type { IndexedFile } from '../../model/linked';
import type { GraphSymbol } from '../../model/snapshot';
import type { StoredFile, StoredSymbol } from '../../model/stored-capture';
import { FileJoin, type TextOf } from './file-join';
import type { Matrix, Origin, Row } from './matrix';

/** What a snapshot is given. Nothing is read until it asks. */
export interface CoverageSource {
  /** Undefined when no capture can be read. The same object while the captures stand. */
  matrix: () => Matrix | undefined;
  textOf: TextOf;
}

/** What one capture says of a symbol of today. */
interface Sighting {
  measured: boolean;
  stored: StoredSymbol | undefined;
  unchanged: boolean;
  column: number | undefined;
}

/** Each part is joined when it is first asked for, and a file's join lasts until that file changes. */
export class JoinedCoverage implements Coverage {
  private readonly joins = new Map<StoredFile, FileJoin>();
  private readonly madeTests: (CoveredTest | undefined)[];
  private readonly currentRows = new Map<object, boolean>();
  private allTests: CoveredTest[] | undefined;
  private allFunctions: CoveredFunction[] | undefined;
  private topLevelStands: boolean | undefined;

  constructor(
    private readonly matrix: Matrix,
    private readonly files: ReadonlyMap<string, IndexedFile>,
    private readonly textOf: TextOf,
  ) {
    this.madeTests = matrix.rows.map(() => undefined);
  }

  get stamp(): string {
    return this.matrix.stamp;
  }

  get captures(): Coverage['captures'] {
    return this.matrix.captures.map(({ summary }) => summary);
  }

  get seesOutside(): boolean {
    return this.matrix.captures.every(({ outside }) => outside !== undefined);
  }

  get tests(): readonly CoveredTest[] {
    return (this.allTests ??= this.matrix.rows.map((_, at) => this.testAt(at)));
  }

  get functions(): readonly CoveredFunction[] {
    const { columns, testedColumns } = this.matrix;
    return (this.allFunctions ??= columns
      .slice(0, testedColumns)
      .map(({ id, origin }) => ({ id, symbol: this.symbolOf(origin), stale: this.isStale(origin) })));
  }

  testsOf(symbol: GraphSymbol): CoveredTest[] {
    const lists = this.sightingsOf(symbol).map(({ column }) => this.matrix.rowsWith(column ?? -1));
    const rows = lists.length > 1 ? [...new Set(lists.flat())].sort((a, b) => a - b) : (lists[0] ?? []);
    return rows.map((at) => this.madeTests[at] ?? this.testAt(at));
  }

  outsideTests(functionId: string): ReturnType<Coverage['outsideTests']> {
    const paths = this.matrix.outsideWith(functionId);
    if (paths.length === 0) return undefined;
    const known = [...new Set(paths)].filter((path): path is string => this.files.has(path ?? ''));
    return { paths: known, anywhere: paths.includes(undefined) };
  }

  stateOf(symbol: GraphSymbol): CoverageState {
    const sightings = this.sightingsOf(symbol).filter((it) => it.measured || it.column !== undefined);
    if (sightings.length === 0) {
      const family = this.files.get(symbol.path)?.family ?? '';
      return this.matrix.isNewer(symbol.path, family) ? 'stale' : 'unmeasured';
    }
    if (sightings.some(({ unchanged, column }) => unchanged && column !== undefined)) return 'executed';
    if (!symbol.callable && sightings.every(({ column }) => column === undefined)) return 'unmeasured';
    if (sightings.some(({ unchanged }) => !unchanged)) return 'stale';
    return sightings.some(({ stored }) => !stored || stored.unclear) ? 'unmeasured' : 'not-executed';
  }

  /**
   * A row is evidence while all that it ran stands, since any of that may have made the call. Where the graph once
   * explained the execution and no longer does, that link was removed: then top-level code must stand too.
   */
  evidenceOfUse(symbol: GraphSymbol): EvidenceOfUse | undefined {
    const { rows, outside } = this.matrix;
    let outdated: EvidenceOfUse | undefined;
    for (const { stored, unchanged, column } of this.sightingsOf(symbol)) {
      if (!stored || column === undefined || !(unchanged || stored.unreached)) continue;
      const runs: Partial<Row>[] = [
        ...this.matrix.rowsWith(column).flatMap((at) => rows[at] ?? []),
        ...outside.filter(({ functions }) => functions.includes(column)),
      ];
      const current = unchanged ? runs.find((run) => this.isCurrent(run)) : undefined;
      if (current && (stored.unreached ?? this.hasSameTopLevel())) return { current: true, test: current.id };
      if (current ?? stored.unreached) outdated = { current: false, test: (current ?? runs[0])?.id };
    }
    return outdated;
  }

  doubts(): Doubt[] {
    const stored = this.matrix.captures.flatMap(({ doubts }) => doubts);
    let stale = 0;
    for (const [path, records] of this.matrix.records) {
      if (records.every(({ file }) => file.hash === this.files.get(path)?.hash)) continue;
      const edited = records.flatMap(({ file }) =>
        file.symbols.slice(1).flatMap((symbol) => (this.isStale({ file, symbol }) ? symbol.id : [])),
      );
      stale += new Set(edited).size;
    }
    if (stale === 0) return stored;
    const [what, them] =
      stale === 1 ? ['1 function or test has', 'it'] : [`${stale} functions or tests have`, 'them'];
    const message = `${what} been edited or removed since the coverage was captured, so what it says of ${them} may no longer hold. Capture and import it again.`;
    return [{ code: 'stale-coverage', message }, ...stored];
  }

  private joinOf(file: StoredFile): FileJoin {
    let join = this.joins.get(file);
    if (!join) this.joins.set(file, (join = FileJoin.of(file, this.files.get(file.path), this.textOf)));
    return join;
  }

  private symbolOf(origin: Origin | undefined): GraphSymbol | undefined {
    return origin && this.joinOf(origin.file).now.get(origin.symbol);
  }

  private isStale(origin: Origin | undefined): boolean {
    if (!origin || origin.file.hash === this.files.get(origin.file.path)?.hash) return false;
    return !this.joinOf(origin.file).unchanged.has(origin.symbol);
  }

  private isRowStale({ origin, perFile, path }: Partial<Row>): boolean {
    if (!origin) return path !== undefined && !this.files.has(path);
    const { file } = origin;
    return perFile ? file.symbols.some((symbol) => this.isStale({ file, symbol })) : this.isStale(origin);
  }

  private isCurrent(run: Partial<Row>): boolean {
    let current = this.currentRows.get(run);
    current ??=
      !this.isRowStale(run) && !run.functions?.some((at) => this.isStale(this.matrix.columns[at]?.origin));
    this.currentRows.set(run, current);
    return current;
  }

  private hasSameTopLevel(): boolean {
    return (this.topLevelStands ??= this.matrix.captures.every(({ files }) =>
      files.every((file) => !file.symbols[0] || !this.isStale({ file, symbol: file.symbols[0] })),
    ));
  }

  private sightingsOf({ id, path }: GraphSymbol): Sighting[] {
    return (this.matrix.records.get(path) ?? []).map((record) => {
      const { file } = record;
      const stored = this.joinOf(file).earlier.get(id);
      return {
        measured: file.measured,
        stored,
        unchanged: stored
          ? !this.isStale({ file, symbol: stored })
          : file.hash === this.files.get(path)?.hash,
        column: stored && record.columnOf(stored),
      };
    });
  }

  private testAt(at: number): CoveredTest {
    const row = this.matrix.rows[at];
    if (!row) throw new RangeError(`The coverage has no row ${at}.`);
    const { id, runner, path, functions, seconds, outcome } = row;
    return (this.madeTests[at] ??= {
      id,
      runner,
      path: this.files.has(path ?? '') ? path : undefined,
      symbol: this.symbolOf(row.origin),
      perFile: row.perFile ?? false,
      stale: this.isRowStale(row),
      functions,
      seconds,
      outcome,
    });
  }
}
