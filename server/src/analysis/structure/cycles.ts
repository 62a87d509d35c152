/** Modules that depend on each other, and the fewest links to cut. */
import { mostFirst, sum } from '../../common/collections';
import type { Scope } from '../../model/answer';
import type { Snapshot } from '../../model/snapshot';
import { type Cut, DEPENDENCY_KINDS, type DependencyKind, type ModuleCycle } from '../../model/structure';
import { placeIn } from '../refs';
import { compareText } from '../words';
import { ArcGraph } from './arcs';
import { strongComponents } from './components';
import { smallestCut } from './cuts';
import { dependenciesOf, type Dependency, looseness, packageOf, semanticsOf } from './dependencies';
import { folderOf } from './folder-steps';
import { type Arrow, type Module, moduleGraph, type ModuleGraph, namerFor } from './module-graph';

const MOST_NAMES = 5;

/** A strongly connected component, with the arrows inside it. */
interface Knot {
  modules: Module[];
  arrows: Arrow[];
}

interface Tangle extends Knot {
  kind: DependencyKind;
  /** What is still knotted by arrows of that kind or tighter. */
  cores: Knot[];
  usual: boolean;
}

function numbered({ modules, arrows }: Knot): { from: number; to: number; cost: number; arrow: Arrow }[] {
  const numbers = new Map(modules.map((module, at) => [module, at]));
  return arrows.map((arrow) => ({
    from: numbers.get(arrow.from) ?? 0,
    to: numbers.get(arrow.to) ?? 0,
    cost: arrow.links.length,
    arrow,
  }));
}

function knotsIn({ modules, arrows }: Knot): Knot[] {
  const { out } = new ArcGraph(modules.length, numbered({ modules, arrows }));
  return strongComponents(out.map((arcs) => arcs.map(({ to }) => to)))
    .filter(({ length }) => length > 1)
    .map((members) => {
      const inside = new Set(members);
      return {
        modules: members.flatMap((at) => modules[at] ?? []),
        arrows: members.flatMap((at) =>
          (out[at] ?? []).flatMap(({ to, arrow }) => (inside.has(to) ? arrow : [])),
        ),
      };
    });
}

/** Whether the language builds the two files as one unit, in which neither is loaded before the other. */
function isInsideUnit(snapshot: Snapshot, { from, to, kind }: Dependency): boolean {
  const semantics = semanticsOf(snapshot, from);
  if (semantics?.packageIsUnit) return packageOf(snapshot, from) === packageOf(snapshot, to);
  return kind === 'use' && semantics?.sharing !== undefined && folderOf(from.path) === folderOf(to.path);
}

function tangleOf(snapshot: Snapshot, knot: Knot): Tangle {
  const usual = knot.arrows.every(({ links }) => links.every((link) => isInsideUnit(snapshot, link)));
  for (const kind of DEPENDENCY_KINDS) {
    const arrows = knot.arrows.filter((arrow) => looseness(arrow.kind) <= looseness(kind));
    const cores = knotsIn({ modules: knot.modules, arrows });
    if (cores.length > 0) return { ...knot, kind, cores, usual };
  }
  throw new RangeError('A knot has no loop.');
}

const worstFirst = (a: Tangle, b: Tangle): number =>
  Number(a.usual) - Number(b.usual) ||
  looseness(a.kind) - looseness(b.kind) ||
  b.modules.length - a.modules.length ||
  compareText(a.modules[0]?.name ?? '', b.modules[0]?.name ?? '');

export function tanglesIn(snapshot: Snapshot, graph: ModuleGraph): Tangle[] {
  return knotsIn(graph)
    .map((knot) => tangleOf(snapshot, knot))
    .sort(worstFirst);
}

function shortestLoop(knot: Knot, through: readonly Module[] = knot.modules): string[] {
  const graph = new ArcGraph(knot.modules.length, numbered(knot));
  const starts = new Set(through);
  let best: string[] = [];
  knot.modules.forEach((module, at) => {
    const loop =
      starts.has(module) && graph.way(at, at, () => true, best.length > 0 ? best.length - 1 : Infinity);
    if (loop) best = loop.map(({ arrow }) => arrow.from.name);
  });
  return best;
}

function exampleOf(tangle: Tangle, subjects: readonly Module[] | undefined): string[] {
  const loops = tangle.cores.map((core) => shortestLoop(core, subjects)).filter(({ length }) => length > 0);
  return loops.sort((a, b) => a.length - b.length)[0] ?? shortestLoop(tangle, subjects);
}

function cutOf(snapshot: Snapshot, link: Dependency): Cut {
  const { from, to, kind, uses } = link;
  const names = mostFirst(uses)
    .slice(0, MOST_NAMES)
    .map(([symbol]) => symbol.qualifiedName);
  return {
    from: from.path,
    to: to.path,
    kind,
    site: placeIn(snapshot, from.path, link),
    names,
    symbols: uses.size,
  };
}

/** The example passes through one of `subjects`, when they are given. */
export function describeCycle(snapshot: Snapshot, tangle: Tangle, subjects?: readonly Module[]): ModuleCycle {
  const { modules, kind, cores, usual } = tangle;
  // A link that uses less is less work to remove, and so is a looser one.
  const effort = (link: Dependency): number =>
    link.uses.size * DEPENDENCY_KINDS.length + DEPENDENCY_KINDS.length - looseness(link.kind);
  const arcs = numbered(tangle).map((arc) => ({ ...arc, weight: sum(arc.arrow.links, effort) }));
  const found = smallestCut(modules.length, arcs);
  const cut = found.cut
    .flatMap(({ arrow }) => arrow.links)
    .sort(
      (a, b) =>
        looseness(a.kind) - looseness(b.kind) || compareText(a.from.path, b.from.path) || a.line - b.line,
    )
    .map((link) => cutOf(snapshot, link));
  return {
    members: modules.map(({ name }) => name),
    kind,
    tightest: sum(cores, (core) => core.modules.length),
    ...(usual && { usual }),
    example: exampleOf(tangle, subjects),
    cut,
    exact: found.atLeast === cut.length,
    atLeast: found.atLeast,
  };
}

interface Cycle extends ModuleCycle {
  level: 'file' | 'folder';
}

/**
 * The cycles that may be faults, each cut down to its tightest loops: among files where imports make them, and among
 * folders where files name each other without imports. Generated files are left out.
 */
export function cyclesOf(snapshot: Snapshot, scope: Scope): Cycle[] {
  const { files, links } = dependenciesOf(snapshot, scope);
  const own = links.filter(
    (it) => !it.from.role.generated && !it.to.role.generated && !isInsideUnit(snapshot, it),
  );
  return (['file', 'folder'] as const).flatMap((level) => {
    const wanted = own.filter(({ kind }) => (kind === 'use') === (level === 'folder'));
    return tanglesIn(snapshot, moduleGraph(files, wanted, namerFor(snapshot, level)))
      .flatMap(({ cores }) => cores.map((core) => tangleOf(snapshot, core)))
      .sort(worstFirst)
      .map((tangle) => ({ level, ...describeCycle(snapshot, tangle) }));
  });
}
