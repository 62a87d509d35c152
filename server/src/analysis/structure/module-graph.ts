/** The files' dependencies, gathered by file, folder or package. */
import { groupBy } from '../../common/collections';
import type { Snapshot, SourceFile } from '../../model/snapshot';
import type { DependencyKind, Grouping } from '../../model/structure';
import { compareText } from '../words';
import { type Dependency, looseness, packageOf } from './dependencies';
import { folderOf, stepsOf, TOP } from './folder-steps';

export interface Module {
  name: string;
  files: SourceFile[];
  out: Arrow[];
  into: Arrow[];
}

export interface Arrow {
  from: Module;
  to: Module;
  kind: DependencyKind;
  /** The tightest first. */
  links: [Dependency, ...Dependency[]];
}

export interface ModuleGraph {
  /** Both are in the order of names. */
  modules: Module[];
  arrows: Arrow[];
}

/** With `depth`, deeper folders count as part of the one that is so many steps down. */
export function namerFor(snapshot: Snapshot, by: Grouping, depth = Infinity): (file: SourceFile) => string {
  if (by === 'file') return ({ path }) => path;
  if (by === 'package') return (file) => packageOf(snapshot, file);
  return ({ path }) => stepsOf(folderOf(path)).slice(0, depth).join('/') || TOP;
}

export function moduleGraph(
  files: readonly SourceFile[],
  links: readonly Dependency[],
  nameOf: (file: SourceFile) => string,
): ModuleGraph {
  const modules = [...groupBy(files, nameOf)]
    .map(([name, own]): Module => ({ name, files: own, out: [], into: [] }))
    .sort((a, b) => compareText(a.name, b.name));
  const homes = new Map(modules.flatMap((module) => module.files.map((file) => [file, module] as const)));
  const leaving = groupBy(links, ({ from }) => homes.get(from));
  for (const from of modules) {
    for (const [to, parts] of groupBy(leaving.get(from) ?? [], (link) => homes.get(link.to))) {
      const [tightest, ...others] = parts.sort((a, b) => looseness(a.kind) - looseness(b.kind));
      if (!to || to === from || !tightest) continue;
      const arrow: Arrow = { from, to, kind: tightest.kind, links: [tightest, ...others] };
      from.out.push(arrow);
      to.into.push(arrow);
    }
    from.out.sort((a, b) => compareText(a.to.name, b.to.name));
  }
  return { modules, arrows: modules.flatMap(({ out }) => out) };
}

/** How many different symbols it uses at so many sites or more. What is only passed on has none. */
export function symbolsUsed({ links }: Arrow, leastSites = 0): number {
  const symbols = new Set<object>();
  for (const { uses } of links)
    for (const [symbol, sites] of uses) if (sites >= leastSites) symbols.add(symbol);
  return symbols.size;
}
