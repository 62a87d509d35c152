import type { Doubt } from '../model/answer';
import type { Language } from '../model/language';
import type {
  Focus,
  ImportedIndex,
  ImportRequest,
  Progress,
  ServerStatus,
  SettledFile,
} from '../model/session';
import type { ServerChoices } from '../model/settings';
import type { FileAnswers, Snapshot } from '../model/snapshot';
import { AnswerBook } from './answer-book';
import { candidatesFor, unknownLanguages } from './candidates';
import type { Spell } from './interpreter';
import { Meter } from './meter';
import { MachinePlaces } from './places';
import { Queue, type ServerMode } from './queue';
import type { Revision } from './revision';
import { importIndex } from './scip/import';
import type { RevisionReader } from './scip/witness';
import { Supervisor, TIMING } from './supervisor';

export type { ServerMode };

interface PreciseOptions {
  languages: readonly Language[];
  mode: ServerMode;
  roots: readonly string[];
  /** Whether programs inside the roots may run. */
  trust?: boolean;
  chosenServers?: ServerChoices;
  /** The answers of earlier runs. */
  stored?: Map<string, SettledFile>;
  spell: Spell;
  /** Indexes this file again, and resolves once any new snapshot has been handed to `follow`. */
  reindex: (absolutePath: string) => Promise<void>;
  /** Called with each snapshot that differs from the last, in its files or in its answers. */
  onSnapshot: (snapshot: Snapshot) => void;
  /** Also called when a server's state changes. */
  onProgress: () => void;
  log?: (line: string) => void;
  timing?: Partial<typeof TIMING>;
}

/** Upgrades snapshots with what language servers say of their doubtful calls. */
export class Precise {
  readonly book: AnswerBook;
  private readonly queues: Queue[];
  private readonly timing: typeof TIMING;
  private readonly meter = new Meter();
  private mode: ServerMode;
  private plain: Snapshot | undefined;
  /** Whether `plain` was checked against the disk. Servers are asked about no other. */
  private checked = false;
  private published: { plain: Snapshot; edition: number } | undefined;
  private visible: readonly string[] = [];
  private publishTimer: NodeJS.Timeout | undefined;
  private wakeTimer: NodeJS.Timeout | undefined;

  constructor(private readonly options: PreciseOptions) {
    const { spell, log, reindex, onProgress } = options;
    this.book = new AnswerBook(options.stored);
    this.mode = options.mode;
    this.timing = { ...TIMING, ...options.timing };
    this.queues = options.languages.map((language) => {
      const { roots, trust = false, chosenServers } = options;
      const search = () => candidatesFor(language, chosenServers, new MachinePlaces(roots, trust));
      const shared = { timing: this.timing, spell, log, onStateChange: onProgress };
      return new Queue(new Supervisor(language, search, shared), {
        book: this.book,
        mode: () => (this.checked ? this.mode : 'off'),
        onAnswers: (awaited) => this.schedulePublish(awaited),
        reindex,
        onProgress: () => {
          this.meter.read(this.queues);
          onProgress();
        },
        log,
      });
    });
  }

  /** Takes the newest snapshot, which has no answers, and publishes it with those that still hold. */
  follow(plain: Snapshot, checked: boolean): void {
    if (plain === this.plain && checked === this.checked) return;
    if (plain !== this.plain) for (const queue of this.queues) queue.follow(plain);
    this.plain = plain;
    this.checked = checked;
    this.publish();
    this.setVisible(this.visible, this.timing.settleDownMs);
  }

  setVisible(absolutePaths: readonly string[], delayMs = 0): void {
    this.visible = absolutePaths;
    const paths = absolutePaths.flatMap((file) => this.plain?.fileAt(file)?.path ?? []);
    for (const queue of this.queues) queue.setVisible(paths);
    clearTimeout(this.wakeTimer);
    if (this.mode === 'off') return;
    this.wakeTimer = setTimeout(() => {
      for (const queue of this.queues) queue.wake();
    }, delayMs).unref();
  }

  async setMode(mode: ServerMode): Promise<void> {
    this.mode = mode;
    this.setVisible(this.visible);
    if (mode === 'off') await Promise.all(this.queues.map((queue) => queue.supervisor.stop()));
  }

  async settle(focus: Focus, signal?: AbortSignal): Promise<void> {
    await Promise.all(this.queues.map((queue) => queue.settle(focus, signal)));
    this.publish();
  }

  /** Forgets every answer and every fault. Nothing is asked until the next `follow`. */
  async reset(): Promise<void> {
    this.book.clear();
    this.plain = undefined;
    this.checked = false;
    await Promise.all(this.queues.map((queue) => queue.supervisor.reset()));
  }

  progress(): Progress | undefined {
    return this.meter.progress;
  }

  servers(offReason: string | undefined, withBundled = false): ServerStatus[] {
    const needed = this.needed();
    const isShown = (queue: Queue): boolean =>
      needed.includes(queue) || (withBundled && !!queue.supervisor.language.servers?.bundled);
    return this.queues.filter(isShown).flatMap(({ supervisor }) => {
      const status = supervisor.status();
      if (!status) return [];
      if (this.mode !== 'off' || status.state === 'missing') return status;
      return { ...status, state: 'off', detail: offReason };
    });
  }

  doubts(): Doubt[] {
    if (this.mode === 'off') return [];
    // Where nobody asked for servers, a missing one is noted only in the answers that it could improve.
    const isWorthSaying = ({ code }: Doubt): boolean =>
      this.mode === 'on-demand' || code !== 'server-missing';
    return [
      ...unknownLanguages(this.options.languages, this.options.chosenServers),
      ...this.needed()
        .flatMap((queue) => queue.supervisor.doubt() ?? [])
        .filter(isWorthSaying),
    ];
  }

  readIndex(request: ImportRequest, readRevision: RevisionReader): Promise<ImportedIndex> {
    const { plain: snapshot, options } = this;
    if (!snapshot) throw new Error('There is no snapshot to import into.');
    const host = { snapshot, revisions: this.revisions(), spell: options.spell, readRevision };
    return importIndex(request, host);
  }

  /** Those of an imported index's entries that still hold. */
  holdingAmong(imported: ReadonlyMap<string, SettledFile>): SettledFile[] {
    return this.revisions().flatMap((revision) =>
      revision.files.flatMap((file) => {
        const settled = imported.get(file.path);
        return settled && revision.holds(file, settled, 'index') ? settled : [];
      }),
    );
  }

  setImported(files: ReadonlyMap<string, SettledFile>): void {
    this.book.setImported(files);
    this.publish();
  }

  async close(): Promise<void> {
    clearTimeout(this.publishTimer);
    this.plain = undefined;
    await this.setMode('off');
  }

  private revisions(): Revision[] {
    return this.needed().flatMap(({ revision }) => revision ?? []);
  }

  private needed(): Queue[] {
    return this.queues.filter((queue) => queue.revision?.files.length);
  }

  /** Each snapshot costs its readers a new graph, so answers that nobody waits for go out in batches. */
  private schedulePublish(awaited: boolean): void {
    if (awaited) this.publish();
    else this.publishTimer ??= setTimeout(() => this.publish(), this.timing.publishEveryMs).unref();
  }

  private publish(): void {
    clearTimeout(this.publishTimer);
    this.publishTimer = undefined;
    const { plain, book } = this;
    if (!plain || (this.published?.plain === plain && this.published.edition === book.edition)) return;
    this.published = { plain, edition: book.edition };
    const answers = new Map<string, FileAnswers>();
    for (const path of book.paths()) {
      const file = plain.files.get(path);
      const revision = this.queues.find((it) => it.revision?.language.id === file?.languageId)?.revision;
      const holding = file && revision && book.answersOf(revision, file);
      if (holding) answers.set(path, holding);
    }
    const snapshot = answers.size > 0 ? plain.withAnswers(answers) : plain;
    for (const { revision } of this.queues) if (revision) revision.published = snapshot;
    this.options.onSnapshot(snapshot);
  }
}
