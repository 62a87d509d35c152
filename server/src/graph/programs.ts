/**
 * Which files can run together. A file that no other uses starts a **program**, made of all that it uses, directly
 * or not. An object can get from its class to a call only inside a program that has both files.
 */
import { Brief, digestOf, mentioned } from '../model/digest';
import type { IndexedFile } from '../model/linked';
import type { NodeTable } from '../model/nodes';
import { sameNumbers } from './differences';
import type { SymbolTable } from './symbol-table';

/** A file in this many programs counts as being in all, which keeps the work linear. */
const MOST_PROGRAMS = 32;
/** So does a project's core, whose objects its plug-ins get without naming it. */
const CORE = { programs: 3, share: 0.2 };

interface Ties {
  /** By file number: the files whose symbols it names or offers. */
  uses: number[];
  /** The files of the types that it gives members to. Each of those brings this one along. */
  extended: number[];
}

function tiesOf(table: SymbolTable, file: IndexedFile, own: number): Ties {
  const { mentions, offers, symbols } = digestOf(file);
  const [uses, extended] = [new Set<number>(), new Set<number>()];
  const note = (files: Set<number>, node: number): void => {
    const other = table.has(node) ? table.fileNumberOf(node) : own;
    if (other !== own) files.add(other);
  };
  for (const mention of mentions) note(uses, mentioned(mention));
  for (const node of offers) note(uses, node);
  for (let at: number = Brief.Parent; at < symbols.length; at += Brief.Width)
    note(extended, symbols[at] ?? -1);
  const sorted = (files: Set<number>): number[] => [...files].sort((a, b) => a - b);
  return { uses: sorted(uses), extended: sorted(extended) };
}

const latest = new WeakMap<NodeTable, { files: readonly IndexedFile[]; programs: Programs }>();

export class Programs {
  /** For each file, the numbers of its programs, in order. */
  private readonly lists: Int32Array;
  private readonly counts: Uint8Array;
  private readonly enoughForAll: number;

  private constructor(private readonly ties: readonly Ties[]) {
    this.lists = new Int32Array(ties.length * MOST_PROGRAMS);
    this.counts = new Uint8Array(ties.length);
    const brings = ties.map(({ uses }) => uses.slice());
    ties.forEach(({ extended }, file) => extended.forEach((other) => brings[other]?.push(file)));
    const isUsed = new Uint8Array(ties.length);
    for (const files of brings) for (const file of files) isUsed[file] = 1;
    let program = 0;
    for (let file = 0; file < ties.length; file++) if (!isUsed[file]) this.spread(file, program++, brings);
    // What is left lies in or below a cycle that nothing else uses.
    for (let file = 0; file < ties.length; file++)
      if (!this.counts[file]) this.spread(file, program++, brings);
    this.enoughForAll = Math.min(MOST_PROGRAMS, Math.max(CORE.programs, CORE.share * program));
  }

  /** Most edits change no file's ties, and then nothing is worked out again. */
  static of(table: SymbolTable): Programs {
    const { files, nodes } = table;
    const known = latest.get(nodes);
    const areSameFiles =
      known?.files.length === files.length && files.every((it, at) => it.path === known.files[at]?.path);
    const before = areSameFiles ? known.programs.ties : [];
    const ties = files.map((file, at) => {
      const old = before[at];
      if (old && file === known?.files[at]) return old;
      const now = tiesOf(table, file, at);
      return old && sameNumbers(old.uses, now.uses) && sameNumbers(old.extended, now.extended) ? old : now;
    });
    const programs = known && ties.every((it, at) => it === before[at]) ? known.programs : new Programs(ties);
    latest.set(nodes, { files, programs });
    return programs;
  }

  /** Whether some program has both files, given by their numbers. */
  together(first: number, second: number): boolean {
    const { lists, counts } = this;
    if (Math.max(counts[first] ?? 0, counts[second] ?? 0) >= this.enoughForAll) return true;
    let [a, b] = [first * MOST_PROGRAMS, second * MOST_PROGRAMS];
    const [endA, endB] = [a + (counts[first] ?? 0), b + (counts[second] ?? 0)];
    while (a < endA && b < endB) {
      const difference = (lists[a] ?? 0) - (lists[b] ?? 0);
      if (difference === 0) return true;
      if (difference < 0) a++;
      else b++;
    }
    return false;
  }

  private spread(start: number, program: number, brings: readonly number[][]): void {
    const { lists, counts } = this;
    const waiting = [start];
    for (let file = waiting.pop(); file !== undefined; file = waiting.pop()) {
      const count = counts[file] ?? 0;
      const next = file * MOST_PROGRAMS + count;
      // All that a full file brings is full too.
      if (count === MOST_PROGRAMS || (count > 0 && lists[next - 1] === program)) continue;
      lists[next] = program;
      counts[file] = count + 1;
      for (const other of brings[file] ?? []) waiting.push(other);
    }
  }
}
