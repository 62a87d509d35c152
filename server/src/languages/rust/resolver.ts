/**
 * Resolves what `grammars/rust` imports: `crate`, `super`, `::` for where the 2015 edition starts a `use`,
 * `mod:a/b` and `path:a:file.rs` for a module inside the inline module `a`, and a crate's name.
 */
import { unique } from '../../common/collections';
import type { ModuleTarget } from '../../model/language';
import { fileTarget, MISSING, OUTSIDE } from '../common/targets';
import type { ModuleTree, Placement } from './module-tree';
import type { Package, Target } from './packages';

const libraryOf = (it: Package | undefined): Target | undefined =>
  it?.targets.find(({ kind }) => kind === 'lib');

const BUILT_IN = new Set(['std', 'core', 'alloc', 'proc_macro', 'test']);

export class Resolver {
  constructor(
    private readonly modules: ModuleTree,
    private readonly packages: ReadonlyMap<string, Package>,
  ) {}

  /** In a file that several crates share, what differs between them is a guess. */
  resolve(file: string, specifier: string): ModuleTarget {
    const placements = this.modules.of(file);
    const found = unique(placements.map((it) => this.fileFor(it, specifier)));
    const isCrate = /^[^:]+$/.test(specifier) && specifier !== 'crate' && specifier !== 'super';
    const path = found.find((it) => it !== undefined);
    // Only code that is never built names a crate that is not there.
    return (
      fileTarget(path, found.length === 1 || (isCrate && found.filter(Boolean).length === 1)) ??
      (isCrate && this.mayBeCrate(file, specifier) ? OUTSIDE : MISSING)
    );
  }

  /** Any other name is that of a module which could not be found, as when a macro declares it. */
  private mayBeCrate(file: string, name: string): boolean {
    const homes = this.modules.of(file).map(({ target }) => target.package);
    return BUILT_IN.has(name) || homes.some((home) => !home || home.dependencies.has(name));
  }

  private fileFor(placement: Placement, specifier: string): string | undefined {
    const { target, parent, declared } = placement;
    const home = target.package ?? this.modules.packageAround(placement.file);
    const [form, folders = '', ...path] = specifier.split(':');
    if (specifier === 'crate') return target.package ? target.root : (libraryOf(home) ?? target).root;
    if (specifier === '::') return home?.edition === '2015' ? target.root : undefined;
    if (specifier === 'super') {
      // A specifier cannot lead to an inline module of another file.
      if (!parent || declared?.folders.length) return undefined;
      return declared?.name ? parent.file : this.fileFor(parent, specifier);
    }
    if (form === 'mod' && folders) return this.modules.usualFile(placement, folders);
    if (form === 'path' && path.length > 0) return this.modules.namedFile(placement, folders, path.join(':'));
    return home && this.crateNamed(home, specifier, target)?.root;
  }

  private crateNamed(home: Package, name: string, from: Target): Target | undefined {
    for (const [key, { name: packageName, folder, renamed }] of home.dependencies) {
      const library = libraryOf(this.packages.get(folder ?? home.patches.get(packageName) ?? '\0'));
      // Unless it is renamed, a dependency goes by the name of its library, which may not be that of its package.
      if ((library && !renamed ? library.name : key) === name) return library;
    }
    const own = libraryOf(home);
    return own?.name === name && own !== from && from.kind !== 'build' ? own : undefined;
  }
}
