import type { ModuleTarget } from '../../model/language';
import { baseName, folderOf } from '../common/paths';
import { fileTarget } from '../common/targets';
import type { SourceTree } from '../common/tree';

// The interpreter's order, with stubs last: calls lead to the implementation.
const MODULE_FORMS = ['/__init__.py', '.py', '.pyw', '/__init__.pyi', '.pyi'];

export const isInitFile = (path: string): boolean => /\/__init__\.pyi?$/.test(path);

export const moduleName = (file: string): string => baseName(file).replace(/\.py[iw]?$/, '');

/** The folder that holds a package's submodules. A plain module has none. */
export function packageFolder(target: ModuleTarget): string | undefined {
  if (target.is === 'folder') return target.path;
  return target.is === 'file' && isInitFile(target.path) ? folderOf(target.path) : undefined;
}

/** Modules and packages as the files lay them out. */
export class Modules {
  /** By folder. */
  private readonly packages = new Map<string, string>();
  /** By path without the extension. */
  private readonly plainModules = new Map<string, string>();

  constructor(private readonly tree: SourceTree) {
    for (const file of tree.sources) {
      // A script without an extension cannot be imported.
      if (rankOf(file) < 0) continue;
      const stem = file.slice(0, file.lastIndexOf('.'));
      const [index, key] = stem.endsWith('/__init__')
        ? [this.packages, folderOf(file)]
        : [this.plainModules, stem];
      index.set(key, preferred(index.get(key), file));
    }
  }

  /** The module, package or namespace folder at a path without an extension. */
  at(stem: string): ModuleTarget | undefined {
    const [init, plain] = [this.packages.get(stem), this.plainModules.get(stem)];
    const file = plain === undefined ? init : preferred(init, plain);
    if (file !== undefined) return fileTarget(file);
    if (stem.endsWith('/__init__')) return fileTarget(this.packages.get(folderOf(stem)));
    return this.tree.hasFolder(stem) ? { is: 'folder', path: stem } : undefined;
  }

  /** A folder as a package, whatever module of the same name lies beside it. */
  packageAt(folder: string): ModuleTarget {
    return fileTarget(this.packages.get(folder)) ?? { is: 'folder', path: folder };
  }

  isPackage(folder: string): boolean {
    return this.packages.has(folder);
  }
}

const rankOf = (file: string): number => MODULE_FORMS.findIndex((form) => file.endsWith(form));

const preferred = (known: string | undefined, file: string): string =>
  known !== undefined && rankOf(known) < rankOf(file) ? known : file;
