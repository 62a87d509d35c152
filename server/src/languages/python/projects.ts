import { groupBy, memoize, unique } from '../../common/collections';
import type { FileRole, Package, ProjectHost } from '../../model/language';
import { readText, readToml, stringsAt, tableAt } from '../common/manifests';
import { baseName, folderOf, follow } from '../common/paths';
import type { SourceTree } from '../common/tree';
import {
  fromIni,
  fromPyproject,
  fromSetupScript,
  type Declarations,
  type DeclaredEntry,
} from './declarations';
import { linesOf, parseIni } from './ini';
import type { Modules } from './modules';

/** A folder with manifests, or a workspace root. */
export interface PythonProject {
  folder: string;
  /** The distribution's name, spelled as a module would be. */
  name: string | undefined;
  /** Undefined when nothing tells. */
  kind: FileRole['kind'] | undefined;
  /** Whether it can be installed, so that other projects can import it. */
  installable: boolean;
  /** Where its top-level modules are, in order. */
  sourceRoots: string[];
  /** Top-level packages whose folder has another name. */
  packageFolders: ReadonlyMap<string, string>;
  /** The distributions it depends on, spelled as modules would be. */
  requirements: ReadonlySet<string>;
  entries: (DeclaredEntry & { manifest: string })[];
}

export const asModuleName = (distribution: string): string =>
  distribution.toLowerCase().replace(/[-_.]+/g, '_');

const SETUP_TOOLS = /\b(setuptools|distutils|skbuild)\b/;
const DEFINES_PROJECT = /^(pyproject\.toml|setup\.py|manage\.py)$/;

export class Projects {
  readonly all: readonly PythonProject[];
  private readonly byFolder: Map<string, PythonProject>;

  constructor(
    private readonly host: ProjectHost,
    private readonly tree: SourceTree,
    private readonly modules: Modules,
  ) {
    const scripts = [...tree.sources].filter(
      (file) => file.endsWith('/manage.py') || file.endsWith('/setup.py'),
    );
    const manifests = unique([...tree.manifests, ...scripts]).sort();
    const byFolder = groupBy(
      manifests.filter((path) => this.isManifest(path)),
      folderOf,
    );
    this.all = unique([...tree.roots, ...byFolder.keys()])
      .sort()
      .map((folder) => this.read(folder, byFolder.get(folder) ?? []));
    this.byFolder = new Map(this.all.map((project) => [project.folder, project]));
  }

  at(folder: string): PythonProject | undefined {
    return this.byFolder.get(folder);
  }

  /** The projects around a folder, innermost first. */
  readonly around = memoize((folder: string): readonly PythonProject[] =>
    this.tree.ancestry(folder).flatMap((step) => this.byFolder.get(step) ?? []),
  );

  /** A project inside another is usually installed beside that one's dependencies. */
  packageAround(folder: string): Package | undefined {
    const around = this.around(folder);
    const dependencies = around.flatMap(({ name, requirements }) => [name ?? '', ...requirements]);
    return around[0] && { folder: around[0].folder, dependencies };
  }

  /** Inside a package, `setup.py` and `manage.py` are usually modules like any other. */
  private isManifest(path: string): boolean {
    const [folder, name] = [folderOf(path), baseName(path)];
    if (name === 'pyproject.toml') return true;
    if (name.endsWith('.py')) {
      if (this.modules.isPackage(folderOf(folder))) return false;
      const text = readText(this.host, path) ?? '';
      if (name === 'setup.py') return SETUP_TOOLS.test(text);
      return !this.modules.isPackage(folder) || text.includes('DJANGO_SETTINGS_MODULE');
    }
    const besideProject = [`${folder}/pyproject.toml`, `${folder}/setup.py`].some(
      (other) => this.host.manifests.has(other) && this.isManifest(other),
    );
    return besideProject || !this.modules.isPackage(folder) || this.tree.roots.includes(folder);
  }

  private declarationsOf(path: string): Declarations {
    const name = baseName(path);
    const text = () => readText(this.host, path) ?? '';
    const toml = () => readToml(this.host, path) ?? {};
    if (name === 'pyproject.toml') return fromPyproject(toml());
    if (name === 'setup.py') return fromSetupScript(text());
    if (name === 'Pipfile') return { requirements: Object.keys(tableAt(toml(), 'packages')) };
    if (name.endsWith('pytest.toml')) return { sourceRoots: stringsAt(toml(), 'pytest', 'pythonpath') };
    if (name.endsWith('.txt')) return { requirements: linesOf(text()) };
    return /\.(cfg|ini)$/.test(name) ? fromIni(parseIni(text())) : {};
  }

  private read(folder: string, manifests: readonly string[]): PythonProject {
    const said = manifests.map((manifest) => ({ manifest, ...this.declarationsOf(manifest) }));
    const names = manifests.map(baseName);
    const name = said.find((item) => item.name !== undefined)?.name;
    const mapped = said.flatMap((item) => item.packageFolders ?? []);
    const declaredRoots = [
      ...mapped.flatMap(([key, written]) => (key === '' ? [written] : [])),
      ...said.flatMap((item) => item.sourceRoots ?? []),
    ];
    // A `src` or a root with an `__init__.py` is itself a package, and its modules are not top-level.
    const isOwnRoot = !this.modules.isPackage(folder) || names.some((item) => DEFINES_PROJECT.test(item));
    const sourceRoots = [
      ...declaredRoots.map((written) => follow(folder, written)),
      ...(this.modules.isPackage(`${folder}/src`) ? [] : [`${folder}/src`]),
      ...(isOwnRoot ? [folder] : []),
      ...(this.modules.isPackage(folder) ? [folderOf(folder)] : []),
    ];
    return {
      folder,
      name: name && asModuleName(name),
      kind: kindOf(said, names),
      installable: said.some((item) => item.builds === true || item.name !== undefined),
      sourceRoots: unique(sourceRoots).filter((root) => this.tree.hasFolder(root)),
      packageFolders: new Map(mapped.map(([key, written]) => [key, follow(folder, written)])),
      requirements: new Set(
        said
          .flatMap((item) => item.requirements ?? [])
          .flatMap((line) => /^\w[\w.-]*/.exec(line.trim())?.map(asModuleName) ?? []),
      ),
      entries: said.flatMap(({ manifest, entries = [] }) => entries.map((entry) => ({ ...entry, manifest }))),
    };
  }
}

function kindOf(said: readonly Declarations[], fileNames: readonly string[]): PythonProject['kind'] {
  if (said.some((item) => item.unpublished)) return 'application';
  // A reusable Django app keeps a manage.py for its tests.
  if (said.some((item) => item.builds)) return 'library';
  if (fileNames.includes('manage.py')) return 'application';
  if (said.some((item) => item.name !== undefined)) return 'library';
  return fileNames.includes('requirements.txt') || fileNames.includes('Pipfile') ? 'application' : undefined;
}
