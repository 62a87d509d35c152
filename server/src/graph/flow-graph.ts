import { Reason } from '../model/confidence';
import { digestOf } from '../model/digest';
import { Trait } from '../model/facts';
import { holder, Slot, type IndexedFile, type LinkedSymbol } from '../model/linked';
import { weigh, type Candidate, type FanKey } from './candidates';
import { columnOf, concatenate, Groups } from './groups';
import { isOfMethodSet } from './method-sets';
import type { Structure } from './structure';
import { has } from './symbol-table';

/** A call follows its value through at most this many holders. References keep the rest alive. */
const MAX_HOLDERS = 300;
/** What is left of the confidence each time that a value is followed by a field's or method's name alone. */
const BY_NAME_SHARE = 0.4;

export const nodeOf = (held: number): number => Math.floor(held / Slot.Count);

/** Joins every file's steps between holders, to tell which functions can reach a call. */
export class FlowGraph {
  readonly steps: Int32Array;
  private byDestination: Groups | undefined;
  private readonly sources = new Map<number, readonly number[]>();

  constructor(
    private readonly structure: Structure,
    files: readonly IndexedFile[],
  ) {
    this.steps = concatenate(files.map((file) => digestOf(file).flows));
  }

  /** Adds to `visited` the nodes that the answer depends on, together with the symbols of their names. */
  candidatesOf({ node, detail, fromTest }: FanKey, visited: number[]): Candidate[] {
    const { table } = this.structure;
    visited.push(node);
    if (detail !== Slot.Self && this.sourcesOf(holder(node, detail)).length === 0) return [];
    const shares = new Map<number, number>().set(holder(node, detail), 1);
    const reached: LinkedSymbol[] = [];
    const shareOf: number[] = [];
    let followed = 0;
    for (const [current, share] of shares) {
      visited.push(nodeOf(current));
      const symbol = table.at(nodeOf(current));
      if (current % Slot.Count === Slot.Self) {
        for (const target of [nodeOf(current), ...(symbol?.constructors ?? [])]) {
          const callee = table.at(target);
          if (callee) shareOf[reached.push(callee) - 1] = share;
        }
        for (const wrapper of this.wrappersOf(symbol, node))
          if (!shares.has(wrapper)) shares.set(wrapper, share);
      } else if (followed++ < MAX_HOLDERS) {
        const next = symbol || current % Slot.Count === Slot.Value ? share : share * BY_NAME_SHARE;
        for (const source of this.sourcesOf(current)) {
          const byName = source % Slot.Count === Slot.Value && symbol && !table.at(nodeOf(source));
          if (!shares.has(source)) shares.set(source, byName ? next * BY_NAME_SHARE : next);
        }
      }
    }
    return weigh(this.structure, reached, Reason.Flow, fromTest).map((it, at) => ({
      ...it,
      // A value that was followed by a name alone may not get here at all.
      share: shareOf[at] === 1 ? it.share : it.onward * (shareOf[at] ?? 1),
      onward: it.onward * (shareOf[at] ?? 1),
    }));
  }

  /** What runs in place of a decorated function, except where its own decorator calls what it was given. */
  private wrappersOf(symbol: LinkedSymbol | undefined, holderNode: number): number[] {
    if (!symbol || !has(symbol, Trait.Decorated)) return [];
    const { parents } = this.structure.table;
    return this.recordedSources(holder(symbol.node, Slot.Value)).filter(
      (source) => source % Slot.Count === Slot.Self && parents[nodeOf(source)] !== holderNode,
    );
  }

  private sourcesOf(destination: number): readonly number[] {
    let sources = this.sources.get(destination);
    if (!sources) {
      const implied = this.impliedSources(nodeOf(destination), destination % Slot.Count);
      sources = this.recordedSources(destination).concat(implied);
      this.sources.set(destination, sources);
    }
    return sources;
  }

  /** The steps that no one file can know: across overrides, and between a member and its bare name. */
  private impliedSources(node: number, slot: number): number[] {
    const { structure } = this;
    const { table } = structure;
    const symbol = table.at(node);
    if (!symbol) {
      if (slot !== Slot.Field) return [];
      const fields = structure.symbolsNamed(node).filter(({ kind }) => kind === 'property');
      return [
        holder(node, Slot.Value),
        ...fields.map((it) => holder(it.node, it.callable ? Slot.Result : Slot.Value)),
      ];
    }
    if (!structure.isMember(symbol) || symbol.kind === 'constructor') return [];
    const inwards = slot >= Slot.FirstParameter;
    const declared = inwards ? structure.overriddenBy(node) : structure.overridesOf(node);
    const related = declared.concat(this.acrossInterfaces(symbol, inwards));
    const byName = slot !== Slot.Result && this.recordedSources(holder(symbol.nameNode, slot)).length > 0;
    return (byName ? [...related, symbol.nameNode] : related).map((it) => holder(it, slot));
  }

  /** Where no declaration ties a method to an interface, its name and its number of parameters do. */
  private acrossInterfaces(method: LinkedSymbol, inwards: boolean): number[] {
    const { structure } = this;
    if (inwards === isOfMethodSet(structure, method)) return [];
    return structure.nodesNamed(method.nameNode).filter((node) => {
      if (inwards && !structure.dispatching[node]) return false;
      const other = structure.table.get(node);
      return other.callable && other.most === method.most && isOfMethodSet(structure, other) === inwards;
    });
  }

  private recordedSources(destination: number): number[] {
    const { steps, structure } = this;
    const byDestination = (this.byDestination ??= new Groups(
      columnOf(steps, 2, 0).map(nodeOf),
      structure.table.nodes.size,
    ));
    const node = nodeOf(destination);
    const sources: number[] = [];
    for (let at = byDestination.start(node), end = byDestination.end(node); at < end; at++) {
      const row = byDestination.at(at) * 2;
      if (steps[row] === destination) sources.push(steps[row + 1] ?? 0);
    }
    return sources;
  }
}
