/** What the checks of `scan` share. */
import { append } from '../../common/collections';
import type { Scope } from '../../model/answer';
import type { BodyCheck, Position } from '../../model/bodies';
import type { ProblemKind, Urgency } from '../../model/scan';
import type { Edge, Graph, GraphSymbol, Snapshot } from '../../model/snapshot';
import { positionKey, type ReadBodies, type ReadFile, readFiles, type ReadFunction } from '../bodies';
import { isInScope } from '../refs';

export interface Spot extends Position {
  path: string;
}

/** A problem before it is ranked. */
export interface Found {
  kind: ProblemKind;
  /** Tells it from the others of its kind, and holds no line number. */
  key: string;
  at: Spot;
  symbol?: GraphSymbol;
  message: string;
  /** What it would deserve on certain evidence. */
  urgency: Urgency;
  /** How bad it is among those of its urgency, from 0 to 1. */
  weight: number;
  confidence: number;
  /** By default, it rests on a guess when its confidence is below 1. */
  isGuess?: boolean;
  related: { at: Spot; note: string }[];
}

export interface CertainUse extends Position {
  from: GraphSymbol;
  to: GraphSymbol;
  isCall: boolean;
}

/** From 0 to 1, and a half at `middle`. */
export const saturated = (amount: number, middle: number): number => amount / (amount + middle);

export const siteOfEdge = ({ from, line, column }: Edge | CertainUse): Spot => ({
  path: from.path,
  line,
  column,
});

/** An item without a key is in no group. */
export function grouping<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key | undefined): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) append(groups, key, item);
  }
  return groups;
}

export class ScanContext {
  readonly snapshot: Snapshot;
  readonly graph: Graph;
  readonly files: readonly ReadFile[];
  readonly functions: readonly ReadFunction[];
  private certain: CertainUse[] | undefined;
  private readonly indexes = new Map<'from' | 'to', Map<string, CertainUse[]>>();
  private readonly sites = new Map<string, Map<string, CertainUse[]>>();

  constructor(
    read: ReadBodies,
    readonly scope: Scope,
  ) {
    this.snapshot = read.snapshot;
    this.graph = read.snapshot.graph;
    this.files = readFiles(read, scope);
    this.functions = this.files.flatMap((it) => it.functions);
  }

  filesFor(check: BodyCheck): ReadFile[] {
    return this.files.filter(({ unchecked }) => !unchecked.includes(check));
  }

  /** Every call and reference from within the scope, however weak. */
  edgesTo(symbol: GraphSymbol): Edge[] {
    return this.graph.edgesTo(symbol).filter(({ from }) => isInScope(this.snapshot, from, this.scope));
  }

  /** The certain calls and references within the scope that start, or end, at a symbol. */
  uses(end: 'from' | 'to', { id }: GraphSymbol): readonly CertainUse[] {
    this.certain ??= this.certainUses();
    const index = this.indexes.get(end) ?? grouping(this.certain, (use) => use[end].id);
    this.indexes.set(end, index);
    return index.get(id) ?? [];
  }

  /** What the name at a place certainly means. */
  meaningsAt(path: string, position: Position): GraphSymbol[] {
    const sites = this.sites.get(path) ?? grouping(this.certainUses(path), positionKey);
    this.sites.set(path, sites);
    return sites.get(positionKey(position))?.map(({ to }) => to) ?? [];
  }

  private certainUses(path?: string): CertainUse[] {
    const uses: CertainUse[] = [];
    this.graph.walkCertain((from, to, isCall, line, column) => {
      if (isInScope(this.snapshot, from, this.scope)) uses.push({ from, to, isCall, line, column });
    }, path);
    return uses;
  }
}
