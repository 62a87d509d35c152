import { memoize, unique } from '../../common/collections';
import { AUXILIARY_FOLDER, QUALIFIED_TEST_FOLDER, SAMPLE_FOLDER } from '../common/folder-names';
import { baseName, folderOf, isBelow } from '../common/paths';
import type { SourceTree } from '../common/tree';
import type { Modules } from './modules';
import type { Projects, PythonProject } from './projects';

/** What `sys.path` probably holds for some files, as far as their place tells. */
export interface SearchPath {
  /** The folder that holds the file, or its outermost package. */
  base: string;
  /** Whether the file is directly in `base`, and so may run as a script. */
  isScript: boolean;
  /** Whether `base` is known to come first, as in a folder of tests or scripts. Else it may be a namespace package. */
  baseLeads: boolean;
  /** Innermost first. */
  projects: readonly PythonProject[];
  /** On the path, in order. */
  certain: readonly string[];
  /** On the path only if a program is started from there. */
  possible: readonly string[];
}

export class SearchPaths {
  constructor(
    private readonly tree: SourceTree,
    private readonly modules: Modules,
    private readonly projects: Projects,
  ) {}

  /** All the folders of one package share one object, and so one cache. */
  readonly of: (folder: string) => SearchPath = memoize((folder: string): SearchPath => {
    if (!this.modules.isPackage(folder)) return this.build(folder, folder);
    const parent = folderOf(folder);
    const continues = this.modules.isPackage(parent) && !this.projects.at(folder);
    return continues ? this.of(parent) : this.build(folder, parent);
  });

  private build(folder: string, base: string): SearchPath {
    const projects = this.projects.around(folder);
    const roots = projects.flatMap((project) => project.sourceRoots);
    const home = projects[0]?.folder ?? folder;
    const steps = this.tree.ancestry(base).filter((step) => isBelow(home, step));
    const baseLeads = roots.includes(base) || steps.some((step) => isRunFrom(baseName(step)));
    // Below a package or a `src`, a folder without `__init__.py` is a namespace package.
    const isNamespace = steps
      .slice(1)
      .some((step) => this.modules.isPackage(step) || (!baseLeads && roots.includes(step)));
    const plainSteps = steps.filter((step) => !this.modules.isPackage(step));
    // pytest puts the folder of each conftest.py on the path.
    const conftests = plainSteps.filter((step) => this.tree.sources.has(`${step}/conftest.py`));
    const leading = roots.includes(base) || !isNamespace ? [base] : [];
    const certain = unique([...leading, ...conftests, ...roots]);
    const strayPackages = [`${home}/src`, home].filter((step) => this.modules.isPackage(step));
    return {
      base,
      isScript: folder === base,
      baseLeads,
      projects,
      certain,
      possible: [...plainSteps, ...strayPackages].filter((step) => !certain.includes(step)),
    };
  }
}

const isRunFrom = (name: string): boolean =>
  [AUXILIARY_FOLDER, SAMPLE_FOLDER, QUALIFIED_TEST_FOLDER, /^(bin|tools)$/].some((names) => names.test(name));
