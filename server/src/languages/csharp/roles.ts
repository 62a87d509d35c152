/** Which files are tests, which are generated, and which can be used from outside the workspace. */
import { memoize } from '../../common/collections';
import type { EntryPoint, FileRole } from '../../model/language';
import { AUXILIARY_FOLDER, VENDORED_FOLDER } from '../common/folder-names';
import { baseName, folderOf } from '../common/paths';
import type { SourceTree } from '../common/tree';
import { TEST_NAME, type Assembly } from './assemblies';
import type { Solution } from './solution';

const GENERATED_FILE = /\.(?:g|g\.i|designer|generated|AssemblyAttributes)\.cs$|^TemporaryGeneratedFile_/i;
/** Mocking libraries make assemblies at run time, which only derive from what the workspace names. */
const PROXY_ASSEMBLY = 'DynamicProxyGenAssembly2';

export class Roles {
  private readonly usedByPrograms: ReadonlySet<Assembly | undefined>;

  constructor(
    private readonly tree: SourceTree,
    private readonly solution: Solution,
  ) {
    const programs = solution.assemblies.filter((it) => it.isProgram && !it.isTest && !this.isAuxiliary(it));
    this.usedByPrograms = new Set(programs.flatMap((it) => [...solution.usedBy(it)]));
  }

  of(file: string): FileRole {
    const builders = this.solution.buildersOf(file);
    const steps = this.stepsTo(folderOf(file));
    const name = baseName(file);
    const test =
      builders.length > 0
        ? builders.every(({ isTest }) => isTest)
        : steps.some((it) => TEST_NAME.test(it)) || /Tests?\.cs$/.test(name);
    // Unity builds all that is below `Assets` into the game.
    const isClosed =
      builders.length > 0 ? builders.every((it) => this.isClosed(it)) : steps.includes('Assets');
    return {
      test,
      generated: GENERATED_FILE.test(name) || steps.some((it) => VENDORED_FOLDER.test(it.toLowerCase())),
      kind: test || isClosed ? 'application' : 'library',
      privateModule: false,
      ...(!name.endsWith('.cs') && { embedded: true }),
      sight: this.solution.stamp,
      ...(builders.some(this.hasOutsideFriend) && {
        unreadUsers: 'the assemblies that InternalsVisibleTo names',
      }),
    };
  }

  /** The files whose public types are a library's API. A library that only serves the workspace's programs has none. */
  entryPoints(): EntryPoint[] {
    const isPublished = (it: Assembly): boolean =>
      !it.isTest && !this.isClosed(it) && (it.isPacked ?? !this.usedByPrograms.has(it));
    return this.tree.files.flatMap((file) =>
      this.solution.buildersOf(file).some(isPublished)
        ? { file, reason: "part of the library's public API", isApi: true }
        : [],
    );
  }

  private readonly stepsTo = memoize((folder: string): string[] => this.tree.stepsTo(folder).map(baseName));

  private isAuxiliary({ folder }: Assembly): boolean {
    return this.stepsTo(folder).some((it) => AUXILIARY_FOLDER.test(it.toLowerCase().replace(/^.+\./, '')));
  }

  private isClosed(assembly: Assembly): boolean {
    return (
      assembly.isProgram ||
      assembly.isTest ||
      (assembly.isPacked === false && this.usedByPrograms.has(assembly))
    );
  }

  private readonly hasOutsideFriend = ({ friends }: Assembly): boolean =>
    friends.some((it) => it !== PROXY_ASSEMBLY && this.solution.named(it).length === 0);
}
