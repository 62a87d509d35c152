/** What the graph has no path to, and a capture saw run. */
import type { Coverage, EvidenceOfUse } from '../../model/coverage';
import type { LinkedSymbol } from '../../model/linked';
import type { Structure } from '../structure';
import { isReportable } from './entries';
import { Mark } from './reach';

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

/**
 * What ran was called by something that the graph does not see, which need not be a test. So it counts as an entry
 * point of production code, unless it lies in a test or in what only tests reach. `marks` know nothing of coverage.
 */
export function entriesAmong(
  observed: ReadonlyMap<number, EvidenceOfUse>,
  { table }: Structure,
  marks: Uint8Array,
): { production: number[]; tests: number[] } {
  const isOfTests = (node: number): boolean =>
    marks[node] === Mark.Unreached
      ? table.inTest(table.get(node)) || isOfTests(table.get(node).parent)
      : marks[node] === Mark.Tests;
  const ran = [...observed].flatMap(([node, { current }]) => (current ? node : []));
  return { production: ran.filter((node) => !isOfTests(node)), tests: ran.filter(isOfTests) };
}

/** Completes "It is …". */
export const observedReason = ({ test }: EvidenceOfUse): string =>
  `executed ${test === undefined ? 'outside the tests' : `by ${test}`}, as the imported coverage shows`;

export const OUTDATED_EVIDENCE =
  'it ran in the imported coverage, before it or code that ran with it was edited';
