/** Which files are tests, which are generated, and which can be used from outside the workspace. */
import { memoize } from '../../common/collections';
import type { EntryPoint, FileRole } from '../../model/language';
import { VENDORED_FOLDER } from '../common/folder-names';
import { baseName, folderOf, isBelow, isWithin } from '../common/paths';
import type { SourceTree } from '../common/tree';
import type { Builds, Module } from './builds';
import { sourceSetOf } from './source-sets';

/** Code in these files is compiled with the module, and can call it. */
export const UNREAD_SOURCE = /\.(?:g4|jjt?|j?flex|cup|aj|cljc?|xtend|drl)$/;

const TEST_FOLDER = /^(?:tests?|javatests|(?:src|unit|integration)[-_]?tests?|tests?[-_]?src)$/i;
const GENERATED_FOLDER = /^(?:gen|generated[-_]?(?:test[-_])?(?:sources|src)|src[-_]gen)$/;
const SAMPLE_FOLDER = /^(?:examples?|samples?|demos?|benchmarks?|jmh)$/;
const BUILD_LOGIC = /^(?:buildSrc|build-logic|mill-build)$/;
const PROGRAM_FILE = /^(?:Main|App|\w*Application)\.\w+$/;
const SCRIPT = /\.(?:kts|sc|gsh)$/;
const INTERNAL_PACKAGE = /\/internal(?:\/|$)/;

export class Roles {
  constructor(
    private readonly tree: SourceTree,
    private readonly builds: Builds,
  ) {}

  of(file: string): FileRole {
    return this.ofFolder(folderOf(file));
  }

  /** The files whose public names are a library's API. */
  publicFiles(): EntryPoint[] {
    return this.tree.files.flatMap((file) =>
      !SCRIPT.test(file) && this.isPublic(folderOf(file))
        ? { file, reason: "part of the library's public API", isApi: true }
        : [],
    );
  }

  /** A class that is public only so that the library's other packages can use it is no API. */
  private readonly isPublic = memoize((folder: string): boolean => {
    const [module] = this.builds.around(folder);
    if (this.ofFolder(folder).kind !== 'library' || INTERNAL_PACKAGE.test(this.tree.label(folder)))
      return false;
    return (
      !module ||
      this.builds.isPublished(module) ||
      !(this.builds.servesProgram(module) || this.hasProgram(module.folder))
    );
  });

  private readonly hasProgram = memoize((folder: string): boolean =>
    this.tree
      .filesBelow(folder)
      .some(
        (file) =>
          PROGRAM_FILE.test(baseName(file)) &&
          !this.tree.stepsTo(folderOf(file)).some((step) => this.isAuxiliary(baseName(step))),
      ),
  );

  private isAuxiliary(folderName: string): boolean {
    return TEST_FOLDER.test(folderName) || (SAMPLE_FOLDER.test(folderName) && folderName.endsWith('s'));
  }

  private isApplication(folder: string, module: Module | undefined): boolean {
    if (module) return this.builds.isProgram(module) && !this.builds.isPublished(module);
    return this.hasProgram(this.tree.rootOf(folder) ?? folder);
  }

  /** sbt keeps its own code in the folder `project`, beside the build file. */
  private isInSbtProject(folder: string): boolean {
    return this.builds
      .around(folder)
      .some(
        (it) =>
          isWithin(`${it.folder}/project`, folder) && it.files.some(({ path }) => path.endsWith('.sbt')),
      );
  }

  private readonly unreadIn = memoize((folder: string): string | undefined => {
    const file = this.tree.manifests.find((it) => UNREAD_SOURCE.test(it) && isBelow(folder, it));
    return file && `${file.slice(file.lastIndexOf('.'))} files`;
  });

  private readonly ofFolder = memoize((folder: string): FileRole => {
    const root = this.tree.rootOf(folder) ?? folder;
    const [module] = this.builds.around(folder);
    const set = sourceSetOf(folder.slice(root.length));
    const steps = this.tree.stepsTo(folder).map(baseName);
    // Below a source set, the folders are packages, whose names say nothing.
    const outer = set ? [...set.module.split('/'), set.name] : steps;
    const test = set ? set.isTest : steps.some((it) => TEST_FOLDER.test(it));
    const isSample = set !== undefined && outer.some((it) => SAMPLE_FOLDER.test(it));
    const isBuildLogic = outer.some((it) => BUILD_LOGIC.test(it)) || this.isInSbtProject(folder);
    const unreadUsers = isBuildLogic ? 'build scripts' : this.unreadIn(module?.folder ?? root);
    return {
      test,
      generated:
        !!set?.isResource ||
        (steps.includes('resources') && test && !set) ||
        outer.some((it) => GENERATED_FOLDER.test(it) || VENDORED_FOLDER.test(it)),
      kind: test || isSample || this.isApplication(folder, module) ? 'application' : 'library',
      privateModule: false,
      ...(unreadUsers && { unreadUsers }),
    };
  });
}
