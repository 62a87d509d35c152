/** What the graph has no path to, and a capture saw run. */
import type { Coverage, EvidenceOfUse } from '../../model/coverage';
import type { LinkedSymbol } from '../../model/linked';
import type { Structure } from '../structure';
import { isReportable } from './entries';

/** By node. A class ran if its constructor did, and whatever holds a function that ran is in use too. */
export function observedAmong(
  unreached: Iterable<number>,
  structure: Structure,
  coverage: Coverage,
): Map<number, EvidenceOfUse> {
  const { table } = structure;
  const open = new Set(unreached);
  const observed = new Map<number, EvidenceOfUse>();
  const note = (symbol: LinkedSymbol | undefined, evidence: EvidenceOfUse): void => {
    if (!symbol || observed.get(symbol.node)?.current) return;
    if (open.has(symbol.node)) observed.set(symbol.node, evidence);
    note(table.at(symbol.parent), evidence);
  };
  for (const node of open) {
    const symbol = table.get(node);
    for (const part of [symbol, ...structure.childrenOf(node).filter((it) => !isReportable(it))]) {
      const evidence = coverage.evidenceOfUse(part);
      if (evidence) note(symbol, evidence);
    }
  }
  return observed;
}

/** Completes "It is …". */
export const observedReason = ({ test }: EvidenceOfUse): string =>
  `executed ${test === undefined ? 'outside the tests' : `by ${test}`}, as the imported coverage shows`;

export const OUTDATED_EVIDENCE =
  'it ran in the imported coverage, before it or code that ran with it was edited';
