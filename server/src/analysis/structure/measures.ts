/** What the `structure` job is given, and what it gives back. */
import type { Adjacency } from './components';

export type Tie = [file: number, other: number, weight: number];

export interface Shapes {
  files: number;
  ties: Tie[];
  calls: Adjacency;
}

export interface Measures {
  /** By file. */
  communities: number[];
  /** By node of `calls`. */
  between: Float64Array;
  isSampled: boolean;
}
