import { isDeepStrictEqual } from 'node:util';
import { takingTurns } from '../common/turns';
import { languages } from '../languages';
import type { Doubt } from '../model/answer';
import type { CaptureBook } from '../model/capture-book';
import type { Change, ChangeRequest, NoChange } from '../model/change';
import type { History } from '../model/history';
import type { Deletion } from '../model/layout';
import type {
  FeedbackBook,
  Focus,
  ImportRequest,
  IndexStatus,
  Progress,
  ServerStatus,
  Session,
  WorkPhase,
} from '../model/session';
import type { GraphSymbol, Snapshot, SourceFile } from '../model/snapshot';
import type { ServerMode } from '../precise/precise';
import { Listeners, type Work, WorkInHand } from './announcements';
import { differencesIn } from './changes';
import { deletionOf } from './deleting/deletion';
import { citedTexts } from './git/cited-text';
import type { WorkspaceConfiguration, WorkspaceOptions } from './options';
import { Pipeline } from './pipeline';
import { resolveRoots, type RootFolder } from './roots';

export { defaultRoot } from './roots';
export type { ServerMode, WorkspaceConfiguration, WorkspaceOptions };

/** Lets the several events of one save, or the first files of a checkout, arrive together. */
const GATHER_CHANGES_MS = 25;
const MOST_COMPARISONS = 3;

/** A set of roots, kept indexed. Opening reads only the cache: the first `refresh` looks at the disk. */
export class Workspace implements Session {
  latest: Snapshot | undefined;
  private pipeline!: Pipeline;
  private roots: readonly RootFolder[] = [];
  private visible: readonly string[] = [];
  private readonly snapshotListeners = new Listeners<Snapshot>((error) =>
    this.logFailure('A listener', error),
  );
  private readonly progressListeners = new Listeners<Progress>((error) =>
    this.logFailure('A listener', error),
  );
  private readonly work = new WorkInHand(() => this.announceProgress());
  private readonly life = new AbortController();
  readonly closed = this.life.signal;
  private readonly inTurn = takingTurns();
  /** A refresh that has not begun, and so will see all that is written until now. */
  private waitingRefresh: Promise<Snapshot> | undefined;
  private changeTimer: NodeJS.Timeout | undefined;
  private closing: Promise<void> | undefined;

  private constructor(private options: WorkspaceOptions) {}

  /** Rejects with a UsageError when a root is not a folder. */
  static async open(options: WorkspaceOptions): Promise<Workspace> {
    const workspace = new Workspace(options);
    await workspace.openPipeline(resolveRoots(options.roots));
    return workspace;
  }

  get current(): boolean {
    return this.pipeline.current;
  }

  get progress(): Progress {
    return this.work.beside(this.pipeline.progress);
  }

  get cacheFolder(): string {
    return this.pipeline.folders.cache;
  }

  get dataFolder(): string {
    return this.pipeline.folders.data;
  }

  refresh(): Promise<Snapshot> {
    this.waitingRefresh ??= this.inTurn(() => {
      this.waitingRefresh = undefined;
      return this.index();
    });
    return this.waitingRefresh;
  }

  rebuild(): Promise<Snapshot> {
    return this.inTurn(async () => {
      if (!this.closing) await this.pipeline.reset();
      return this.index();
    });
  }

  async settle(focus: Focus, signal?: AbortSignal): Promise<Snapshot> {
    const mayAsk = this.options.servers !== 'off';
    if (!this.latest || (mayAsk && !this.current)) await this.refresh();
    await this.pipeline.precise.settle(focus, signal);
    return this.latest ?? this.refresh();
  }

  servers(withBundled = false): ServerStatus[] {
    return this.pipeline.precise.servers(this.options.serversOffReason, withBundled);
  }

  importIndex(request: ImportRequest): Promise<void> {
    return this.inTurn(async () => {
      await this.index();
      await this.pipeline.imports.add(request);
    });
  }

  clearIndexes(): Promise<void> {
    return this.inTurn(() => this.pipeline.imports.clear());
  }

  indexes(): IndexStatus[] {
    return this.pipeline.imports.statuses();
  }

  /** Git runs out of turn, so that a save does not wait for it. It runs again if one came meanwhile. */
  async change(request: ChangeRequest): Promise<Change | NoChange> {
    for (let tries = 1; ; tries++) {
      const { roots, files } = await this.refresh();
      const differences = await differencesIn(roots, request);
      if ('unavailable' in differences) return differences;
      const change = await this.inTurn(async () => {
        const saved = this.latest ?? (await this.index());
        const stands = saved.files === files || tries === MOST_COMPARISONS;
        return stands ? this.pipeline.change(differences, saved) : undefined;
      });
      if (change) return change;
    }
  }

  history(root: string, revision?: string): Promise<History | Doubt> {
    return this.pipeline.histories.of(root, revision);
  }

  citedTexts(root: string): ReturnType<Session['citedTexts']> {
    return citedTexts(
      root,
      this.roots.map(({ path }) => path),
    );
  }

  get feedback(): FeedbackBook {
    return this.pipeline.feedback;
  }

  get captures(): CaptureBook {
    return this.pipeline.captures;
  }

  deletionOf(snapshot: Snapshot, symbols: readonly GraphSymbol[]): Promise<Deletion> {
    return deletionOf(snapshot, symbols, (file, text) =>
      this.pipeline.indexer.layOut(file.absolutePath, text),
    );
  }

  bodies(
    snapshot: Snapshot,
    files: readonly SourceFile[],
    signal?: AbortSignal,
  ): ReturnType<Session['bodies']> {
    return this.withProgress('analysing', (onStep) =>
      this.pipeline.bodies.read(snapshot, files, { signal, onStep }),
    );
  }

  doubts(): Doubt[] {
    return this.pipeline.doubts();
  }

  /** These files or folders were written, created or removed. A refresh follows by itself. */
  notifyChanged(absolutePaths: Iterable<string>): void {
    this.pipeline.tracker.note(absolutePaths);
    // An editor tells of a write once it is complete, so there is nothing more to wait for.
    clearTimeout(this.changeTimer);
    this.changeTimer = undefined;
    this.refreshSoon(0);
  }

  /** The file is being edited, and so will soon be saved. */
  expectChange(absolutePath: string): void {
    if (this.closing) return;
    const { indexer, tracker } = this.pipeline;
    indexer
      .prepareFor(tracker.spell(absolutePath))
      .catch((error: unknown) => this.logFailure('Preparing', error));
  }

  /** The files on screen, whose doubts are settled first. */
  setVisible(absolutePaths: readonly string[]): void {
    this.visible = absolutePaths;
    const { precise, tracker } = this.pipeline;
    precise.setVisible(absolutePaths.map((file) => tracker.spell(file)));
  }

  /** A refresh follows by itself when needed. Rejects with a UsageError, changing nothing, on a wrong root. */
  configure(change: Partial<WorkspaceConfiguration>): Promise<void> {
    return this.inTurn(async () => {
      if (this.closing) return;
      const before = this.options;
      const roots = change.roots ? resolveRoots(change.roots) : this.roots;
      const servers = change.servers ?? before.servers;
      const exclude = change.exclude ?? before.exclude ?? [];
      this.options = { ...before, ...change, servers, exclude };
      const sameServers = isDeepStrictEqual(this.options.chosenServers ?? {}, before.chosenServers ?? {});
      if (sameServers && isDeepStrictEqual(roots, this.roots)) {
        this.pipeline.tracker.exclude(exclude);
        await this.pipeline.precise.setMode(servers);
      } else {
        await this.pipeline.close();
        await this.openPipeline(roots);
        this.setVisible(this.visible);
      }
      this.announceProgress();
      this.refreshSoon();
    });
  }

  /** Returns the function that unsubscribes. */
  onSnapshot(listener: (snapshot: Snapshot) => void): () => void {
    return this.snapshotListeners.add(listener);
  }

  /** Also called when a server's state changes. Returns the function that unsubscribes. */
  onProgress(listener: (progress: Progress) => void): () => void {
    return this.progressListeners.add(listener);
  }

  withProgress<T>(phase: WorkPhase, work: Work<T>): Promise<T> {
    return this.work.track(phase, work);
  }

  /** Writes the caches, and stops every worker, server and watcher. */
  close(): Promise<void> {
    clearTimeout(this.changeTimer);
    this.life.abort();
    this.snapshotListeners.clear();
    this.progressListeners.clear();
    this.closing ??= this.inTurn(() => this.pipeline.close());
    return this.closing;
  }

  private async openPipeline(roots: readonly RootFolder[]): Promise<void> {
    const { options } = this;
    this.roots = roots;
    this.latest = undefined;
    this.pipeline = await Pipeline.open({
      ...options,
      roots,
      languages: options.languages ?? languages,
      exclude: options.exclude ?? [],
      cachedAnswers: options.cachedAnswers ?? true,
      watch: options.watch ?? false,
      onChange: () => this.refreshSoon(),
      requestRefresh: () => this.refresh(),
      inTurn: (task) => this.inTurn(task),
      onSnapshot: (snapshot) => {
        this.latest = snapshot;
        this.snapshotListeners.emit(snapshot);
      },
      onProgress: () => this.announceProgress(),
    });
  }

  private async index(): Promise<Snapshot> {
    if (!this.closing) await this.pipeline.refresh();
    if (!this.latest) throw new Error('The workspace was closed before it was indexed.');
    return this.latest;
  }

  private refreshSoon(delay = GATHER_CHANGES_MS): void {
    if (this.closing) return;
    this.changeTimer ??= setTimeout(() => {
      this.changeTimer = undefined;
      if (!this.pipeline.tracker.behind) return;
      this.refresh().catch((error: unknown) => this.logFailure('Indexing', error));
    }, delay);
  }

  private announceProgress(): void {
    if (!this.progressListeners.isEmpty) this.progressListeners.emit(this.progress);
  }

  private logFailure(what: string, error: unknown): void {
    this.options.log?.(`${what} failed: ${(error as Error).stack ?? String(error)}`);
  }
}
