/** Long work, off the thread that answers. Each `jobs/<name>/main.ts` is a bundle of its own, loaded on first use. */
import { type ResourceLimits, Worker } from 'node:worker_threads';
import { assetPath } from '../assets';
import { takingTurns } from '../common/turns';
import { UsageError } from '../model/session';
import type { JobMessage, Step } from './serve';

export interface RunOptions {
  signal?: AbortSignal;
  onStep?: (step: Step) => void;
}

export interface ThreadOptions {
  /** How long an idle thread is kept for the next request. It never keeps the process alive. */
  keepMs?: number;
  resourceLimits?: ResourceLimits;
}

const asError = (reason: unknown): Error => (reason instanceof Error ? reason : new Error(String(reason)));

/** Stops waiting when the signal aborts. The work itself goes on. */
export function untilAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(asError(signal.reason));
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Runs one request at a time. Aborting ends the thread, so a job need not look for it. */
export class JobThread<Request, Reply> {
  private worker: Worker | undefined;
  private readonly inTurn = takingTurns();
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly name: string,
    private readonly options: ThreadOptions = {},
  ) {}

  run(request: Request, options: RunOptions = {}): Promise<Reply> {
    const reply = this.inTurn(() => this.send(request, options));
    return untilAborted(reply, options.signal);
  }

  private async send(request: Request, { signal, onStep }: RunOptions): Promise<Reply> {
    signal?.throwIfAborted();
    clearTimeout(this.idleTimer);
    const worker = (this.worker ??= this.start());
    let detach = (): void => undefined;
    worker.ref();
    try {
      return await new Promise<Reply>((resolve, reject) => {
        const fail = (error: unknown): void => {
          this.end();
          reject(asError(error));
        };
        const abort = (): void => fail(signal?.reason);
        const exit = (code: number): void => fail(`The ${this.name} thread ended with code ${code}.`);
        const hear = (message: JobMessage<Reply>): void => {
          if ('step' in message) onStep?.(message.step);
          else if ('reply' in message) resolve(message.reply);
          else if ('refusal' in message) reject(new UsageError(message.refusal));
          else fail(message.failure);
        };
        signal?.addEventListener('abort', abort);
        worker.on('message', hear).on('error', fail).on('exit', exit);
        detach = () => {
          signal?.removeEventListener('abort', abort);
          worker.off('message', hear).off('error', fail).off('exit', exit);
        };
        worker.postMessage(request);
      });
    } finally {
      detach();
      worker.unref();
      this.idleTimer = setTimeout(() => this.end(), this.options.keepMs ?? 0).unref();
    }
  }

  private start(): Worker {
    const { resourceLimits } = this.options;
    // A job's bundle lies a folder below the other assets.
    const env = { ...process.env, CALLSCOPE_DIST: assetPath() };
    const worker = new Worker(assetPath('jobs', `${this.name}.js`), { resourceLimits, execArgv: [], env });
    const forget = (): void => {
      if (this.worker === worker) this.worker = undefined;
    };
    return worker.on('error', forget).on('exit', forget);
  }

  private end(): void {
    void this.worker?.terminate();
    this.worker = undefined;
  }
}
