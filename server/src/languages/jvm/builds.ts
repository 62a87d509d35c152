/** The modules of a workspace: each folder that has a build file. */
import { memoize, unique } from '../../common/collections';
import type { ProjectHost } from '../../model/language';
import { readText } from '../common/manifests';
import { baseName, folderOf, isWithin } from '../common/paths';
import type { SourceTree } from '../common/tree';
import { mill, sbt } from '../scala/builds';
import type { BuildFile, BuildTool } from './build-file';
import { gradle } from './gradle';
import { maven } from './maven';

const TOOLS: readonly BuildTool[] = [maven, gradle, sbt, mill];

export const isBuildFile = (fileName: string): boolean => TOOLS.some((it) => it.fileName.test(fileName));

export interface Module {
  folder: string;
  files: (BuildFile & { path: string })[];
}

export class Builds {
  readonly modules = new Map<string, Module>();

  constructor(
    host: ProjectHost,
    private readonly tree: SourceTree,
  ) {
    for (const path of tree.manifests) {
      const tool = TOOLS.find(({ fileName }) => fileName.test(baseName(path)));
      const text = tool && readText(host, path);
      if (!tool || text === undefined) continue;
      // A catalogue of versions lies in a folder of its own, inside the build that it serves.
      const folder = path.endsWith('.toml') ? folderOf(folderOf(path)) : folderOf(path);
      const module = this.modules.get(folder) ?? { folder, files: [] };
      this.modules.set(folder, module);
      try {
        module.files.push({ ...tool.read(text), path });
      } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        host.reportProblem(path, error.message);
      }
    }
  }

  /** Innermost first. A module inherits from those around it. */
  readonly around = memoize((folder: string): Module[] =>
    this.tree.ancestry(folder).flatMap((it) => this.modules.get(it) ?? []),
  );

  /** Modules pass their dependencies on to each other, so those of the whole build count. */
  dependenciesOf(module: Module): string[] {
    return this.dependenciesBelow(this.topOf(module));
  }

  isProgram({ files }: Module): boolean {
    return files.some((it) => it.isProgram);
  }

  isPublished({ folder }: Module): boolean {
    return this.around(folder).some(({ files }) => files.some((it) => it.isPublished));
  }

  /** Whether its build makes a program and publishes nothing, so that it is there for that program. */
  servesProgram(module: Module): boolean {
    return this.makesOnlyPrograms(this.topOf(module));
  }

  private topOf(module: Module): Module {
    return this.around(module.folder).at(-1) ?? module;
  }

  private below(top: Module): Module[] {
    return [...this.modules.values()].filter(({ folder }) => isWithin(top.folder, folder));
  }

  private readonly dependenciesBelow = memoize((top: Module): string[] =>
    unique(this.below(top).flatMap(({ files }) => files.flatMap((it) => it.dependencies))),
  );

  private readonly makesOnlyPrograms = memoize((top: Module): boolean => {
    const all = this.below(top);
    const isSample = ({ folder }: Module): boolean =>
      /sample|example|demo|bench|test/i.test(folder.slice(top.folder.length));
    return all.some((it) => this.isProgram(it) && !isSample(it)) && !all.some((it) => this.isPublished(it));
  });
}
