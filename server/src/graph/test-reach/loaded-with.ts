import { posix } from 'node:path';
import { append } from '../../common/collections';
import type { Language } from '../../model/language';
import type { IndexedFile } from '../../model/linked';
import { folderOf } from '../liveness/reflections';
import type { SymbolTable } from '../symbol-table';

/** Which files bring a file with them when they are loaded. */
export class LoadedWith {
  /** By the imported file's path, or the folder's. */
  private readonly importers = new Map<string, IndexedFile[]>();
  private readonly byFolder = new Map<string, IndexedFile[]>();

  constructor(
    private readonly table: SymbolTable,
    private readonly languages: readonly Language[],
  ) {
    for (const file of table.files) {
      append(this.byFolder, folderOf(file), file);
      // Only the statements tell that a name taken from a package is a file of its own.
      const loaded = file.linked.loads?.flatMap(
        ([to]) => (typeof to === 'number' && table.at(to)?.path) || [],
      );
      for (const path of new Set([...file.imports, ...(loaded ?? [])])) append(this.importers, path, file);
    }
  }

  loadersOf(file: IndexedFile): IndexedFile[] {
    const language = this.languages.find(({ id }) => id === file.languageId);
    const folder = folderOf(file);
    const near = language?.loadedFirst?.test(posix.basename(file.path))
      ? this.table.files.filter(({ path }) => path.startsWith(folder))
      : language?.semantics.sharing === 'folder'
        ? (this.byFolder.get(folder) ?? [])
        : [];
    return [
      ...(this.importers.get(file.path) ?? []),
      // Importing a folder leaves out its tests.
      ...(file.role.test ? [] : (this.importers.get(folder || './') ?? [])),
      ...near.filter((it) => it.family === file.family && (it.role.test || !file.role.test)),
    ];
  }
}
