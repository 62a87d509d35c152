import { sum } from '../../common/collections';
import type { Scope } from '../../model/answer';
import type { Snapshot, SourceFile } from '../../model/snapshot';
import type {
  DependencyKind,
  Grouping,
  ModuleEdge,
  ModuleRow,
  ModulesResult,
  Neighbour,
} from '../../model/structure';
import type { Histories } from '../coverage/risk';
import { withFile } from '../lookup';
import { doubtIf, type Outcome, pageOf, type Paging, rounded } from '../outcome';
import { fileRef, placeIn } from '../refs';
import { compareText, count } from '../words';
import { churnDoubts, couplingOf } from './coupling';
import { describeCycle, tanglesIn } from './cycles';
import { dependenciesOf, looseness, packageOf, semanticsOf } from './dependencies';
import { languageDoubts, listDoubts, onlyTests, unfollowedDoubts } from './doubts';
import { folderNamed } from './folders';
import { type Arrow, type Module, moduleGraph, namerFor, symbolsUsed } from './module-graph';

/** The loosest kind of link that each choice of `--links` follows. */
const LOOSEST = { all: 'type', runtime: 'lazy', eager: 'use' } satisfies Record<string, DependencyKind>;

export interface ModulesQuery extends Paging {
  file?: string;
  by: Grouping;
  depth?: number;
  links: keyof typeof LOOSEST;
  scope: Scope;
}

interface Subject {
  name: string;
  files: readonly SourceFile[];
}

interface Step {
  module: Module;
  via: Module;
  arrow: Arrow;
  depth: number;
}

/** The nearest first. */
function reachedFrom(starts: readonly Module[], direction: 'out' | 'into'): Step[] {
  const seen = new Set(starts);
  const steps: Step[] = [];
  for (let [ring, depth] = [starts, 1]; ring.length > 0; depth++) {
    const arrows = ring.flatMap((it) => it[direction]).sort((a, b) => looseness(a.kind) - looseness(b.kind));
    const next = arrows.flatMap((arrow) => {
      const [via, module] = direction === 'out' ? [arrow.from, arrow.to] : [arrow.to, arrow.from];
      return seen.size < seen.add(module).size ? { module, via, arrow, depth } : [];
    });
    for (const step of next.sort((a, b) => compareText(a.module.name, b.module.name))) steps.push(step);
    ring = next.map(({ module }) => module);
  }
  return steps;
}

const siteOf = (snapshot: Snapshot, { links: [link] }: Arrow): ModuleEdge['site'] =>
  placeIn(snapshot, link.from.path, link);

function rowOf(snapshot: Snapshot, by: Grouping, { name, files, into, out }: Module): ModuleRow {
  const [fanIn, fanOut] = [into.length, out.length];
  const instability = fanOut === 0 ? 0 : rounded(fanOut / (fanIn + fanOut));
  return {
    name,
    ...(by === 'file' && fileRef(snapshot, name)),
    files: files.length,
    fanIn,
    fanOut,
    instability,
  };
}

function edgeOf(snapshot: Snapshot, arrow: Arrow): ModuleEdge {
  const { from, to, kind, links } = arrow;
  return {
    from: from.name,
    to: to.name,
    kind,
    links: links.length,
    symbols: symbolsUsed(arrow),
    site: siteOf(snapshot, arrow),
  };
}

function surroundings(
  snapshot: Snapshot,
  name: string,
  own: readonly Module[],
  query: ModulesQuery,
): Pick<ModulesResult, 'subject' | 'dependencies' | 'dependents'> {
  const [below, above] = [reachedFrom(own, 'out'), reachedFrom(own, 'into')];
  const direct = (steps: Step[]): number => steps.filter(({ depth }) => depth === 1).length;
  const present = ({ module, via, arrow, depth }: Step): Neighbour => ({
    name: module.name,
    depth,
    via: via.name,
    kind: arrow.kind,
    site: siteOf(snapshot, arrow),
  });
  return {
    subject: {
      name,
      ...(snapshot.files.has(name) && fileRef(snapshot, name)),
      files: sum(own, ({ files }) => files.length),
      ...{
        fanIn: direct(above),
        fanOut: direct(below),
        allDependencies: below.length,
        allDependents: above.length,
      },
    },
    dependencies: pageOf(below, query, present),
    dependents: pageOf(above, query, present),
  };
}

/** Whether no manifest divides the files, while their language has packages of its own. */
function hasOnlyInnerPackages(snapshot: Snapshot, files: readonly SourceFile[]): boolean {
  const inner = files.filter((file) => semanticsOf(snapshot, file)?.foldersArePackages);
  return (
    2 * inner.length > files.length && new Set(files.map((file) => packageOf(snapshot, file))).size === 1
  );
}

function describe(
  snapshot: Snapshot,
  query: ModulesQuery,
  histories: Histories,
  subject?: Subject,
): Outcome<ModulesResult> {
  const { by, scope } = query;
  const found = dependenciesOf(snapshot, scope);
  const links = found.links.filter(({ kind }) => looseness(kind) <= looseness(LOOSEST[query.links]));
  const isByFolder = by === 'package' && hasOnlyInnerPackages(snapshot, found.files);
  const graph = moduleGraph(found.files, links, namerFor(snapshot, isByFolder ? 'folder' : by, query.depth));
  const asked = new Set(subject?.files ?? found.files);
  const own = graph.modules.filter(({ files }) => files.some((file) => asked.has(file)));
  if (own.length === 0) return onlyTests(subject?.name ?? 'The workspace');

  const isOwn = new Set(own);
  const arrows = graph.arrows.filter(({ from, to }) => isOwn.has(from) || isOwn.has(to));
  const tangles = tanglesIn(snapshot, graph).filter((it) => it.modules.some((module) => isOwn.has(module)));
  const busiest = [...own].sort((a, b) => b.into.length - a.into.length || b.out.length - a.out.length);
  const [only] = own.length === 1 ? own : [];
  const result: ModulesResult = {
    by,
    ...(subject && surroundings(snapshot, only?.name ?? subject.name, own, query)),
    modules: pageOf(busiest, query, (module) => rowOf(snapshot, by, module)),
    edges: pageOf(arrows, query, (arrow) => edgeOf(snapshot, arrow)),
    cycles: pageOf(tangles, query, (tangle) => describeCycle(snapshot, tangle, subject && own)),
    usualCycles: tangles.filter(({ usual }) => usual).length,
    coupling: pageOf(couplingOf(arrows, by, histories), query, (it) => it),
  };
  const { dependencies, dependents, modules, edges, cycles, coupling } = result;
  const unproven = cycles.items.filter(({ exact }) => !exact).length;
  const doubts = [
    ...listDoubts({
      dependencies,
      dependents,
      [`${by}s`]: modules,
      edges,
      cycles,
      'coupled pairs': coupling,
    }),
    ...doubtIf(
      unproven > 0,
      'cut-not-exact',
      `For ${count(unproven, 'large cycle')}, the cut is the smallest that was found, and a smaller one may exist.`,
    ),
    ...doubtIf(
      by === 'package' && graph.modules.length === 1,
      'one-package',
      'All the files are in one package. --by folder looks inside it.',
    ),
    ...doubtIf(
      isByFolder && graph.modules.length > 1,
      'inner-packages',
      "No manifest divides the files, so these are the language's own packages, one for each folder.",
    ),
    ...(arrows.length > 0 ? churnDoubts(histories) : []),
    ...unfollowedDoubts(found),
    ...languageDoubts(snapshot, found),
  ];
  return { status: 'ok', result, confidence: 1, doubts };
}

export function modules(
  snapshot: Snapshot,
  query: ModulesQuery,
  histories: Histories,
): Outcome<ModulesResult> {
  const { file: typed } = query;
  if (typed === undefined) return describe(snapshot, query, histories);
  const folder = folderNamed(snapshot, typed);
  if (folder) return describe(snapshot, query, histories, folder);
  return withFile(snapshot, typed, query, (file) =>
    describe(snapshot, query, histories, { name: file.path, files: [file] }),
  );
}
