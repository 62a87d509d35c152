/** Which projects a file is built in, and which other files it can therefore name. */
import { groupBy, memoize } from '../../common/collections';
import { hashText } from '../../model/hash';
import type { Sight } from '../../model/nominal';
import { folderOf } from '../common/paths';
import type { SourceTree } from '../common/tree';
import type { Assembly } from './assemblies';

export class Solution {
  /** Differs whenever a file's sight may. */
  readonly stamp: number;
  private readonly byFolder: ReadonlyMap<string, Assembly[]>;
  /** Paths are compared without case, as on Windows, where most were written. */
  private readonly byPath: ReadonlyMap<string, Assembly>;
  private readonly byName = new Map<string, Assembly[]>();
  private readonly linkers = new Map<string, Assembly[]>();

  constructor(
    private readonly tree: SourceTree,
    readonly assemblies: readonly Assembly[],
  ) {
    this.byFolder = groupBy(assemblies, ({ folder }) => folder);
    this.byPath = new Map(assemblies.map((it) => [it.path.toLowerCase(), it]));
    for (const assembly of assemblies) {
      for (const name of assembly.names) this.byName.set(name, [...this.named(name), assembly]);
      for (const file of assembly.linked)
        if (!this.around(folderOf(file)).includes(assembly))
          this.linkers.set(file, [...(this.linkers.get(file) ?? []), assembly]);
    }
    const described = assemblies.map((it) => [
      it.path,
      it.opens,
      this.directlyUsedBy(it).map((used) => used?.path),
    ]);
    const links = [...this.linkers].map(([file, linkers]) => [file, linkers.map(({ path }) => path)]);
    this.stamp = hashText(JSON.stringify([described, links]));
  }

  named(name: string): readonly Assembly[] {
    return this.byName.get(name) ?? [];
  }

  /** The projects of the nearest folder that has any. */
  readonly around = memoize((folder: string): readonly Assembly[] => {
    const nearest = this.tree.ancestry(folder).find((it) => this.byFolder.has(it));
    return nearest === undefined ? [] : (this.byFolder.get(nearest) ?? []);
  });

  buildersOf(file: string): readonly Assembly[] {
    const [own, linkers] = [this.around(folderOf(file)), this.linkers.get(file)];
    return linkers ? [...own, ...linkers] : own;
  }

  /** The project and all that it refers to. Undefined stands for a reference that could be any project. */
  readonly usedBy = memoize((assembly: Assembly): ReadonlySet<Assembly | undefined> => {
    const used = new Set<Assembly | undefined>([assembly]);
    for (const it of used) for (const next of it ? this.directlyUsedBy(it) : []) used.add(next);
    return used;
  });

  /** A file that no project builds sees all, and all see it. */
  readonly sightOf = memoize((file: string): Sight => {
    const own = this.buildersOf(file);
    const used = own.map(this.usedBy);
    const seesAll = own.length === 0 || used.some((it) => it.has(undefined));
    return {
      holds: (other) => {
        const theirs = this.buildersOf(other);
        return own.length + theirs.length === 0 || theirs.some((it) => own.includes(it));
      },
      sees: (other) => {
        const theirs = this.buildersOf(other);
        return seesAll || theirs.length === 0 || theirs.some((it) => used.some((all) => all.has(it)));
      },
      opens: own.flatMap(({ opens }) => opens),
    };
  });

  /** A package of the name of one of the workspace's projects is taken to be that project. */
  private directlyUsedBy({ references, dependencies }: Assembly): (Assembly | undefined)[] {
    const projects = references
      .filter((it) => !/\.(?:fs|vb|vcx|es|sql|wix)proj$/.test(it))
      .map((it) => this.byPath.get(it.toLowerCase()));
    return [...projects, ...dependencies.flatMap((it) => this.named(it))];
  }
}
