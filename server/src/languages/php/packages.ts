/** Composer's packages: what each depends on, and which file its autoloader takes for a class. */
import { memoize } from '../../common/collections';
import type { ModuleTarget, ProjectHost } from '../../model/language';
import { readJson, stringAt, stringsAt, tableAt, type Table } from '../common/manifests';
import { baseName, folderOf, follow } from '../common/paths';
import { fileTarget, MISSING, OUTSIDE } from '../common/targets';
import type { SourceTree } from '../common/tree';

export const MANIFEST = 'composer.json';

/** The classes whose names start with `prefix` are in `folder`. */
interface Mapping {
  prefix: string;
  folder: string;
}

export interface ComposerPackage {
  folder: string;
  manifest: Table;
  dependencies: string[];
  mappings: Mapping[];
}

function mappingsOf(manifest: Table, folder: string): Mapping[] {
  return ['autoload', 'autoload-dev'].flatMap((section) =>
    ['psr-4', 'psr-0'].flatMap((standard) =>
      Object.entries(tableAt(manifest, section, standard)).flatMap(([written, folders]) => {
        const prefix = written.replace(/(?<=[^\\_])$/, '\\');
        // PSR-0 repeats the prefix in the path.
        return stringsAt(folders).map((it) => ({
          prefix,
          folder: follow(folder, standard === 'psr-0' ? `./${it}/${prefix}` : `./${it}`),
        }));
      }),
    ),
  );
}

export class Packages {
  private readonly byFolder = new Map<string, ComposerPackage>();
  private fileNames: Set<string> | undefined;

  constructor(
    private readonly host: ProjectHost,
    private readonly tree: SourceTree,
  ) {
    for (const path of tree.manifests) {
      const manifest = baseName(path) === MANIFEST ? readJson(host, path) : undefined;
      if (!manifest) continue;
      const folder = folderOf(path);
      const required = ['require', 'require-dev'].flatMap((key) => Object.keys(tableAt(manifest, key)));
      const dependencies = [stringAt(manifest, 'name') ?? [], required].flat();
      this.byFolder.set(folder, { folder, manifest, dependencies, mappings: mappingsOf(manifest, folder) });
    }
  }

  /** The packages around a folder, innermost first. */
  readonly around = memoize((folder: string): ComposerPackage[] =>
    this.tree.ancestry(folder).flatMap((it) => this.byFolder.get(it) ?? []),
  );

  /** Only a file's own packages say which of several namesakes it loads. Any other class is found by its name. */
  resolveClass(fromFile: string, name: string): ModuleTarget {
    // That is how the reader writes a namespace.
    if (name.startsWith('\\')) return OUTSIDE;
    const paths = this.around(folderOf(fromFile))
      .flatMap(({ mappings }) => mappings)
      .filter(({ prefix }) => name.startsWith(prefix))
      .map(({ prefix, folder }) => ({
        prefix,
        path: `${follow(folder, `./${name.slice(prefix.length)}`)}.php`,
      }));
    const found = fileTarget(paths.find(({ path }) => this.tree.sources.has(path))?.path);
    if (found) return found;
    // Packages share namespaces, so only a folder of the workspace tells that the class should be here.
    const isOwn = paths.some(({ prefix, path }) => prefix !== '' && this.tree.hasFolder(folderOf(path)));
    return isOwn && this.shouldExist(fromFile, name) ? MISSING : OUTSIDE;
  }

  /** `require` searches the include path, which mostly has the script's folder and the project's. */
  resolveInclude(fromFile: string, written: string): ModuleTarget {
    const folder = folderOf(fromFile);
    const isTied = /^\.\.?\//.test(written);
    const paths = (isTied ? [folder] : this.tree.ancestry(folder)).map((it) => follow(it, written));
    const found = paths.find((path) => this.tree.sources.has(path));
    if (found) return { is: 'file', path: found, sure: found === paths[0] };
    const [path = ''] = paths;
    const isOwn =
      isTied &&
      path.endsWith('.php') &&
      !/vendor\/|autoload/.test(written) &&
      this.tree.rootOf(path) !== undefined;
    return isOwn && this.host.readText(path) === undefined ? MISSING : OUTSIDE;
  }

  /** A class map may have it elsewhere, and a test may use a class that another test's file defines. */
  private shouldExist(fromFile: string, name: string): boolean {
    this.fileNames ??= new Set(this.tree.files.map((it) => baseName(it).toLowerCase()));
    const isInTest = /(?:^|\/)tests?\//i.test(this.tree.label(fromFile));
    return !isInTest && !this.fileNames.has(`${name.slice(name.lastIndexOf('\\') + 1).toLowerCase()}.php`);
  }
}
