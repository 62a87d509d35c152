import { memoize } from '../../common/collections';
import type { FileRole } from '../../model/language';
import { AUXILIARY_FOLDER, QUALIFIED_TEST_FOLDER, VENDORED_FOLDER } from '../common/folder-names';
import { baseName, folderOf } from '../common/paths';
import type { SourceTree } from '../common/tree';
import type { Modules } from './modules';
import type { Projects } from './projects';

const TEST_FILE = /^(test_.*|.*_test|conftest|tests)\.py[iw]?$/;
const GENERATED_FILE = /\.pyi$|_(pb2(_grpc)?|generated)\.py$/;
const PRIVATE_NAME = /^_(?!_.*__(\.py[iw]?)?$)/;
/** At the top of a project, these are programs for its developers. */
const TOOL_FILE = /^(setup|manage|noxfile|fabfile|tasks|dodo|hatch_build|runtests)\.py$/;

interface FolderRole extends FileRole {
  /** A root, or a project's own folder. */
  top: boolean;
  /** Among examples, benchmarks or scripts, whatever their own manifests say. */
  auxiliary: boolean;
  /** In a package, or below one. */
  packaged: boolean;
}

const ROOT_ROLE = { test: false, generated: false, privateModule: false, top: true, auxiliary: false };

/** Judges a file by the folders between it and its root, and by the nearest project. */
export class Roles {
  constructor(
    private readonly tree: SourceTree,
    private readonly modules: Modules,
    private readonly projects: Projects,
  ) {}

  of(file: string): FileRole {
    const [path, name] = [folderOf(file), baseName(file)];
    const folder = this.ofFolder(path);
    const test = folder.test || TEST_FILE.test(name) || (name === 'test.py' && !folder.packaged);
    return {
      test,
      generated: folder.generated || GENERATED_FILE.test(name) || isMigration(path, name),
      kind: test || (folder.top && TOOL_FILE.test(name)) ? 'application' : folder.kind,
      privateModule: folder.privateModule || PRIVATE_NAME.test(name),
    };
  }

  private readonly ofFolder: (folder: string) => FolderRole = memoize((folder: string): FolderRole => {
    const isPackage = this.modules.isPackage(folder);
    if ((this.tree.rootOf(folder) ?? folder) === folder) {
      const kind = this.projects.around(folder).find((project) => project.kind)?.kind ?? 'library';
      return { ...ROOT_ROLE, kind, packaged: isPackage };
    }
    const parent = this.ofFolder(folderOf(folder));
    const project = this.projects.at(folder);
    const name = baseName(folder);
    const auxiliary =
      parent.auxiliary ||
      (parent.top && !parent.packaged && AUXILIARY_FOLDER.test(name) && !this.isShipped(folder));
    const isPublished = project?.kind === 'library' && !parent.top;
    return {
      test: parent.test || (!isPublished && this.isTestFolder(folder, parent)),
      generated: parent.generated || VENDORED_FOLDER.test(name),
      privateModule: !project && (parent.privateModule || PRIVATE_NAME.test(name)),
      kind: auxiliary ? 'application' : (project?.kind ?? parent.kind),
      auxiliary,
      top: project !== undefined,
      packaged: isPackage || (parent.packaged && !project),
    };
  });

  /** Whether a folder is the package that its project is named for. */
  private isShipped(folder: string): boolean {
    return this.projects.around(folder)[0]?.name === baseName(folder);
  }

  /** A `test` or `testing` inside a package is a tool that it ships, unless there are tests in it. */
  private isTestFolder(folder: string, parent: FolderRole): boolean {
    const name = baseName(folder);
    if (name === 'tests' || (!parent.packaged && (name === 'test' || name === 'e2e'))) return true;
    const mayBe =
      name === 'test' || (!parent.packaged && (name === 'testing' || QUALIFIED_TEST_FOLDER.test(name)));
    if (!mayBe || this.isShipped(folder)) return false;
    return this.tree.filesBelow(folder).some((file) => TEST_FILE.test(baseName(file)));
  }
}

/** Django numbers its migrations, which tells them from code about migrations. Alembic has a `versions` folder. */
const isMigration = (folder: string, name: string): boolean =>
  folder.endsWith('/migrations') ? /^\d/.test(name) : /\/(alembic|migrations?)\/versions$/.test(folder);
