/** The results of `scan` and `similar`. */
import type { Page, Place, SymbolRef } from './answer';

export const PROBLEM_KINDS = [
  'stub',
  'hole',
  'cycle',
  'unused-parameter',
  'global-loop',
  'god-function',
  'god-type',
  'enum-switch',
] as const;
export type ProblemKind = (typeof PROBLEM_KINDS)[number];

export const URGENCIES = ['high', 'medium', 'low'] as const;
export type Urgency = (typeof URGENCIES)[number];

export interface Problem extends Place {
  /** Stable while the cause stands. */
  id: string;
  kind: ProblemKind;
  /** Never `high` unless `certain`. */
  urgency: Urgency;
  /** Its rank, from 0 to 1. Each urgency has a third of the range. */
  score: number;
  /** Whether it rests on no guess. */
  certain: boolean;
  confidence: number;
  message: string;
  symbol?: SymbolRef;
  /** The other places that make it a problem. */
  related: Page<Place & { note: string }>;
}

export interface ScanResult {
  problems: Page<Problem>;
  kinds: Record<ProblemKind, number>;
  urgencies: Record<Urgency, number>;
  /** How many rest on no guess. */
  certain: number;
}

/** `names`: of its variables. `vocabulary`: the functions, members and types that it uses. */
export type CloneDifference = 'names' | 'vocabulary' | 'constants' | 'order' | 'statements';

/** How a function compares with another. */
export interface Clone {
  symbol: SymbolRef;
  /** The same but for names, constants and the order of independent statements. */
  exact: boolean;
  /** The share of their syntax and data flow that is common. 1 only when `exact`. */
  score: number;
  differs: CloneDifference[];
  lines: number;
}

export interface CloneGroup {
  exact: boolean;
  /** The lowest of its members'. */
  score: number;
  /** The lines that would go if one copy were kept. */
  repeatedLines: number;
  /** Each is compared with the first. */
  members: Page<Clone>;
}

export type SimilarResult = { groups: Page<CloneGroup> } | { symbol: SymbolRef; similar: Page<Clone> };
