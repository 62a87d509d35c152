import { Reason } from '../model/confidence';
import type { Explained, GraphSymbol } from '../model/snapshot';
import { candidatesOf } from './candidates';
import { explain } from './edges';
import type { Structure } from './structure';
import { type SymbolTable } from './symbol-table';

/** What is declared to extend or override a type or member, and what fits it by its shape. */
export function implementationsOf(
  table: SymbolTable,
  structure: Structure,
  node: number,
): (Explained & { symbol: GraphSymbol })[] {
  const subject = structure.table.get(node);
  const declared = [...structure.descendantsOf(node).map((it) => it.node), ...structure.overridesOf(node)];
  const beliefs = new Map(declared.map((it) => [it, explain(Reason.Declared)]));
  const members = structure.isMember(subject)
    ? [subject]
    : structure.membersOf(subject).filter(({ callable }) => callable);
  for (const member of members) {
    const detail = member !== subject ? node : member.shape >= 0 ? member.node : member.parent;
    for (const match of candidatesOf(structure, {
      reason: Reason.Override,
      node: member.node,
      detail,
      fromTest: true,
    })) {
      const symbol = table.get(match.node);
      const whole = member === subject ? symbol : table.at(symbol.parent);
      const fits =
        match.reason === Reason.Structural &&
        (member === subject || whole?.kind === 'class' || whole?.kind === 'variable');
      if (whole && fits && !beliefs.has(whole.node)) beliefs.set(whole.node, explain(Reason.Structural));
    }
  }
  return [...beliefs]
    .map(([it, belief]) => ({ ...belief, symbol: table.get(it) }))
    .sort((a, b) => table.compare(a.symbol, b.symbol));
}
