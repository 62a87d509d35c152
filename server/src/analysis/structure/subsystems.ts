/** Groups of files that use each other more than they use the rest. */
import { groupBy, mostFirst, sum, tally } from '../../common/collections';
import type { Scope } from '../../model/answer';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';
import type { Subsystem } from '../../model/structure';
import { pageOf, rounded } from '../outcome';
import { bySource, fileRef, symbolRef } from '../refs';
import { dependenciesOf } from './dependencies';
import { folderOf, stepsBetween } from './folder-steps';
import { labelsOf, termsOf } from './labels';
import type { Tie } from './measures';
import type { Usage } from './usage';

const MOST_SYMBOLS = 5;
/** People put what belongs together near each other, so a link says more within a folder, or a step or two from it. */
const NEARNESS = [2.5, 2, 1.3];

export const linesIn = ({ graph }: Snapshot, { path }: SourceFile): number =>
  graph.symbolsIn(path)[0]?.endLine ?? 0;

/** A tie from each file to each that it imports or uses. One to a file that all use says little of where either belongs. */
export function tiesAmong(
  snapshot: Snapshot,
  files: readonly SourceFile[],
  usage: Usage,
  scope: Scope,
): Tie[] {
  const numbers = new Map(files.map(({ path }, at) => [path, at]));
  const imports = groupBy(dependenciesOf(snapshot, scope).links, ({ from }) => from);
  const users = new Map<number, number>();
  const ties = files.flatMap((file, from) => {
    const amounts = new Map<string, number>();
    for (const { path } of usage.borrowed.get(file.path) ?? []) tally(amounts, path);
    for (const { to } of imports.get(file) ?? []) tally(amounts, to.path, 0.5);
    return [...amounts].flatMap(([path, amount]): Tie[] => {
      const to = numbers.get(path);
      if (to === undefined) return [];
      tally(users, to);
      return [
        [
          from,
          to,
          Math.log2(1 + amount) * (NEARNESS[stepsBetween(folderOf(path), folderOf(file.path))] ?? 1),
        ],
      ];
    });
  });
  return ties.map(([from, to, weight]) => [from, to, weight / (users.get(to) ?? 1) ** 0.6]);
}

interface Cluster {
  /** The most connected first. */
  files: SourceFile[];
  lines: number;
  inner: number;
  uses: Map<Cluster, number>;
}

function clustersOf(
  snapshot: Snapshot,
  files: readonly SourceFile[],
  ties: readonly Tie[],
  communities: readonly number[],
): Cluster[] {
  const degrees = new Map<number, number>();
  for (const [from, to, weight] of ties) {
    const isInner = communities[from] === communities[to];
    tally(degrees, to, isInner ? 1 + weight : 0);
    tally(degrees, from, isInner ? weight : 0);
  }
  const clusters = new Map<number | undefined, Cluster>();
  for (const [community, members] of groupBy(mostFirst(degrees), ([at]) => communities[at])) {
    const own = members.flatMap(([at]) => files[at] ?? []);
    clusters.set(community, {
      files: own,
      lines: sum(own, (it) => linesIn(snapshot, it)),
      inner: 0,
      uses: new Map(),
    });
  }
  for (const tie of ties) {
    const [from, to] = [clusters.get(communities[tie[0]]), clusters.get(communities[tie[1]])];
    if (from && from === to) from.inner++;
    else if (from && to) tally(from.uses, to);
  }
  return [...clusters.values()].sort((a, b) => b.lines - a.lines);
}

export class Subsystems {
  /** The longest first. */
  readonly clusters: readonly Cluster[];
  private readonly names = new Map<Cluster, { label: string; terms: string[] }>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly usage: Usage,
    ...found: [files: readonly SourceFile[], ties: readonly Tie[], communities: readonly number[]]
  ) {
    this.clusters = clustersOf(snapshot, ...found);
    const groups = this.clusters.map(({ files }) => files.map(({ path }) => path));
    const terms = termsOf(snapshot.graph, groups);
    const labels = labelsOf(
      this.clusters.map(
        ({ files }) => new Map(files.map((file) => [file.path, 1 + linesIn(snapshot, file)])),
      ),
    );
    this.clusters.forEach((it, at) =>
      this.names.set(it, { label: labels[at] ?? '', terms: terms[at] ?? [] }),
    );
  }

  describe(cluster: Cluster, limit: number): Subsystem {
    const { snapshot, names } = this;
    const { files, lines, inner } = cluster;
    const uses = mostFirst(cluster.uses).map(([other, links]) => ({
      label: names.get(other)?.label ?? '',
      links,
    }));
    return {
      ...(names.get(cluster) ?? { label: '', terms: [] }),
      files: pageOf(files, { limit, offset: 0 }, ({ path }) => fileRef(snapshot, path)),
      lines,
      cohesion: rounded(inner / Math.max(1, inner + sum(uses, ({ links }) => links))),
      symbols: this.mostUsedIn(files).map((symbol) => symbolRef(snapshot, symbol)),
      uses,
    };
  }

  private mostUsedIn(files: readonly SourceFile[]): GraphSymbol[] {
    const { snapshot, usage } = this;
    return files
      .flatMap(({ path }) => snapshot.graph.symbolsIn(path))
      .filter(({ kind }) => kind === 'function' || kind === 'class' || kind === 'interface')
      .map((symbol) => ({ symbol, weight: usage.weightOf(symbol) }))
      .filter(({ weight }) => weight > 0)
      .sort((a, b) => b.weight - a.weight || bySource(a.symbol, b.symbol))
      .slice(0, MOST_SYMBOLS)
      .map(({ symbol }) => symbol);
  }
}
