/** The numbers by which a question finds the files that it needs, so that the cache can leave the rest packed. */
import { Reason } from './confidence';
import { Trait } from './facts';
import { Target, type IndexedFile, type LinkedFile } from './linked';

/** The columns of a row of `Digest.symbols`. `Flags` are `Shaped`. */
export const Brief = { Node: 0, Parent: 1, Name: 2, Flags: 3, Width: 4 } as const;
export const Shaped = { Structural: 1, InLiteral: 2 } as const;

export interface Digest {
  /** In the order of `LinkedFile.symbols`. */
  symbols: Int32Array;
  /** Pairs of a type and one of its ancestors. */
  ancestors: Int32Array;
  overrides: Int32Array;
  offers: Int32Array;
  /** The `mention` of every target of a site, each once. */
  mentions: Int32Array;
  flows: Int32Array;
}

export const DIGEST_PARTS = ['symbols', 'ancestors', 'overrides', 'offers', 'mentions', 'flows'] as const;

/** A node, and the way in which a site leads on from it: to itself and its overrides, or to one kind of fan. */
export function mention(node: number, reason: number): number {
  if (reason === Reason.Computed || reason === Reason.Escape) return 4 * node + 3;
  return 4 * node + (reason < Reason.Name ? 0 : reason === Reason.TopLevelName ? 1 : 2);
}

export const mentioned = (mention: number): number => mention >> 2;

const digests = new WeakMap<IndexedFile, Digest>();

function distinct(nodes: Int32Array): Int32Array {
  nodes.sort();
  let kept = 0;
  for (const node of nodes) if (kept === 0 || node !== nodes[kept - 1]) nodes[kept++] = node;
  return nodes.slice(0, kept);
}

class LinkedDigest implements Digest {
  readonly symbols: Int32Array;
  readonly ancestors: Int32Array;
  readonly overrides: Int32Array;
  readonly flows: Int32Array;

  constructor(private readonly linked: LinkedFile) {
    const symbols = (this.symbols = new Int32Array(linked.symbols.length * Brief.Width));
    const pairs: number[] = [];
    let at = 0;
    for (const { node, parent, nameNode, traits, shape, ancestors } of linked.symbols) {
      symbols[at + Brief.Node] = node;
      symbols[at + Brief.Parent] = parent;
      symbols[at + Brief.Name] = nameNode;
      symbols[at + Brief.Flags] =
        (traits & Trait.Structural ? Shaped.Structural : 0) | (shape >= 0 ? Shaped.InLiteral : 0);
      if (ancestors) for (const ancestor of ancestors) pairs.push(node, ancestor);
      at += Brief.Width;
    }
    this.ancestors = pairs.length > 0 ? new Int32Array(pairs) : NONE;
    this.overrides = linked.overrides;
    this.flows = linked.flows;
  }

  // The rest serve only a first question and the cache, so they are not kept.
  get offers(): Int32Array {
    return new Int32Array(this.linked.offers);
  }

  get mentions(): Int32Array {
    const { targets } = this.linked;
    const nodes = new Int32Array(targets.length / Target.Width);
    for (let row = 0; row < nodes.length; row++) {
      const at = row * Target.Width;
      nodes[row] = mention(targets[at + Target.Node] ?? 0, targets[at + Target.Reason] ?? 0);
    }
    return distinct(nodes);
  }
}

const NONE = new Int32Array(0);

export function digestOf(file: IndexedFile): Digest {
  let digest = digests.get(file);
  if (!digest) digests.set(file, (digest = new LinkedDigest(file.linked)));
  return digest;
}

/** For a file from the cache, whose links then need not be unpacked to make it. */
export function rememberDigest(file: IndexedFile, digest: Digest): void {
  digests.set(file, digest);
}
