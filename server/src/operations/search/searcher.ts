/** A workspace's search thread: keeps it in step with the snapshot, and has it embed in the background. */
import path from 'node:path';
import { takingTurns } from '../../common/turns';
import type { Ranking, SearchRequest, SearchRequests } from '../../jobs/search/requests';
import type { Step } from '../../jobs/serve';
import { JobThread } from '../../jobs/thread';
import type { Session } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import { stampOf, toRead } from './outlines';

type Question = SearchRequests['rank']['given'];

const KEEP_THREAD_MS = 5 * 60_000;
const SLICE_MS = 200;
const FILES_A_BATCH = 200;
/** A longer wait would overflow a timer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Resolves when `work` does, the time is up or `signal` aborts, whichever is first. */
async function atMost(milliseconds: number, work: Promise<void>, signal?: AbortSignal): Promise<void> {
  let stop = (): void => undefined;
  const stopped = new Promise<void>((resolve) => (stop = resolve));
  const timer = setTimeout(stop, Math.min(milliseconds, LONGEST_TIMER_MS));
  signal?.addEventListener('abort', stop);
  try {
    await Promise.race([work, stopped]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  }
}

const searchers = new WeakMap<Session, Searcher>();

export class Searcher {
  private readonly thread = new JobThread<SearchRequest, unknown>('search', { keepMs: KEEP_THREAD_MS });
  private readonly stamps = new WeakMap<Snapshot, Map<string, string>>();
  /** A question takes several requests, and nothing may come between them. */
  private readonly inTurn = takingTurns();
  private embedding: Promise<void> | undefined;

  private constructor(private readonly session: Session) {}

  static of(session: Session): Searcher {
    const searcher = searchers.get(session) ?? new Searcher(session);
    searchers.set(session, searcher);
    return searcher;
  }

  /** Waits up to `waitMs` for the vectors that are missing. Embedding goes on after that, and after `signal` aborts. */
  async search(
    snapshot: Snapshot,
    question: Question,
    waitMs: number,
    signal?: AbortSignal,
  ): Promise<Ranking> {
    for (const deadline = performance.now() + waitMs; ;) {
      const ranking = await this.inTurn(() => this.rank(snapshot, question, signal));
      const { done = 0, total = 0 } = ranking.embedded ?? {};
      if (done === total) return ranking;
      const embedding = this.embed({ done, total });
      const left = deadline - performance.now();
      if (left <= 0) return ranking;
      signal?.throwIfAborted();
      await atMost(left, embedding, signal);
    }
  }

  private async rank(snapshot: Snapshot, question: Question, signal?: AbortSignal): Promise<Ranking> {
    signal?.throwIfAborted();
    const files = [...snapshot.files.values()].filter(({ skipped }) => skipped === undefined);
    const stamps =
      this.stamps.get(snapshot) ?? new Map(files.map((file) => [file.path, stampOf(snapshot, file)]));
    this.stamps.set(snapshot, stamps);
    const folder = path.join(this.session.cacheFolder, 'search');
    const wanted = new Set(await this.send('list', { folder, stamps }));
    const unread = files.filter((file) => wanted.has(file.path));
    await this.session.withProgress('analysing', async (onStep) => {
      for (let done = 0; done < unread.length; done += FILES_A_BATCH) {
        signal?.throwIfAborted();
        if (unread.length > FILES_A_BATCH) onStep({ done, total: unread.length });
        await this.send(
          'read',
          unread.slice(done, done + FILES_A_BATCH).map((file) => toRead(snapshot, file)),
        );
      }
    });
    return this.send('rank', question);
  }

  private embed(start: Step): Promise<void> {
    this.embedding ??= this.session
      .withProgress('embedding', async (onStep) => {
        onStep(start);
        for (;;) {
          const step = await this.inTurn(() => this.send('embed', SLICE_MS));
          if (step.done === step.total) return;
          onStep(step);
        }
      })
      .finally(() => (this.embedding = undefined));
    // Nobody may be waiting. The next question that waits meets the same failure, and reports it.
    this.embedding.catch(() => undefined);
    return this.embedding;
  }

  private async send<Name extends keyof SearchRequests>(
    name: Name,
    given: SearchRequests[Name]['given'],
  ): Promise<SearchRequests[Name]['reply']> {
    const reply = await this.thread.run({ name, given } as SearchRequest, { signal: this.session.closed });
    return reply as SearchRequests[Name]['reply'];
  }
}
