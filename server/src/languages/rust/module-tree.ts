/** Where each file stands in the crates that it is part of. */
import { groupBy, memoize } from '../../common/collections';
import type { ProjectHost } from '../../model/language';
import { readText } from '../common/manifests';
import { baseName, folderOf, follow } from '../common/paths';
import type { SourceTree } from '../common/tree';
import { scanModules, type DeclaredModule } from './module-scan';
import type { Package, Target } from './packages';

export interface Placement {
  file: string;
  target: Target;
  /** The file that declares it, and how. */
  parent?: Placement;
  declared?: DeclaredModule;
  /** The folder that holds the files of its modules. */
  folder: string;
  /** Whether other crates can name it. */
  isPublic: boolean;
  testOnly: boolean;
}

const ROOT_FILE = /^(?:lib|main|build)\.rs$/;

/**
 * The project is opened anew whenever a file that it has read is saved. So only files that usually have modules
 * are read, unless some file is left over.
 */
export class ModuleTree {
  private readonly placements = new Map<string, Placement[]>();
  private readonly unread: Placement[] = [];
  private readonly modulesOf = memoize((file: string) => scanModules(readText(this.host, file) ?? ''));

  constructor(
    private readonly host: ProjectHost,
    private readonly tree: SourceTree,
    private readonly packages: ReadonlyMap<string, Package>,
  ) {
    for (const { targets } of packages.values()) for (const target of targets) this.addRoot(target);
    const strays = (): string[] => tree.files.filter((file) => !this.placements.has(file));
    const homes = new Set(strays().map((file) => this.packageAround(file)));
    for (const placement of this.unread) if (homes.has(placement.target.package)) this.addModules(placement);
    // What no manifest leads to is a crate of its own. A likely root goes first, and a parent before its children.
    const rank = (file: string): number =>
      file.replace(/\/mod\.rs$/, '').split('/').length * 2 - (ROOT_FILE.test(baseName(file)) ? 3 : 0);
    const byRank = groupBy(
      strays().sort((a, b) => rank(a) - rank(b)),
      rank,
    );
    for (const peers of byRank.values()) this.addStrays(peers);
  }

  /** Several when crates share the file. */
  of(file: string): readonly Placement[] {
    return this.placements.get(file) ?? [];
  }

  packageAround(file: string): Package | undefined {
    return this.tree.ancestry(folderOf(file)).flatMap((it) => this.packages.get(it) ?? [])[0];
  }

  /** The file of `mod name;`, where `path` is the inline modules around it and then its name. */
  usualFile({ folder }: Placement, path: string): string | undefined {
    return [`${path}.rs`, `${path}/mod.rs`]
      .map((it) => follow(folder, it))
      .find((it) => this.tree.sources.has(it));
  }

  /** The file that `#[path]` names. Outside inline modules, it is relative to the declaring file. */
  namedFile({ file, folder }: Placement, folders: string, path: string): string | undefined {
    const named = follow(folders ? follow(folder, folders) : folderOf(file), path);
    return this.tree.sources.has(named) ? named : undefined;
  }

  /** Of files that are alike in their places, one that another declares as its module is no root. */
  private addStrays(peers: readonly string[]): void {
    const left = peers.filter((file) => !this.placements.has(file));
    const declared = new Set(
      left.flatMap((file) => this.modulesOf(file).map(({ name }) => `${folderOf(file)}/${name}.rs`)),
    );
    for (const root of left.sort((a, b) => Number(declared.has(a)) - Number(declared.has(b)))) {
      if (!this.placements.has(root))
        this.addRoot({ kind: baseName(root) === 'main.rs' ? 'bin' : 'lib', name: '', root });
    }
  }

  private addRoot(target: Target): void {
    const { root } = target;
    const ownFolder = root.replace(/\.rs$/, '');
    const isModule = !target.package && !ROOT_FILE.test(baseName(root)) && this.tree.hasFolder(ownFolder);
    this.add({
      file: root,
      target,
      folder: isModule ? ownFolder : folderOf(root),
      isPublic: true,
      testOnly: false,
    });
  }

  private add(placement: Placement): void {
    const known = this.of(placement.file);
    if (known.some(({ target }) => target === placement.target)) return;
    this.placements.set(placement.file, [...known, placement]);
    if (this.tree.hasFolder(placement.folder)) this.addModules(placement);
    else this.unread.push(placement);
  }

  private addModules(parent: Placement): void {
    for (const declared of this.modulesOf(parent.file)) {
      const { folders, name, paths, usual } = declared;
      const place = (file: string | undefined, ownsFolder: boolean): void => {
        if (file === undefined) return;
        this.add({
          file,
          target: parent.target,
          parent,
          declared,
          folder: ownsFolder || baseName(file) === 'mod.rs' ? folderOf(file) : file.replace(/\.rs$/, ''),
          isPublic: parent.isPublic && declared.isPublic,
          testOnly: parent.testOnly || declared.testOnly,
        });
      };
      for (const path of paths) place(this.namedFile(parent, name ? folders.join('/') : '', path), true);
      if (usual) place(this.usualFile(parent, [...folders, name].join('/')), false);
    }
  }
}
