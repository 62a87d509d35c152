import { firstOf, memoize } from '../../common/collections';
import type { ModuleTarget, ProjectHost } from '../../model/language';
import { SAMPLE_FOLDER } from '../common/folder-names';
import { baseName, folderOf, isBelow } from '../common/paths';
import { MISSING, OUTSIDE, sureIf } from '../common/targets';
import type { SourceTree } from '../common/tree';
import { isInitFile, moduleName, packageFolder, type Modules } from './modules';
import { asModuleName, type Projects, type PythonProject } from './projects';
import { SearchPaths, type SearchPath } from './search-path';
import { PRELOADED_MODULES, STANDARD_MODULES } from './standard-library';
import { Strays } from './strays';

/** A top-level module, and whether it is the one that the interpreter would load. */
interface Found {
  target: ModuleTarget;
  sure: boolean;
}

const SHARES_NAMESPACE = /\b(extend_path|declare_namespace)\b/;

export class Resolver {
  private readonly searchPaths: SearchPaths;
  /** The projects that others may import: no fixtures and no examples. */
  private readonly offered: readonly PythonProject[];

  private readonly strays: Strays;

  constructor(
    private readonly host: ProjectHost,
    private readonly tree: SourceTree,
    private readonly modules: Modules,
    private readonly projects: Projects,
  ) {
    this.searchPaths = new SearchPaths(tree, modules, projects);
    this.strays = new Strays(host, tree, modules);
    this.offered = projects.all.filter(
      ({ folder }) => !tree.stepsTo(folder).some((step) => SAMPLE_FOLDER.test(baseName(step))),
    );
  }

  resolve(fromFile: string, specifier: string): ModuleTarget {
    const importer = this.importerOf(fromFile);
    if (specifier.startsWith('.')) return importer.relative(specifier);
    // `import celery` in a top-level `celery.py` means the other one.
    const namesItself = importer.ownName !== undefined && specifier.split('.', 1)[0] === importer.ownName;
    if (!namesItself) {
      const target = importer.absolute(specifier);
      return target.is === 'outside' ? this.onAddedPath(fromFile, specifier) : target;
    }
    return this.absolute(specifier, (name) => this.topLevel(importer.path, name, fromFile));
  }

  /** Looks up the submodules of a package, given as its file or its folder. */
  readonly submodulesOf = memoize((packagePath: string) => {
    const isFile = this.tree.sources.has(packagePath);
    const folder = isFile ? folderOf(packagePath) : packagePath;
    if (isFile && !isInitFile(packagePath)) return () => undefined;
    return memoize((name: string) => this.child(folder, name));
  });

  private onAddedPath(fromFile: string, specifier: string): ModuleTarget {
    return this.absolute(specifier, (name) => {
      const path = STANDARD_MODULES.has(name) ? undefined : this.strays.find(name, fromFile);
      return path === undefined ? undefined : { target: { is: 'file', path, sure: false }, sure: false };
    });
  }

  private readonly importerOf = memoize((file: string) => {
    const folder = folderOf(file);
    const path = this.searchPaths.of(folder);
    return {
      path,
      ownName: path.isScript ? moduleName(file) : undefined,
      relative: this.relativeIn(folder),
      absolute: this.absoluteOn(path),
    };
  });

  private readonly relativeIn = memoize((folder: string) =>
    memoize((specifier: string) => this.relative(folder, specifier)),
  );

  private readonly absoluteOn = memoize((path: SearchPath) => {
    const topLevel = memoize((name: string) => this.topLevel(path, name));
    return memoize((specifier: string) => this.absolute(specifier, topLevel));
  });

  private relative(from: string, specifier: string): ModuleTarget {
    let [folder, dots] = [from, 1];
    for (; specifier[dots] === '.'; dots++) folder = folderOf(folder);
    const names = dots < specifier.length ? specifier.slice(dots).split('.') : [];
    const isInside = this.tree.rootOf(folder) !== undefined;
    if (names.length === 0) return isInside ? this.modules.packageAt(folder) : OUTSIDE;
    return this.descend({ is: 'folder', path: folder }, names) ?? (isInside ? MISSING : OUTSIDE);
  }

  private absolute(specifier: string, topLevel: (name: string) => Found | undefined): ModuleTarget {
    const [name = '', ...rest] = specifier.split('.');
    const top = name === '' ? undefined : topLevel(name);
    if (!top) return OUTSIDE;
    const found = sureIf(top.sure, this.descend(top.target, rest));
    // The rest of a namespace package may be installed.
    return found ?? (top.sure && top.target.is === 'file' ? MISSING : OUTSIDE);
  }

  private descend(start: ModuleTarget, names: readonly string[]): ModuleTarget | undefined {
    let target: ModuleTarget | undefined = start;
    for (const name of names) {
      const folder: string | undefined = target && packageFolder(target);
      target = folder === undefined ? undefined : this.child(folder, name);
    }
    return target;
  }

  private child(folder: string, name: string): ModuleTarget | undefined {
    if (name === '') return undefined;
    const own = this.modules.at(`${folder}/${name}`);
    if (own) return own;
    const found = this.otherPortions(folder).flatMap(
      (portion) => this.modules.at(`${portion}/${name}`) ?? [],
    );
    return sureIf(found.length === 1, found[0]);
  }

  /** The folders in other source roots that make up one namespace package with this one. */
  private readonly otherPortions = memoize((folder: string): string[] => {
    const ownRoots = this.projects.around(folder).flatMap((project) => project.sourceRoots);
    const [root] = ownRoots.filter((item) => isBelow(item, folder)).sort((a, b) => b.length - a.length);
    if (root === undefined) return [];
    const installed = this.offered.filter((project) => project.installable);
    const portions = [...new Set([...ownRoots, ...installed.flatMap((project) => project.sourceRoots)])]
      .map((other) => other + folder.slice(root.length))
      .filter((portion) => portion !== folder && this.tree.hasFolder(portion));
    const isShared = (portion: string) =>
      !this.modules.isPackage(portion) ||
      SHARES_NAMESPACE.test(this.host.readText(`${portion}/__init__.py`) ?? '');
    return portions.length > 0 && isShared(folder) ? portions.filter(isShared) : [];
  });

  private topLevel(path: SearchPath, name: string, except?: string): Found | undefined {
    const inFolder = (folder: string) => {
      const target = this.modules.at(`${folder}/${name}`);
      return target?.is === 'file' && target.path === except ? undefined : target;
    };
    if (STANDARD_MODULES.has(name)) return this.shadowOfStandard(path, name, inFolder);
    const renamed = firstOf(path.projects, (project) => this.renamedPackage(project, name));
    if (renamed) return { target: renamed, sure: true };

    const isRequired = path.projects.some((project) => project.requirements.has(asModuleName(name)));
    const near = path.certain.flatMap((folder) => {
      const target = inFolder(folder);
      return target ? [{ folder, target }] : [];
    });
    const files = near.filter(({ target }) => target.is === 'file');
    if (files[0]) {
      // The file's own folder comes first only if it runs as a script, and it may be a namespace package.
      const isContested =
        files[0].folder === path.base && !path.baseLeads && (files.length > 1 || isRequired);
      return { target: files[0].target, sure: !isContested };
    }

    const far = this.inOtherProjects(path, name);
    if (far?.isNamesake) return far;
    // As in the interpreter, an installed package wins over a folder without `__init__.py`.
    if (isRequired) return undefined;
    if (near[0]) return { target: near[0].target, sure: true };
    if (far?.sure) return far;
    const possible = firstOf(path.possible, (folder) => {
      const target = inFolder(folder);
      return target?.is === 'file' ? target : undefined;
    });
    return possible ? { target: possible, sure: false } : far;
  }

  /** A file hides a standard module only from the top of the path, and surely only for the scripts beside it. */
  private shadowOfStandard(
    path: SearchPath,
    name: string,
    inFolder: (folder: string) => ModuleTarget | undefined,
  ): Found | undefined {
    if (PRELOADED_MODULES.has(name)) return undefined;
    const roots = path.projects[0]?.sourceRoots ?? [];
    const beside = path.isScript && path.certain[0] === path.base ? [path.base] : [];
    return firstOf([...beside, ...roots], (folder) => {
      const target = inFolder(folder);
      const hides = target?.is === 'file' && !this.modules.isPackage(folder);
      return hides ? { target, sure: beside.includes(folder) && path.baseLeads } : undefined;
    });
  }

  private renamedPackage(project: PythonProject, name: string): ModuleTarget | undefined {
    const folder = project.packageFolders.get(name);
    return folder !== undefined && this.tree.hasFolder(folder) ? this.modules.packageAt(folder) : undefined;
  }

  private inOtherProjects(path: SearchPath, name: string): (Found & { isNamesake: boolean }) | undefined {
    const offers = this.offersOf(name).filter(({ project }) => !path.projects.includes(project));
    const required = offers.filter(({ project }) =>
      path.projects.some(({ requirements }) => requirements.has(project.name ?? '')),
    );
    const choices = required.length > 0 ? required : offers;
    const best = choices.find(({ project }) => project.name === asModuleName(name)) ?? choices[0];
    if (!best) return undefined;
    const { project, target } = best;
    const isNamesake = required.length > 0 || project.name === asModuleName(name);
    // A stray top-level module of another project is seldom installed with it.
    const isShipped = isNamesake || (project.kind !== 'application' && packageFolder(target) !== undefined);
    return { target, isNamesake, sure: target.is === 'folder' || (choices.length === 1 && isShipped) };
  }

  private readonly offersOf = memoize((name: string) =>
    this.offered.flatMap((project) => {
      const inRoots = project.sourceRoots.flatMap((root) => this.modules.at(`${root}/${name}`) ?? []);
      const target =
        this.renamedPackage(project, name) ??
        inRoots.find(({ is }) => is === 'file') ??
        (project.installable ? inRoots[0] : undefined);
      return target ? [{ project, target }] : [];
    }),
  );
}
