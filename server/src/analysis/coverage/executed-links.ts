import type { GraphSymbol, Guess, Snapshot } from '../../model/snapshot';
import { strongComponents } from '../structure/components';

/** The graph among code that ran. A chain through a function that never did cannot be why two others run together. */
export class ExecutedLinks {
  private readonly numbers = new Map<string | readonly Guess[], number>();
  private readonly next: number[][] = [];
  private readonly callers = new Map<string, Set<GraphSymbol>>();
  /** By node: a bit for each of the asked symbols that it leads to. */
  private readonly reached: Uint32Array[] = [];
  private readonly bits: ReadonlyMap<string, number>;

  constructor(
    snapshot: Snapshot,
    executed: ReadonlySet<string>,
    asked: readonly GraphSymbol[],
    minConfidence: number,
  ) {
    const { graph } = snapshot;
    const passes = ({ id, callable, kind }: GraphSymbol): boolean =>
      kind !== 'module' && kind !== 'test' && (!callable || executed.has(id));
    this.bits = new Map(asked.map(({ id }, at) => [id, at]));
    graph.walkCertain((from, to, isCall) => {
      if (!passes(from) || !passes(to)) return;
      this.link(from.id, to.id);
      if (isCall && this.bits.has(to.id))
        this.callers.set(to.id, (this.callers.get(to.id) ?? new Set<GraphSymbol>()).add(from));
    });
    graph.walkUncertain(minConfidence, (from, guesses) => {
      if (!passes(from)) return;
      const isNew = !this.numbers.has(guesses);
      this.link(from.id, guesses);
      for (const { to, confidence } of isNew ? guesses : [])
        if (confidence >= minConfidence && passes(to)) this.link(guesses, to.id);
    });
    for (const id of executed) {
      const symbol = graph.symbolById(id);
      const parent = symbol && graph.parentOf(symbol);
      if (parent?.callable && passes(parent)) this.link(parent.id, id);
    }
    this.close();
  }

  /** Whether a chain leads from one to the other, in either direction. */
  joins(a: GraphSymbol, b: GraphSymbol): boolean {
    return this.leads(a, b) || this.leads(b, a);
  }

  commonCallerOf(a: GraphSymbol, b: GraphSymbol): GraphSymbol | undefined {
    const [one, other] = [this.callers.get(a.id), this.callers.get(b.id)];
    if (one && other) for (const caller of one) if (other.has(caller)) return caller;
    return undefined;
  }

  private leads(from: GraphSymbol, to: GraphSymbol): boolean {
    const bit = this.bits.get(to.id) ?? 0;
    return (((this.reached[this.numbers.get(from.id) ?? -1]?.[bit >> 5] ?? 0) >>> (bit & 31)) & 1) === 1;
  }

  private link(from: string | readonly Guess[], to: string | readonly Guess[]): void {
    const [source = 0, target = 0] = [from, to].map((key) => {
      if (!this.numbers.has(key)) this.numbers.set(key, this.next.push([]) - 1);
      return this.numbers.get(key);
    });
    this.next[source]?.push(target);
  }

  private close(): void {
    const ownBits = new Map([...this.bits].map(([id, bit]) => [this.numbers.get(id), bit]));
    const nothing = new Uint32Array(Math.ceil(this.bits.size / 32));
    for (const members of strongComponents(this.next)) {
      const beyond = new Set(
        members.flatMap((node) => (this.next[node] ?? []).flatMap((to) => [this.reached[to] ?? nothing])),
      );
      beyond.delete(nothing);
      const own = members.flatMap((node) => ownBits.get(node) ?? []);
      // Most nodes add nothing to their one successor, and share its bits.
      const isPassing = own.length === 0 && beyond.size <= 1;
      const bits = isPassing ? ([...beyond][0] ?? nothing) : nothing.slice();
      for (const other of isPassing ? [] : beyond)
        for (let at = 0; at < bits.length; at++) bits[at] = (bits[at] ?? 0) | (other[at] ?? 0);
      for (const bit of own) bits[bit >> 5] = (bits[bit >> 5] ?? 0) | (1 << (bit & 31));
      for (const node of members) this.reached[node] = bits;
    }
  }
}
