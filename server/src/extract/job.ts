import type { FactsSummary } from '../model/records';
import type { PackedFacts } from './packing';

export interface Job {
  grammar: string;
  bytes: Uint8Array;
}

export type Outcome =
  | { facts: PackedFacts; summary: FactsSummary }
  /** `transient`: the cause was not the file's content, so another try may succeed. */
  | { skipped: string; transient?: true; notSource?: boolean };

export function summaryOf({
  imports,
  shares,
  ambient,
  generated,
  errorLines,
  surface,
}: FactsSummary): FactsSummary {
  return { imports, shares, ambient, generated, errorLines, surface };
}
