import type { ReadFile, Reading, ReadRow, Trace } from '../../model/readings';

/** The ends that runners give a context, for the phases of one test. */
const PHASE = /\|(?:setup|run|teardown)$/;

/** Collects a Reading. Tests run the same lines again and again, so equal traces are kept once. */
export class ReadingBuilder {
  readonly files: ReadFile[] = [];
  readonly traces: Trace[] = [];
  private readonly fileNumbers = new Map<string, number>();
  private readonly traceNumbers = new Map<string, number>();
  private readonly rows = new Map<string, ReadRow>();

  fileAt(path: string): { number: number; file: ReadFile } {
    const number = this.fileNumbers.get(path) ?? this.files.length;
    this.fileNumbers.set(path, number);
    return { number, file: (this.files[number] ??= { path, measured: true }) };
  }

  /** `key` stands for the trace, which is made only when the key is new. */
  trace(key: string, make: () => Trace): number {
    let number = this.traceNumbers.get(key);
    if (number === undefined) this.traceNumbers.set(key, (number = this.traces.push(make()) - 1));
    return number;
  }

  lines(file: number, lines: number[], starts?: number[]): number {
    const key = `${file} ${lines.join()} ${starts?.join() ?? '-'}`;
    return this.trace(key, () => ({ is: 'lines', file, lines, starts }));
  }

  /** The empty name stands for all that is outside the tests. */
  row(name: string): ReadRow {
    return this.exactRow(name.replace(PHASE, ''));
  }

  exactRow(id: string): ReadRow {
    const row = this.rows.get(id) ?? { id, traces: [] };
    this.rows.set(id, row);
    return row;
  }

  finish(): Pick<Reading, 'files' | 'traces' | 'rows' | 'outside' | 'doubts'> {
    const rows = [...this.rows.values()].filter(({ id }) => id !== '');
    const outside = [{ traces: this.rows.get('')?.traces ?? [] }];
    return { files: this.files, traces: this.traces, rows, outside, doubts: [] };
  }
}
