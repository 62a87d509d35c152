/** Which files are tests, which are generated, and which belong to a library. */
import { memoize } from '../../common/collections';
import type { FileRole } from '../../model/language';
import { AUXILIARY_FOLDER, VENDORED_FOLDER } from '../common/folder-names';
import { stringAt, stringsAt, tableAt } from '../common/manifests';
import { baseName, folderOf, follow, isWithin, relativeTo } from '../common/paths';
import type { SourceTree } from '../common/tree';
import type { ComposerPackage, Packages } from './packages';

const TEST_FOLDER = /^(?:tests?|Tests|specs?)$/;
const TEST_FILE = /.(?:Test|Cest)\.php$/;
const GENERATED_FILE = /^(?:_ide_helper\w*|\.phpstorm\.meta)\.php$|[.-]stubs?\.php$/;
/** What Laravel and Symfony compile. */
const CACHE_FOLDER = /(?:^|\/)(?:bootstrap\/cache|storage\/framework|var\/cache)(?:\/|$)/;
/** Files that only a site has. */
const FRONT_CONTROLLERS = ['artisan', 'bin/console', 'public/index.php', 'web/index.php'];

export class Roles {
  constructor(
    private readonly tree: SourceTree,
    private readonly packages: Packages,
  ) {}

  of(file: string): FileRole {
    const [folder, name] = [folderOf(file), baseName(file)];
    const role = this.ofFolder(folder);
    const [home] = this.packages.around(folder);
    // In a package, a name such as `SplitTest.php` among the source is no test.
    const test = role.test || (TEST_FILE.test(name) && !(home && this.isShipped(home, folder)));
    const isProgram =
      test || (home && stringsAt(home.manifest, 'bin').some((it) => follow(home.folder, it) === file));
    return {
      ...role,
      test,
      generated: role.generated || GENERATED_FILE.test(name),
      kind: isProgram ? 'application' : role.kind,
    };
  }

  private isShipped({ manifest, folder: top }: ComposerPackage, folder: string): boolean {
    return this.shippedFolders(manifest, top).some((it) => it !== top && isWithin(it, folder));
  }

  private shippedFolders(manifest: ComposerPackage['manifest'], top: string): string[] {
    const mapped = ['psr-4', 'psr-0'].flatMap((it) => Object.values(tableAt(manifest, 'autoload', it)));
    return [...stringsAt(mapped.flat()), ...stringsAt(manifest, 'autoload', 'classmap')].map((it) =>
      follow(top, `./${it}`),
    );
  }

  /** Composer takes a package without a `type` for a library, but many sites leave it out. */
  private kindOf({ manifest, folder }: ComposerPackage): FileRole['kind'] {
    const type = stringAt(manifest, 'type');
    if (type) return type === 'project' ? 'application' : 'library';
    const isSite = FRONT_CONTROLLERS.some((it) => this.tree.sources.has(`${folder}/${it}`));
    return isSite || !stringAt(manifest, 'name') ? 'application' : 'library';
  }

  private readonly ofFolder = memoize((folder: string): FileRole => {
    const [home] = this.packages.around(folder);
    const steps = this.tree.stepsTo(folder).map(baseName);
    const test = steps.some((step) => TEST_FOLDER.test(step));
    const top = home ? (relativeTo(home.folder, folder).split('/')[0] ?? '') : '';
    const isAuxiliary = home && AUXILIARY_FOLDER.test(top) && !this.isShipped(home, folder);
    return {
      test,
      generated: steps.some((step) => VENDORED_FOLDER.test(step)) || CACHE_FOLDER.test(steps.join('/')),
      kind: test || isAuxiliary || !home ? 'application' : this.kindOf(home),
      privateModule: false,
    };
  });
}
