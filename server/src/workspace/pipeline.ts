import type { Doubt } from '../model/answer';
import type { Change, Side } from '../model/change';
import type { Language } from '../model/language';
import type { Listing, Overlay } from '../model/listing';
import type { Progress, SettledFile } from '../model/session';
import type { ServerChoices } from '../model/settings';
import type { Snapshot } from '../model/snapshot';
import { Precise, type ServerMode } from '../precise/precise';
import { AnswerStore } from '../store/answers';
import { type Folders, foldersOf } from '../store/folders';
import { BodyReader } from './body-reader';
import { CacheWriter } from './cache-writer';
import { Changes, type Differences } from './changes';
import { Captures } from './coverage/captures';
import { Feedback } from './feedback';
import { Histories } from './history/histories';
import { Imports } from './imports';
import { Indexer } from './indexing/indexer';
import type { RootFolder } from './roots';
import { Tracker } from './tracker';
import { copiesOf } from './worktrees';

interface PipelineOptions {
  roots: readonly RootFolder[];
  languages: readonly Language[];
  exclude: readonly string[];
  servers: ServerMode;
  trust?: boolean;
  chosenServers?: ServerChoices;
  cacheDir?: string;
  dataDir?: string;
  cachedAnswers: boolean;
  watch: boolean;
  log?: (line: string) => void;
  onChange: () => void;
  onSnapshot: (snapshot: Snapshot) => void;
  onProgress: () => void;
  /** Runs `refresh` in its turn. */
  requestRefresh: () => Promise<unknown>;
  inTurn: <T>(task: () => Promise<T>) => Promise<T>;
}

const IDLE: Progress = { phase: 'idle', done: 0, total: 0 };

/** The steps from the disk to snapshots, for one set of roots. Run one `refresh`, `reset` or `close` at a time. */
export class Pipeline {
  readonly tracker: Tracker;
  readonly precise: Precise;
  readonly indexer: Indexer;
  readonly imports: Imports;
  readonly feedback: Feedback;
  readonly captures: Captures;
  readonly histories: Histories;
  readonly bodies: BodyReader;
  private readonly cacheWriter: CacheWriter;
  private readonly changes: Changes;
  private listing: Listing | undefined;
  private plain: Snapshot | undefined;
  /** Present while a known change is being taken in. */
  private indexing: Progress | undefined;
  private storedEdition = 0;

  /** Publishes the cached snapshot, if there is one. */
  static async open(options: PipelineOptions): Promise<Pipeline> {
    const paths = options.roots.map((root) => root.path);
    const folders = foldersOf(paths, options);
    const store = options.cachedAnswers ? new AnswerStore(folders.cache) : undefined;
    const pipeline = new Pipeline(options, folders, store, await store?.read());
    if (options.cachedAnswers) await pipeline.imports.load();
    pipeline.feedback.load();
    pipeline.captures.load();
    const restored = await pipeline.indexer.restore(pipeline.tracker.roots());
    if (restored) pipeline.precise.follow(restored, false);
    return pipeline;
  }

  private constructor(
    private readonly options: PipelineOptions,
    readonly folders: Folders,
    private readonly answerStore: AnswerStore | undefined,
    stored: Map<string, SettledFile> | undefined,
  ) {
    const { languages, log, onProgress } = options;
    this.tracker = new Tracker(options);
    this.indexer = new Indexer({
      cacheFolder: folders.cache,
      relatedCaches: () =>
        options.roots
          .flatMap((root) => copiesOf(root.realPath))
          .map((copy) => foldersOf([copy], options).cache),
      languages,
      log,
      onProgress: (progress) => {
        if (progress.phase !== 'idle') this.report(progress);
      },
    });
    this.cacheWriter = new CacheWriter(
      folders.cache,
      [() => this.indexer.persist(), () => this.storeAnswers()],
      log,
    );
    this.bodies = new BodyReader(folders.cache, (file) => this.indexer.grammarOf(file), log);
    this.captures = new Captures({
      dataFolder: folders.data,
      languages,
      watch: options.watch,
      onSnapshot: options.onSnapshot,
      grammarOf: (file) => this.indexer.grammarOf(file),
      snapshotWith: (overlay) => options.inTurn(() => this.snapshotWith(overlay)),
    });
    this.feedback = new Feedback(folders.data, (snapshot) => this.captures.follow(snapshot));
    this.precise = new Precise({
      languages,
      mode: options.servers,
      roots: options.roots.flatMap((root) => [root.path, root.realPath]),
      trust: options.trust,
      chosenServers: options.chosenServers,
      stored,
      log,
      onProgress,
      spell: (file) => this.tracker.spellTarget(file),
      reindex: async (file) => {
        this.tracker.note([file]);
        await options.requestRefresh();
      },
      onSnapshot: (snapshot) => {
        this.cacheWriter.schedule();
        this.feedback.follow(snapshot);
      },
    });
    this.changes = new Changes(this.indexer, this.tracker);
    this.histories = new Histories({
      roots: options.roots.map(({ path }) => path),
      cacheFolder: folders.cache,
    });
    this.imports = new Imports(
      folders.data,
      options.roots.map(({ path }) => path),
      this.precise,
    );
  }

  get current(): boolean {
    return this.plain !== undefined && !this.indexing && !this.tracker.behind;
  }

  get progress(): Progress {
    return this.indexing ?? this.precise.progress() ?? IDLE;
  }

  async refresh(): Promise<void> {
    const scanning = (): void => this.report({ phase: 'scanning', done: 0, total: 0 });
    try {
      if (this.options.cachedAnswers) await this.imports.load();
      this.feedback.load();
      this.captures.load();
      const { listing, touched } = await this.tracker.list(scanning);
      this.plain = await this.indexer.update(listing, touched);
      this.listing = listing;
    } catch (error) {
      this.tracker.scanNextTime();
      this.report(undefined);
      throw error;
    }
    // Whoever hears of the snapshot or of the end of the work finds the index current.
    const wasIndexing = this.indexing !== undefined;
    this.indexing = undefined;
    this.precise.follow(this.plain, true);
    if (wasIndexing) this.options.onProgress();
  }

  /** Call after `refresh`, with the snapshot that came of it. */
  async change(differences: Differences, saved: Snapshot): Promise<Change> {
    if (!this.listing) throw new Error('The workspace has not been indexed.');
    const change = await this.changes.between(differences, this.listing, saved);
    const taught = (side: Side): Side =>
      this.captures.coveredSide({ ...side, snapshot: this.feedback.taught(side.snapshot) });
    return { ...change, before: taught(change.before), after: taught(change.after) };
  }

  async reset(): Promise<void> {
    this.changes.forget();
    this.histories.forget();
    this.indexer.reset();
    this.tracker.scanNextTime();
    await this.precise.reset();
  }

  doubts(): Doubt[] {
    return [this.precise, this.imports, this.feedback, this.captures, this.tracker, this.cacheWriter].flatMap(
      (part) => part.doubts(),
    );
  }

  async close(): Promise<void> {
    this.tracker.close();
    this.captures.close();
    await this.precise.close();
    await this.cacheWriter.flush();
    await this.indexer.close();
  }

  private snapshotWith(overlay: Overlay): Promise<Snapshot> {
    if (!this.listing) throw new Error('The workspace has not been indexed.');
    return this.indexer.fork().update(this.tracker.overlaid(this.listing, overlay), new Set(overlay.keys()));
  }

  private report(progress: Progress | undefined): void {
    this.indexing = progress;
    this.options.onProgress();
  }

  private async storeAnswers(): Promise<void> {
    const { book } = this.precise;
    const { edition } = book;
    if (!this.plain || edition === this.storedEdition) return;
    await this.answerStore?.write(book.entriesOf(this.plain.files));
    this.storedEdition = edition;
  }
}
