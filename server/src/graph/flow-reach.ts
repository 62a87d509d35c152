/** Follows a function forwards as a value, to tell which calls are worth following back. See `FlowGraph`. */
import { Trait } from '../model/facts';
import { holder, Slot, type LinkedSymbol } from '../model/linked';
import { nodeOf, type FlowGraph } from './flow-graph';
import { columnOf, Groups } from './groups';
import type { Structure } from './structure';
import { has } from './symbol-table';

/** A function that goes further than this is asked of the whole graph. */
const MAX_HOLDERS = 1000;

/** At least the holders for which `FlowGraph` implies this one as a source. */
function impliedDestinations(structure: Structure, node: number, slot: number): number[] {
  const symbol = structure.table.at(node);
  if (!symbol) return [holder(node, Slot.Field), ...structure.nodesNamed(node).map((it) => holder(it, slot))];
  const asField = symbol.kind === 'property' ? [holder(symbol.nameNode, Slot.Field)] : [];
  if (!structure.isMember(symbol) || symbol.kind === 'constructor') return asField;
  const { dispatching } = structure;
  const namesakes = structure
    .nodesNamed(symbol.nameNode)
    .filter((it) => dispatching[node] || dispatching[it]);
  const related = [...structure.overridesOf(node), ...structure.overriddenBy(node), ...namesakes];
  return [...asField, ...related.map((it) => holder(it, slot))];
}

/** At least the holders through which a call can reach the symbol. Undefined when they are very many. */
export function holdersOf(
  structure: Structure,
  { steps }: FlowGraph,
  subject: LinkedSymbol,
): Set<number> | undefined {
  const { table } = structure;
  const { node, parent, kind } = subject;
  const constructs = kind === 'constructor' || table.at(parent)?.constructors?.includes(node);
  const classes = constructs ? [parent, ...structure.descendantsOf(parent).map((it) => it.node)] : [];
  const holders = new Set([node, ...classes].map((it) => holder(it, Slot.Self)));
  const bySource = new Groups(columnOf(steps, 2, 1).map(nodeOf), table.size);
  for (const current of holders) {
    if (holders.size > MAX_HOLDERS) return undefined;
    const slot = current % Slot.Count;
    for (const row of bySource.of(nodeOf(current))) {
      const [destination = 0, source] = [steps[2 * row], steps[2 * row + 1]];
      if (source !== current) continue;
      holders.add(destination);
      // A wrapper runs wherever the function that it wraps is called.
      const wrapped =
        slot === Slot.Self && destination % Slot.Count === Slot.Value && table.at(nodeOf(destination));
      if (wrapped && has(wrapped, Trait.Decorated)) holders.add(holder(wrapped.node, Slot.Self));
    }
    if (slot !== Slot.Self)
      for (const it of impliedDestinations(structure, nodeOf(current), slot)) holders.add(it);
  }
  return holders;
}
