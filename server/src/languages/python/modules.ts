import type { ModuleTarget } from '../../model/language';
import { firstOf, memoize } from '../common/collections';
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
  constructor(private readonly tree: SourceTree) {}

  /** The module, package or namespace folder at a path without an extension. */
  at(stem: string): ModuleTarget | undefined {
    const file = this.fileAt(stem, MODULE_FORMS);
    return fileTarget(file) ?? (this.tree.hasFolder(stem) ? { is: 'folder', path: stem } : undefined);
  }

  /** A folder as a package, whatever module of the same name lies beside it. */
  packageAt(folder: string): ModuleTarget {
    return fileTarget(this.initOf(folder)) ?? { is: 'folder', path: folder };
  }

  isPackage(folder: string): boolean {
    return this.initOf(folder) !== undefined;
  }

  private readonly initOf = memoize((folder: string) =>
    this.fileAt(folder, ['/__init__.py', '/__init__.pyi']),
  );

  private fileAt(stem: string, forms: readonly string[]): string | undefined {
    return firstOf(forms, (form) => (this.tree.sources.has(stem + form) ? stem + form : undefined));
  }
}
