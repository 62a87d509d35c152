import type { LinkedSymbol } from '../../model/linked';
import type { GraphSymbol } from '../../model/snapshot';
import type { Spread, TestReach, Trace, WalkBack } from '../../model/test-reach';
import { Groups } from '../groups';
import type { TestLinks } from './links';

/** A surer chain is followed again only when it is this much surer, which bounds the rounds. */
const WORTH_ANOTHER_ROUND = 1.1;

export class GraphTestReach implements TestReach<GraphSymbol> {
  constructor(private readonly links: TestLinks) {}

  testsIn(container?: GraphSymbol): GraphSymbol[] {
    const { table } = this.links;
    const isInside = (node: number): boolean =>
      node >= 0 && (node === container?.node || isInside(table.parents[node] ?? -1));
    return (container ? [table.fileOf(table.get(container.node))] : table.files).flatMap(({ linked }) => {
      const tests = linked.symbols.filter(({ kind }) => kind === 'test');
      const suites = new Set<number>();
      for (const { parent } of tests)
        for (let at = parent; at >= 0; at = table.parents[at] ?? -1) suites.add(at);
      return tests.filter(({ node }) => !suites.has(node) && (!container || isInside(node)));
    });
  }

  heirsOf({ node }: GraphSymbol): GraphSymbol[] {
    const { table, structure } = this.links;
    const test = table.get(node);
    if (table.at(test.parent)?.kind !== 'class') return [];
    const inherits = (type: LinkedSymbol): boolean =>
      structure.membersOf(type).find(({ name }) => name === test.name)?.node === node;
    return structure
      .descendantsOf(test.parent)
      .filter(inherits)
      .sort((a, b) => table.compare(a, b));
  }

  walkBack(starts: readonly GraphSymbol[], how: WalkBack<GraphSymbol>): Map<string, Trace<GraphSymbol>> {
    const { links } = this;
    const { table } = links;
    const { minConfidence = 0 } = how;
    // A fan's trace is that of the member which led to it.
    const traces = new Map<number, Trace<GraphSymbol>>();
    for (const symbol of starts) traces.set(symbol.node, { symbol, depth: 0, confidence: 1, via: symbol });
    const waiting = new Set(traces.keys());
    for (const node of waiting) {
      waiting.delete(node);
      const from = traces.get(node);
      if (!from || (from.depth > 0 && node < table.size && how.passes?.(from.symbol) === false)) continue;
      links.usersOf(node, (user, link, share) => {
        const confidence = from.confidence * share;
        if (!(link & how.links) || confidence < minConfidence) return;
        const known = traces.get(user)?.confidence ?? -1;
        if (confidence <= known || (confidence < 1 && confidence < known * WORTH_ANOTHER_ROUND)) return;
        const step = user < table.size && {
          symbol: table.get(user),
          depth: from.depth + 1,
          via: from.symbol,
        };
        traces.set(user, { ...from, ...step, confidence });
        waiting.add(user);
      });
    }
    const found = new Map<string, Trace<GraphSymbol>>();
    for (const [node, trace] of traces) if (node < table.size) found.set(trace.symbol.id, trace);
    return found;
  }

  spreader(kinds: number): Spread<GraphSymbol> {
    const { size } = this.links;
    const [users, used]: [number[], number[]] = [[], []];
    for (let node = 0; node < size; node++)
      this.links.usersOf(node, (user, link) => {
        if (!(link & kinds)) return;
        users.push(user);
        used.push(node);
      });
    const leaving = new Groups(Int32Array.from(users), size);
    const targets = Int32Array.from(used, (_, at) => used[leaving.at(at)] ?? 0);
    const [masks, isWaiting] = [new Int32Array(size), new Uint8Array(size)];
    return (lists) => {
      masks.fill(0);
      let next: number[] = [];
      const mark = (node: number, bits: number): void => {
        if ((bits & ~(masks[node] ?? 0)) === 0) return;
        masks[node] = (masks[node] ?? 0) | bits;
        if (!isWaiting[node]) next.push(node);
        isWaiting[node] = 1;
      };
      lists.forEach((starts, bit) => {
        for (const { node } of starts) mark(node, 1 << bit);
      });
      while (next.length > 0) {
        const round = next;
        next = [];
        for (const node of round) {
          isWaiting[node] = 0;
          const bits = masks[node] ?? 0;
          for (let at = leaving.start(node), end = leaving.end(node); at < end; at++)
            mark(targets[at] ?? 0, bits);
        }
      }
      return masks;
    };
  }
}
