/** One imported capture, as the data folder keeps it. Paths are workspace paths, and symbols are named by their ids. */
import type { Doubt } from './answer';

export interface CaptureSummary {
  /** The file that was imported. */
  file: string;
  /** As people call it. */
  format: string;
  /** See `TestRunner.id`. */
  runner?: string;
  /** ISO 8601. */
  capturedAt: string;
  tests: number;
  /** How many of the rows are joined to a test or a test file of the graph. */
  testsJoined: number;
  /** Those that some test executed. */
  functions: number;
  /** Those that it measured. */
  files: number;
}

export interface StoredSymbol {
  id: string;
  /** Of its name. It finds the symbol in an unchanged file, should another version spell ids differently. */
  line: number;
  /** Of its own text: see `printsOf`. Empty when the text that ran is not known. */
  print: string;
  /** The id of a namesake that the capture cannot tell it from. */
  as?: string;
  /** The capture cannot tell whether it ran. */
  unclear?: true;
  /** It ran, although the graph of that time had no path to it. */
  unreached?: true;
}

export interface StoredFile {
  path: string;
  /** Of the text that ran. Empty when that is not known. */
  hash: string;
  measured: boolean;
  /** The module first. Then every function, and whatever else a row names. */
  symbols: StoredSymbol[];
}

export interface StoredRow {
  id: string;
  path?: string;
  symbol?: string;
  perFile?: true;
  seconds?: number;
  outcome?: 'failed' | 'skipped';
  /** Indexes into `StoredCapture.functions`, ascending. */
  functions: number[];
}

export interface StoredCapture {
  summary: CaptureSummary;
  /** It was imported beside the earlier captures, and replaces none. */
  added: boolean;
  files: StoredFile[];
  /** The other files that the workspace had in its languages. Any further file is newer than the capture. */
  otherFiles: string[];
  /** See `SourceFile.family`. */
  families: string[];
  /** All that ran. */
  functions: string[];
  tests: StoredRow[];
  /** What ran while no test did, by the test file that was loading. Absent when the format cannot tell. */
  outside?: Pick<StoredRow, 'path' | 'functions'>[];
  /** What it lacks, which holds for as long as it is used. */
  doubts: Doubt[];
}

export interface CaptureRequest {
  file: string;
  /** The folder that its relative paths count from. */
  under?: string;
  /** The git commit that the tests ran on. */
  revision?: string;
  /** Take it although most of it matches nothing in the workspace. */
  partial?: boolean;
  add?: boolean;
}
