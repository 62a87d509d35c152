/** Which files are tests, which belong to a library, and which headers are its API. */
import { groupBy, memoize } from '../../common/collections';
import type { EntryPoint, FileRole } from '../../model/language';
import { AUXILIARY_FOLDER, QUALIFIED_TEST_FOLDER, VENDORED_FOLDER } from '../common/folder-names';
import { baseName, folderOf, isWithin } from '../common/paths';
import type { SourceTree } from '../common/tree';
import type { Build } from './builds';
import { isHeader, UNREAD_SOURCE } from './files';

const TEST_FOLDER = /^(?:tests?|unit_?tests?|testsuite|fuzz(?:ing|ers?)?)$/i;
const TEST_FILE = /^test[-_.]|[-_.](?:unit)?tests?\.|[a-z]Tests?\.|^tests?\.|_fuzzer\./;
const OTHERS_FOLDER = /^(?:deps|_deps|externals?|extern|3rd[-_]?party|subprojects|CMakeFiles)$/;
/** Test frameworks that are copied into a project. */
const FRAMEWORK_FOLDER = /^(?:google(?:test|mock)|gtest|gmock|catch2?|doctest|unity|cmock)(?:-[\d.]+)?$/i;
const FRAMEWORK_FILE = /^(?:catch(?:_amalgamated)?|doctest)\.\w+$/;
const GENERATED_FILE =
  /\.(?:pb|pb-c|tab|yy|gen|generated)\.\w+$|^(?:moc|qrc|ui)_.*\.(?:cpp|h)$|_generated\.\w+$/;
const INTERNAL = /(?:^|[-_])(?:internal|private|priv|details?|impl)(?:[-_.]|$)/i;

interface Layout {
  kind: FileRole['kind'];
  /** A kind of source that is built with it, and is not read. */
  unread: string | undefined;
  installed: ReadonlySet<string>;
}

export class Roles {
  constructor(
    private readonly tree: SourceTree,
    private readonly builds: readonly Build[],
  ) {}

  of(file: string): FileRole {
    const folders = this.foldersOf(file);
    const { kind, unread } = this.layoutOf(this.projectOf(folderOf(file)));
    const test = this.isTest(file);
    // Test frameworks for C generate the code that runs the tests.
    const unreadUsers = test ? file.endsWith('.c') && 'generated test runners' : unread;
    return {
      test,
      generated:
        GENERATED_FILE.test(baseName(file)) ||
        (test &&
          (FRAMEWORK_FILE.test(baseName(file)) ||
            folders.slice(1).some((it) => FRAMEWORK_FOLDER.test(it)))) ||
        folders.some((it) => VENDORED_FOLDER.test(it) || OTHERS_FOLDER.test(it)),
      kind: test || this.isAuxiliary(file) ? 'application' : kind,
      privateModule: false,
      ...(unreadUsers && { unreadUsers }),
    };
  }

  /** A library's headers: those that it installs or keeps in an `include` folder; failing both, all of them. */
  publicHeaders(): EntryPoint[] {
    const headers = this.tree.files.filter((file) => isHeader(file) && this.of(file).kind === 'library');
    return [...groupBy(headers, (file) => this.projectOf(folderOf(file)))].flatMap(([project, own]) => {
      const { installed } = this.layoutOf(project);
      const open = own.filter(
        (file) => ![...this.foldersOf(file), baseName(file)].some((it) => INTERNAL.test(it)),
      );
      const declared = open.filter(
        (file) => installed.has(baseName(file)) || this.foldersOf(file).includes('include'),
      );
      const hasOwnApi = declared.some((file) => !this.of(file).generated);
      return (hasOwnApi ? declared : open).map((file) => ({
        file,
        reason: 'declared in a public header of the library',
        isApi: true,
      }));
    });
  }

  private foldersOf(file: string): string[] {
    return this.tree.stepsTo(folderOf(file)).map(baseName);
  }

  private isTest(file: string): boolean {
    const folders = this.foldersOf(file);
    if (folders.some((it, at) => TEST_FOLDER.test(it) || (at === 0 && QUALIFIED_TEST_FOLDER.test(it))))
      return folders[0] !== 'include';
    return TEST_FILE.test(baseName(file)) && !folders.includes('include');
  }

  private isAuxiliary(file: string): boolean {
    return AUXILIARY_FOLDER.test(this.foldersOf(file)[0] ?? '');
  }

  /** The outermost folder with a build file, since build files include those below them. */
  private readonly projectOf = memoize((folder: string): string => {
    const around = this.tree.ancestry(folder);
    return around.findLast((it) => this.buildFolders.has(it)) ?? around.at(-1) ?? folder;
  });

  private folders: Set<string> | undefined;
  private get buildFolders(): Set<string> {
    return (this.folders ??= new Set(this.builds.map(({ folder }) => folder)));
  }

  private readonly layoutOf = memoize((project: string): Layout => {
    const isOwn = (folder: string): boolean => {
      const inside = `${folder}/build`;
      const isOthers = this.foldersOf(inside).some(
        (it) => VENDORED_FOLDER.test(it) || OTHERS_FOLDER.test(it),
      );
      return isWithin(project, folder) && !isOthers && !this.isTest(inside) && !this.isAuxiliary(inside);
    };
    const builds = this.builds.filter(({ folder }) => isOwn(folder));
    const installed = new Set(builds.flatMap(({ headers }) => headers));
    const isProgram =
      builds.some((it) => it.makesProgram) && !builds.some((it) => it.makesLibrary) && installed.size === 0;
    const unread = this.tree.manifests.find((it) => UNREAD_SOURCE.test(it) && isWithin(project, it));
    return {
      kind: isProgram ? 'application' : 'library',
      unread: unread && `${unread.slice(unread.lastIndexOf('.'))} files`,
      installed,
    };
  });
}
