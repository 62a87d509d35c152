import type { Doubt } from '../model/answer';
import type { ImportedIndex, ImportRequest, IndexStatus } from '../model/session';
import type { Precise } from '../precise/precise';
import { ImportStore } from '../store/imported';
import { blobsAt } from './git/revision-blobs';

/** Keeps the imported indexes in step with the data folder, where another process may put one. */
export class Imports {
  private readonly store: ImportStore;
  private stamp = '[]';
  private indexes: (ImportedIndex | undefined)[] = [];

  constructor(
    dataFolder: string,
    private readonly roots: readonly string[],
    private readonly precise: Precise,
  ) {
    this.store = new ImportStore(dataFolder);
  }

  async load(): Promise<void> {
    const { stamp } = this.store;
    if (stamp === this.stamp) return;
    this.stamp = stamp;
    this.indexes = await this.store.read();
    this.precise.setImported(new Map(this.indexes.flatMap((index) => [...(index?.files ?? [])])));
  }

  async add(request: ImportRequest): Promise<void> {
    await this.store.write(
      await this.precise.readIndex(request, (revision) => blobsAt(this.roots, revision)),
    );
    await this.load();
  }

  async clear(): Promise<void> {
    this.store.clear();
    await this.load();
  }

  /** The oldest first. */
  statuses(): IndexStatus[] {
    return this.indexes.flatMap((index) => {
      if (!index) return [];
      const { files, changed, ...about } = index;
      const holding = this.precise.holdingAmong(files);
      const calls = holding.flatMap(({ answers }) =>
        [...answers.values()].filter(({ is }) => is !== 'unsettled'),
      );
      return {
        ...about,
        changed: [...changed],
        imported: files.size,
        holding: holding.length,
        calls: calls.length,
      };
    });
  }

  doubts(): Doubt[] {
    if (!this.indexes.includes(undefined)) return [];
    const message =
      'An imported SCIP index is damaged, or was stored by another version. Run `scip clear`, and import it again.';
    return [{ code: 'unreadable-index', message }];
  }
}
