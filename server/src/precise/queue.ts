import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Focus } from '../model/session';
import type { Snapshot, SourceFile } from '../model/snapshot';
import type { AnswerBook } from './answer-book';
import { Errand } from './errand';
import { Revision } from './revision';
import type { Supervisor } from './supervisor';
import { StaleFile } from './texts';

export type ServerMode = 'off' | 'on-demand' | 'background';

interface QueueHost {
  book: AnswerBook;
  mode(): ServerMode;
  /** Indexes this file again, and resolves once any new snapshot has been handed to `follow`. */
  reindex(absolutePath: string): Promise<void>;
  /** There may be new answers. `awaited`: someone is looking at them, or no more are coming. */
  onAnswers(awaited: boolean): void;
  onProgress(): void;
  log?: (line: string) => void;
}

const SLICE_MS = 10;

/** Decides what one language's server is asked next: the newest question, the visible files, then the rest. */
export class Queue {
  revision: Revision | undefined;
  /** The errand that the server is working on. */
  active: Errand | undefined;
  /** How many files its errands have been through, ever. */
  filesDone = 0;
  private readonly questions = new Map<Errand, () => void>();
  private visible = new Errand({ paths: [] });
  private readonly everything = new Errand({ all: true });
  private working = false;

  constructor(
    readonly supervisor: Supervisor,
    private readonly host: QueueHost,
  ) {}

  follow(snapshot: Snapshot): void {
    const { supervisor } = this;
    this.revision = new Revision(snapshot, supervisor.language, () => supervisor.identity, this.revision);
  }

  setVisible(paths: readonly string[]): void {
    this.visible = new Errand({ paths });
  }

  /** Resolves when the focus is answered, the server has given up, or `signal` aborts. */
  async settle(focus: Focus, signal?: AbortSignal): Promise<void> {
    const errand = new Errand(focus);
    const revision = this.askable();
    if (!revision || signal?.aborted || errand.isFinished(revision, this.host.book)) return;
    await new Promise<void>((resolve) => {
      const finish = (): void => {
        signal?.removeEventListener('abort', finish);
        this.questions.delete(errand);
        resolve();
      };
      signal?.addEventListener('abort', finish);
      this.questions.set(errand, finish);
      this.wake();
    });
  }

  get filesLeft(): number {
    return this.active ? this.errands().reduce((sum, { left }) => sum + left, 0) : 0;
  }

  wake(): void {
    if (this.working) return;
    this.working = true;
    void this.work();
  }

  private askable(): Revision | undefined {
    const wanted = this.host.mode() !== 'off' && this.revision?.files.length;
    return wanted && this.supervisor.usable ? this.revision : undefined;
  }

  private async work(): Promise<void> {
    try {
      let sliceEnd = performance.now() + SLICE_MS;
      for (let next = this.next(); next; next = this.next()) {
        await this.step(...next);
        if (performance.now() < sliceEnd) continue;
        await nextTurn();
        sliceEnd = performance.now() + SLICE_MS;
      }
    } catch (error) {
      this.host.log?.(`Asking a language server failed: ${(error as Error).stack ?? ''}`);
    }
    this.working = false;
    this.supervisor.rest();
    for (const finish of this.questions.values()) finish();
    if (!this.active) return;
    this.active = undefined;
    this.host.onAnswers(true);
    this.host.onProgress();
  }

  private errands(): Errand[] {
    const standing = this.host.mode() === 'background' ? [this.visible, this.everything] : [this.visible];
    return [...[...this.questions.keys()].reverse(), ...standing];
  }

  private next(): [Errand, Revision, SourceFile] | undefined {
    const revision = this.askable();
    if (!revision) return undefined;
    for (const errand of this.errands()) {
      const file = errand.nextFile(revision);
      if (file) return [errand, revision, file];
      this.questions.get(errand)?.();
      if (errand === this.visible && errand === this.active) this.host.onAnswers(true);
    }
    return undefined;
  }

  private async step(errand: Errand, revision: Revision, file: SourceFile): Promise<void> {
    const { book } = this.host;
    const sites = errand.batchIn(revision, file, book);
    if (sites.length === 0) {
      errand.finish(file);
      this.filesDone++;
      return;
    }
    this.active = errand;
    this.host.onProgress();
    try {
      const answers = await this.supervisor.ask(revision, file, sites);
      if (!answers) {
        errand.postpone(file);
      } else if (revision === this.revision) {
        book.add(revision, file, answers);
        this.host.onAnswers(false);
      }
    } catch (error) {
      if (!(error instanceof StaleFile)) throw error;
      await this.host.reindex(error.absolutePath);
      // A new revision starts every errand afresh. Without one, asking again would end the same way.
      if (revision === this.revision) errand.finish(file);
    }
  }
}
