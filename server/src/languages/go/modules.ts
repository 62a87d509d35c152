/** The workspace's modules, and the folder that an import path leads to. */
import { firstOf, groupBy, memoize } from '../../common/collections';
import type { ModuleTarget, ProjectHost } from '../../model/language';
import { baseName, folderOf, follow, isRelative } from '../common/paths';
import { MISSING, OUTSIDE } from '../common/targets';
import type { SourceTree } from '../common/tree';
import { readManifest, type Manifest } from './manifests';

/** A published module's path starts with a host name. The standard library's paths do not. */
export const isPublishable = (path: string): boolean => /^[^/]*\./.test(path);

/** `a/b/c`, `a/b`, `a`. */
const prefixesOf = (path: string): string[] => (path ? [path, ...prefixesOf(folderOf(path))] : []);

export class Modules {
  /** By folder. */
  private readonly modules = new Map<string, Manifest>();
  private readonly workspaces = new Map<string, Manifest>();
  private readonly byPath: Map<string | undefined, Manifest[]>;
  /** The folders that hold Go files, by their own names. */
  private readonly packages: Map<string, string[]>;

  constructor(
    host: ProjectHost,
    private readonly tree: SourceTree,
  ) {
    const add = (path: string): boolean => {
      const manifest = readManifest(host, path);
      if (manifest) (path.endsWith('.mod') ? this.modules : this.workspaces).set(manifest.folder, manifest);
      return manifest !== undefined;
    };
    for (const path of tree.manifests) if (/\/go\.(mod|work)$/.test(path)) add(path);
    // A root may be a folder inside a module.
    for (const root of tree.roots) {
      if (!this.moduleOf(root) && tree.hasFolder(root))
        prefixesOf(folderOf(root)).some((it) => add(`${it}/go.mod`));
    }
    this.byPath = groupBy(this.modules.values(), ({ module }) => module);
    this.packages = groupBy(new Set(tree.files.map(folderOf)), baseName);
  }

  moduleOf(folder: string): Manifest | undefined {
    return firstOf(prefixesOf(folder), (it) => this.modules.get(it));
  }

  isPackage(folder: string): boolean {
    return this.packages.get(baseName(folder))?.includes(folder) ?? false;
  }

  resolve(folder: string, path: string): ModuleTarget {
    if (isRelative(path)) return this.packageAt(follow(folder, path)) ?? MISSING;
    const module = this.moduleOf(folder);
    return module ? this.resolverFor(module)(path) : (this.byFolderName(path) ?? OUTSIDE);
  }

  private packageAt(folder: string, sure = true): ModuleTarget | undefined {
    if (!this.isPackage(folder)) return undefined;
    return sure ? { is: 'folder', path: folder } : { is: 'folder', path: folder, sure };
  }

  /** By module path, where the go command finds it when it builds `module`. Later entries win. */
  private placesFor(module: Manifest): Map<string, string | undefined> {
    const workspace = firstOf(prefixesOf(module.folder), (it) => this.workspaces.get(it));
    const used = workspace?.uses.includes(module.folder) ? workspace : undefined;
    const members = [...(used?.uses.flatMap((it) => this.modules.get(it) ?? []) ?? []), module];
    return new Map([
      ...members.flatMap(({ replacements }) => [...replacements]),
      ...(used?.replacements ?? []),
      ...members.flatMap(({ module: path, folder }): [string, string][] => (path ? [[path, folder]] : [])),
    ]);
  }

  private readonly resolverFor = memoize((module: Manifest) => {
    const places = this.placesFor(module);
    return memoize((path: string): ModuleTarget => {
      const within = (home: string, prefix: string, sure: boolean): ModuleTarget | undefined => {
        const folder = home + path.slice(prefix.length);
        return this.moduleOf(folder)?.folder === home ? this.packageAt(folder, sure) : undefined;
      };
      const found = firstOf(prefixesOf(path), (prefix) => {
        const home = places.get(prefix);
        if (places.has(prefix)) return home === undefined ? OUTSIDE : within(home, prefix, true);
        // Nothing links the two, so a build takes the published copy, which may differ.
        return firstOf(this.byPath.get(prefix) ?? [], ({ folder }) => within(folder, prefix, false));
      });
      return found ?? this.inStandardLibrary(path) ?? (this.shouldHave(module, path) ? MISSING : OUTSIDE);
    });
  });

  /** When the workspace is the standard library itself. */
  private inStandardLibrary(path: string): ModuleTarget | undefined {
    const home = this.byPath.get('std')?.[0]?.folder;
    return home === undefined ? undefined : this.packageAt(`${home}/${path}`);
  }

  /** A path below the module's own may also be another module, which go.mod then requires. */
  private shouldHave({ module, folder, requires }: Manifest, path: string): boolean {
    const prefixes = prefixesOf(path);
    if (
      !module ||
      !prefixes.includes(module) ||
      prefixes.some((it) => it.length > module.length && requires.has(it))
    )
      return false;
    return this.tree.rootOf(folder + path.slice(module.length)) !== undefined;
  }

  /** With no go.mod: the folder whose path from its root ends the import path. Only GOPATH's layout is sure. */
  private byFolderName(path: string): ModuleTarget | undefined {
    const folders = this.packages.get(baseName(path)) ?? [];
    const exact = folders.find((folder) => folder.endsWith(`/src/${path}`));
    if (exact && isPublishable(path)) return this.packageAt(exact);
    const [alike] = folders
      .filter(
        (folder) =>
          path.includes('/') && `/${path}`.endsWith(`/${this.tree.label(folder) || baseName(folder)}`),
      )
      .sort((a, b) => b.length - a.length);
    const guess = exact ?? alike;
    return guess === undefined ? undefined : this.packageAt(guess, false);
  }
}
