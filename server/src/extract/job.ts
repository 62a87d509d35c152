import type { Layout } from '../model/layout';
import type { FactsSummary } from '../model/records';
import type { PackedFacts } from './packing';

export interface Job {
  grammar: string;
  bytes: Uint8Array;
  /** Asks for the layout in place of the facts. */
  layOut?: true;
}

/** `transient`: the cause was not the file's content, so another try may succeed. */
interface Skipped {
  skipped: string;
  transient?: true;
  notSource?: boolean;
}

export type Outcome = { facts: PackedFacts; summary: FactsSummary } | Skipped;
export type Reply = Outcome | { layout: Layout };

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
