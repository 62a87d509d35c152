import { memoize } from '../../common/collections';
import type { FileRole } from '../../model/language';
import { AUXILIARY_FOLDER, QUALIFIED_TEST_FOLDER, VENDORED_FOLDER } from '../common/folder-names';
import { tableAt } from '../common/manifests';
import { baseName, folderOf } from '../common/paths';
import type { SourceTree } from '../common/tree';
import { findFile, isDeclaration, isMarkup } from './files';
import { MAIN_FIELDS } from './locator';
import { isEditorExtension, type Package, type Packages } from './packages';
import type { PlatformManifest } from './platform-manifests';

const TEST_FILE =
  /[.](test|spec|test-d|spec-d|e2e|e2e-spec|cy)\.|_(test|spec)\.\w+$|^(setup-?[tT]ests?|test-setup|(jest|vitest)[.-]setup)\./;
const TEST_FOLDER =
  /^(tests?|e2e|cypress|test-d|__(tests?(_.+)?|mocks?|fixtures?|snapshots|testfixtures)__)$/;
// Deeper in a package these are as likely to be about a specification, or a command called "test".
const TOP_TEST_FOLDER = /^(specs?|fixtures?|playwright)$/;
const TOP_TEST_FILE = /^tests?([-.].*)?\.\w+$/;
const GENERATED_FILE = /[.-](generated|min)\.\w+$|\.(gen|bundle|pb)\.\w+$|_(grpc_)?pb\.\w+$|^\.pnp\./;
/** Tools write most of those that are too large to read, and nothing in a page is reported anyway. */
const PAGE = /\.html?$/;
const AUXILIARY_FILE = /\.(bench|benchmark|stories|story)\.\w+$/;
const MARKER_FIELDS = new Set(['type', 'sideEffects']);

type FolderRole = Omit<FileRole, 'privateModule'> & {
  /** A root, or a package's own folder. */
  top: boolean;
  /** Among examples, benchmarks or scripts, whatever their own manifests say. */
  auxiliary: boolean;
  /** Below a `src` or the like, where folders are named for features. */
  inSource: boolean;
};

/** Their Markdown pages hold scripts and templates. */
const MARKDOWN_BUILDERS = ['vitepress', 'vuepress', '@slidev/cli', 'mdsvex'];
const AUTO_IMPORTERS = ['nuxt', 'nitropack', 'nitro', 'unplugin-auto-import', 'wxt'];

const ROOT_ROLE = { test: false, generated: false, top: true, auxiliary: false, inSource: false };

/** Judges a file by the folders between it and its root, and by the nearest package. */
export class Roles {
  constructor(
    private readonly tree: SourceTree,
    private readonly packages: Packages,
    private readonly platforms: readonly PlatformManifest[],
  ) {}

  of(file: string): FileRole {
    const folder = this.ofFolder(folderOf(file));
    const name = baseName(file);
    const test = folder.test || TEST_FILE.test(name) || (folder.top && TOP_TEST_FILE.test(name));
    return {
      test,
      generated:
        folder.generated ||
        isDeclaration(name) ||
        GENERATED_FILE.test(name) ||
        PAGE.test(name) ||
        this.isCompiled(file),
      kind: test || AUXILIARY_FILE.test(name) ? 'application' : folder.kind,
      privateModule: false,
      ...(isMarkup(name) ? { embedded: true } : this.byDependencies(folderOf(file))),
    };
  }

  private readonly byDependencies = memoize((folder: string): Partial<FileRole> => {
    const hasOneOf = (names: string[]) =>
      names.some((name) => this.packages.declared(folder, name) !== undefined);
    return {
      ...(hasOneOf(AUTO_IMPORTERS) && { autoImported: true }),
      ...(hasOneOf(MARKDOWN_BUILDERS) && { unreadUsers: 'Markdown pages' }),
    };
  });

  /** Whether it is JavaScript that the compiler wrote beside its source. */
  private isCompiled(file: string): boolean {
    return /\.[cm]?js$/.test(file) && /\.[cm]?tsx?$/.test(findFile(this.tree.sources, file) ?? '');
  }

  private readonly ofFolder: (folder: string) => FolderRole = memoize((folder: string): FolderRole => {
    const kind = this.kindDeclaredAt(folder);
    if ((this.tree.rootOf(folder) ?? folder) === folder) {
      const around = this.tree.ancestry(folder).map((step) => this.kindDeclaredAt(step));
      return { ...ROOT_ROLE, kind: around.find(Boolean) ?? 'library' };
    }
    const parent = this.ofFolder(folderOf(folder));
    const name = baseName(folder);
    const namedTest =
      TEST_FOLDER.test(name) ||
      (parent.top && TOP_TEST_FOLDER.test(name)) ||
      (!parent.inSource && QUALIFIED_TEST_FOLDER.test(name));
    // `packages/test` may be a published library for writing tests.
    const isPublished = kind === 'library' && !parent.top;
    const auxiliary = parent.auxiliary || (parent.top && AUXILIARY_FOLDER.test(name));
    return {
      auxiliary,
      test: parent.test || (namedTest && !isPublished),
      generated: parent.generated || VENDORED_FOLDER.test(name),
      kind: auxiliary ? 'application' : (kind ?? parent.kind),
      top: kind !== undefined,
      inSource: kind === undefined && (parent.inSource || /^(src|source|lib|app)$/.test(name)),
    };
  });

  private kindDeclaredAt(folder: string): FileRole['kind'] | undefined {
    if (this.platforms.some((item) => item.published && folderOf(item.path) === folder)) return 'library';
    const item = this.packages.at(folder);
    // A package.json that only sets the module format, or that could not be read, says nothing.
    if (!item || Object.keys(item.json).every((field) => MARKER_FIELDS.has(field))) return undefined;
    if (item.name === undefined && this.packages.around(folder).length > 1 && hasMain(item)) return undefined;
    const isPrivate = item.json.private === true || item.json.private === 'true' || isEditorExtension(item);
    return !isPrivate && item.name !== undefined && this.isImportable(item) ? 'library' : 'application';
  }

  private isImportable(item: Package): boolean {
    // Where a build adds `main` to the published manifest, peer dependencies still give a library away.
    return (
      hasMain(item) ||
      Object.keys(tableAt(item.json, 'peerDependencies')).length > 0 ||
      findFile(this.tree.sources, `${item.folder}/index`) !== undefined
    );
  }
}

const hasMain = ({ json }: Package): boolean =>
  [...MAIN_FIELDS, 'exports'].some((field) => json[field] ?? tableAt(json, 'publishConfig')[field]);
