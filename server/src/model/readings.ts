/** A capture file of any format, as it is read and before it is joined to a workspace. Paths are as it spells them. */
import type { Doubt } from './answer';
import type { CapturedFunction } from './capture';

/** Something that ran in one file. Rows that ran the same share it. */
export type Trace = { file: number } & (
  | /** `starts` are the lines at which functions were entered, where the format records that. */
    { is: 'lines'; lines: number[]; starts?: number[] }
  | ({ is: 'place' } & Omit<CapturedFunction, 'type' | 'id' | 'path'>)
  | { is: 'name'; qualifiedName: string }
);

export interface ReadFile {
  path: string;
  /** See `CapturedFile.hash`. Absent when the format has none. */
  hash?: string;
  measured: boolean;
  /** Functions that it declares, by which its text can be recognised. */
  names?: [line: number, name: string][];
}

export interface ReadRow {
  /** Without its phase, but perhaps with parameters. */
  id: string;
  /** Present when the id is final, as a kit's is. */
  path?: string;
  line?: number;
  declaredAt?: { path: string; line: number };
  perFile?: true;
  seconds?: number;
  outcome?: 'failed' | 'skipped';
  /** Indexes into `Reading.traces`. */
  traces: number[];
}

export interface Reading {
  format: string;
  runner?: string;
  /** In milliseconds. Absent when only the file's own time tells. */
  startedAt?: number;
  /** It names only what ran, and so speaks for every file of its languages. */
  listsOnlyExecuted?: true;
  /** Its lines are those of statements, and never blank. */
  exactLines?: true;
  /** A start at line 1 may be that of the file itself. */
  filesStart?: true;
  files: ReadFile[];
  traces: Trace[];
  rows: ReadRow[];
  /** Absent when the format cannot tell. */
  outside?: { path?: string; traces: number[] }[];
  doubts: Doubt[];
}

/** The lines whose execution means that a function ran. */
export interface Body {
  /** Of its name. */
  line: number;
  column: number;
  /** The lines that are its alone. None when `last` is below `first`. */
  first: number;
  last: number;
  /** A line that runs both when it is defined and when it is called. */
  shared?: number;
}

export type CoverageJob =
  | { read: string }
  /** The reply has a list for each source, which is empty for one that cannot be parsed. */
  | { bodiesOf: { grammar: string; text: string }[] };
export type CoverageReply = { readings: Reading[] } | { bodies: Body[][] };
