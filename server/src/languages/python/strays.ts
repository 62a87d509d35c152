import { groupBy, memoize } from '../../common/collections';
import type { ProjectHost } from '../../model/language';
import { baseName, folderOf, isBelow } from '../common/paths';
import type { SourceTree } from '../common/tree';
import { isInitFile, type Modules } from './modules';

const CHANGES_PATH = /\bsys\.path\b|\baddsitedir\b|\bsyspath_prepend\b/;

const placeOf = (file: string): string => (isInitFile(file) ? folderOf(file) : file.replace(/\.py$/, ''));

/** The modules and packages that a program can import only after it has added their folder to `sys.path`. */
export class Strays {
  private byName: Map<string, string[]> | undefined;

  constructor(
    private readonly host: ProjectHost,
    private readonly tree: SourceTree,
    private readonly modules: Modules,
  ) {}

  /** The nearest of that name, if the importer or a `conftest.py` above it changes the path. */
  find(name: string, importer: string): string | undefined {
    this.byName ??= groupBy(
      this.tree.files.filter(
        (file) => file.endsWith('.py') && !this.modules.isPackage(folderOf(placeOf(file))),
      ),
      (file) => baseName(placeOf(file)),
    );
    const files = this.byName.get(name)?.filter((file) => file !== importer);
    if (!files?.length) return undefined;
    const folders = this.tree.ancestry(folderOf(importer));
    const changers = [importer, ...folders.map((folder) => `${folder}/conftest.py`)];
    if (!changers.some(this.changesPath)) return undefined;
    return folders.flatMap((folder) => files.find((file) => isBelow(folder, file)) ?? [])[0];
  }

  private readonly changesPath = memoize(
    (file: string) => this.tree.sources.has(file) && CHANGES_PATH.test(this.host.readText(file) ?? ''),
  );
}
