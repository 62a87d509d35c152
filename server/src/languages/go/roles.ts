/** Which files are tests, which are generated, and which can be imported from outside the workspace. */
import { memoize } from '../../common/collections';
import type { EntryPoint, FileRole } from '../../model/language';
import { VENDORED_FOLDER } from '../common/folder-names';
import { baseName, folderOf, relativeTo } from '../common/paths';
import type { SourceTree } from '../common/tree';
import type { Manifest } from './manifests';
import { isPublishable, type Modules } from './modules';
import { isPassedOver, isTestFile } from './variants';

const GENERATED_FILE = /\.pb(\.\w+)?\.go$|^zz_generated|[_.]generated\.go$/;
const SAMPLE_FOLDER = /^(examples?|samples?|demos?)$/;

export class Roles {
  private readonly withAssembly: ReadonlySet<string>;

  constructor(
    private readonly tree: SourceTree,
    private readonly modules: Modules,
  ) {
    this.withAssembly = new Set(tree.manifests.filter((path) => path.endsWith('.s')).map(folderOf));
  }

  of(file: string): FileRole {
    const role = this.ofFolder(folderOf(file));
    const name = baseName(file);
    const test = role.test || isTestFile(name);
    const generated = role.generated || GENERATED_FILE.test(name);
    return { ...role, test, generated, kind: test ? 'application' : role.kind };
  }

  /** The files whose exported names are a library's API. */
  entryPoints(): EntryPoint[] {
    return this.tree.files.flatMap((file) => {
      const { kind, test } = this.of(file);
      const published = kind === 'library' && !test && !this.isProgram(this.modules.moduleOf(folderOf(file)));
      return published ? { file, reason: "part of the library's public API", isApi: true } : [];
    });
  }

  /** Others could import a program's packages, but that is not what they are for. */
  private readonly isProgram = memoize((module: Manifest | undefined): boolean => {
    if (!module || module.module === 'std') return false;
    const { folder } = module;
    if (this.tree.sources.has(`${folder}/main.go`)) return true;
    return !this.modules.isPackage(folder) && this.tree.hasFolder(`${folder}/cmd`);
  });

  private readonly ofFolder = memoize((folder: string): FileRole => {
    const module = this.modules.moduleOf(folder);
    const steps = this.tree.stepsTo(folder).map(baseName);
    const inModule = module ? relativeTo(module.folder, folder).split('/') : steps;
    const isData = steps.includes('testdata');
    const unpublished =
      module?.module !== undefined && !isPublishable(module.module) && this.isProgram(module);
    const closed =
      unpublished ||
      inModule.includes('internal') ||
      steps.some(isPassedOver) ||
      SAMPLE_FOLDER.test(inModule[0] ?? '');
    return {
      test: isData,
      generated: isData || steps.some((step) => VENDORED_FOLDER.test(step)),
      kind: closed ? 'application' : 'library',
      privateModule: false,
      ...(this.withAssembly.has(folder) && { unreadUsers: 'assembly files' }),
    };
  });
}
