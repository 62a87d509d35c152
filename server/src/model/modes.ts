/** Behavioural modes: the SVD of the tests × functions matrix, less its column means. */
import type { FileRef, Page, Place, SymbolRef } from './answer';

/** The dimensionality is the fewest modes that hold this share of the energy. */
export const HELD_SHARE = 0.9;

/** This many modes are worked out even when fewer are asked for. */
export const USUAL_MODES = 50;

/** Whether two squared singular values, the larger first, differ by no more than rounding. */
export const areTied = (larger: number, smaller: number): boolean => larger - smaller <= 1e-9 * larger;

export interface Dimensionality {
  dimensionality: number;
  /** When false, the dimensionality is a lower bound. */
  exact: boolean;
}

export interface ModeShape {
  /** By row: the left singular vector times the singular value. */
  scores: Float32Array;
  /** By column: the right singular vector. */
  loadings: Float32Array;
}

/** Tests are rows' numbers. */
export interface SuiteFacts {
  /** By column, how many tests run it. */
  runs: Int32Array;
  cover: number[];
  order: { test: number; adds: number }[];
  identical: number[][];
  outliers: { test: number; rarity: number; alone: number }[];
}

export interface Decomposition extends Dimensionality, SuiteFacts {
  /** The squared singular values above zero, the largest first. */
  values: number[];
  /** Whether there are no others. */
  complete: boolean;
  /** The sum of them all, found or not. */
  total: number;
  shapes: ModeShape[];
}

/** One that the graph lacks has only an id and names. */
export type FunctionRef = SymbolRef | Pick<SymbolRef, 'id' | 'name' | 'qualifiedName'>;

export interface TestRef {
  /** What its runner calls it. */
  id: string;
  symbol?: SymbolRef;
}

/** One end of a mode: functions, and the tests that run them. The heaviest come first. */
export interface Feature {
  label: string;
  symbols: Page<FunctionRef & { loading: number }>;
  tests: Page<TestRef & { score: number }>;
  /** Those of its functions, each with its share of their squared loadings. */
  files: Page<FileRef & { share: number }>;
}

export interface Mode extends Feature {
  /** From 1. */
  number: number;
  /** Its share of the total: the squared singular value over the sum of them all. */
  energy: number;
  /** With the modes before it. */
  cumulative: number;
  singularValue: number;
  /** Another mode has the same energy, so the two could be mixed in other ways. */
  tied?: true;
  /** What the tests at its other end run instead, when that is a fair part of it. */
  opposite?: Feature;
}

/** What a chart needs. */
export interface ModesPlot {
  /** Of every mode that was found. */
  energies: number[];
  /** Every test, with its score on each mode of the page. */
  tests: { id: string; place?: Place; scores: number[] }[];
}

export interface ModesResult extends Dimensionality {
  /** `helpers` are those of the functions that are in test code. */
  matrix: { tests: number; functions: number; helpers: number; totalEnergy: number };
  modes: Page<Mode>;
  /** Tests that together run every function, none of which can be left out. */
  cover: Page<string>;
  /** Every test, with how many functions it is the first to run. */
  order: Page<TestRef & { adds: number }>;
  identical: Page<{ functions: number; tests: Page<TestRef> }>;
  outliers: Page<TestRef & { rarity: number; functions: number; alone: number }>;
  /** Every function, those that most tests run first. */
  core: Page<FunctionRef & { tests: number; share: number }>;
  plot?: ModesPlot;
}
