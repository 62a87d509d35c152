/** The steps by which being in use spreads from symbol to symbol. */
import { Reason } from '../../model/confidence';
import { Trait } from '../../model/facts';
import type { IndexedFile, LinkedSymbol } from '../../model/linked';
import { candidatesOf } from '../candidates';
import type { Edges } from '../edges';
import { append, Groups } from '../groups';
import type { Structure } from '../structure';
import { has } from '../symbol-table';
import { entryPointsOf, isKept } from './entries';

/** Steps that no site makes. Like the structure, they outlast edits inside bodies. */
export class ImpliedSteps {
  readonly entries: ReadonlyMap<number, string>;
  readonly leaving: Groups;
  readonly targets: Int32Array;
  /** Tests that stand in a production file, and so must not be kept with it. */
  readonly testsInProduction: number[] = [];
  private readonly sources: Int32Array;
  private arriving: Groups | undefined;
  /** Overrides of public API, which its users can reach once their classes are in use. */
  readonly publicOverrides: [base: number, override: number][] = [];

  constructor(
    private readonly structure: Structure,
    private readonly files: readonly IndexedFile[],
  ) {
    const { table } = structure;
    const [from, to]: [number[], number[]] = [[], []];
    const add = (source: number, target: number): void => void (from.push(source), to.push(target));
    for (const { linked } of table.files) {
      for (const symbol of linked.symbols) {
        const parent = table.at(symbol.parent);
        if (!parent) continue;
        if (symbol.kind === 'test' && !table.fileOf(symbol).role.test)
          this.testsInProduction.push(symbol.node);
        else if (isKept(structure, symbol)) add(parent.node, symbol.node);
        if (parent.kind === 'class' && symbol.callable) add(symbol.node, parent.node);
        if (!has(symbol, Trait.OutsideBase)) continue;
        // The outside base may also call what a mixin brings.
        for (const mixin of symbol.ancestors ?? []) {
          if (has(table.at(mixin) ?? symbol, Trait.OutsideBase)) continue;
          for (const member of structure.childrenOf(mixin))
            if (!has(member, Trait.Private)) add(symbol.node, member.node);
        }
      }
    }
    this.sources = Int32Array.from(from);
    this.leaving = new Groups(this.sources, table.size);
    this.targets = Int32Array.from(to);
    this.entries = entryPointsOf(structure, files);
    for (const node of this.entries.keys()) {
      const member = table.get(node);
      if (!structure.isMember(member) || !structure.dispatching[node]) continue;
      const key = {
        reason: Reason.Override,
        node,
        detail: member.shape >= 0 ? node : member.parent,
        fromTest: false,
      };
      for (const candidate of candidatesOf(structure, key)) this.publicOverrides.push([node, candidate.node]);
    }
  }

  sourcesOf(node: number): number[] {
    this.arriving ??= new Groups(this.targets, this.structure.table.size);
    return Array.from(this.arriving.of(node), (row) => this.sources[row] ?? 0);
  }

  /** Whether the roles, settings and manifests that it was made for still stand. */
  describes(files: readonly IndexedFile[]): boolean {
    return files.every((file, at) => {
      const old = this.files[at];
      const sameEntries =
        file.entry === old?.entry && String(file.linked.entries) === String(old?.linked.entries);
      return (
        file === old ||
        (sameEntries &&
          file.role === old?.role &&
          file.root === old.root &&
          file.linked.publishes === old.linked.publishes)
      );
    });
  }
}

/** Marks what is reachable, in rounds. A symbol keeps the mark of the first round that reached it. */
export class Reach {
  readonly marks: Uint8Array;
  /** A member that is only guessed at or dispatched to can run only once its class is in use. */
  private readonly waiting = new Map<number, number[]>();

  constructor(
    private readonly edges: Edges,
    private readonly implied: ImpliedSteps,
  ) {
    this.marks = new Uint8Array(edges.vertexCount);
  }

  spread(mark: number, starts: Iterable<number>, possible: Iterable<number> = []): void {
    const { edges, marks, implied, waiting } = this;
    const { leaving, table } = edges;
    const queue: number[] = [];
    const visit = (vertex: number): void => {
      if (marks[vertex] !== 0) return;
      marks[vertex] = mark;
      queue.push(vertex);
    };
    const visitWithOwner = ({ node, parent }: LinkedSymbol): void => {
      if (marks[node] !== 0) return;
      if (marks[parent] === 0) append(waiting, parent, node);
      else visit(node);
    };
    for (const node of starts) visit(node);
    for (const node of possible) visitWithOwner(table.get(node));
    for (let vertex = queue.pop(); vertex !== undefined; vertex = queue.pop()) {
      const isFan = edges.isFan(vertex);
      for (let at = leaving.start(vertex), end = leaving.end(vertex); at < end; at++) {
        const row = leaving.at(at);
        if (isFan) visitWithOwner(table.get(edges.to(row)));
        // A function that flows to a call is alive only through the reference that set it flowing.
        else if (edges.reason(row) !== Reason.Flow) visit(edges.to(row));
      }
      if (isFan) continue;
      for (let at = implied.leaving.start(vertex), end = implied.leaving.end(vertex); at < end; at++) {
        visit(implied.targets[implied.leaving.at(at)] ?? 0);
      }
      waiting.get(vertex)?.forEach(visit);
    }
  }
}
