import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { assetPath } from '../assets';
import type { Layout } from '../model/layout';
import { FILE_LIMITS } from '../model/limits';
import type { Job, Outcome, Reply } from './job';

const MAX_WORKERS = 8;
/** Enough that a worker never waits for the main thread. */
const JOBS_IN_FLIGHT = 16;
/** A worker costs about as much to start as this many files cost to parse. */
const JOBS_WORTH_A_WORKER = 24;
const IDLE_MILLISECONDS = 60_000;
const ATTEMPTS = 2;
/**
 * For the whole process. They wait for the first worker, because Node loads its own modules more slowly once any flag
 * has changed.
 */
const ENGINE_FLAGS = [
  // Readers and the linker are many small functions over objects of many shapes. V8 inlines them by the dozen, meets
  // one more shape, and compiles the lot again, which takes a third of a cold index's CPU.
  '--max-inlined-bytecode-size-cumulative=120',
  // On a large machine, V8 otherwise lets garbage grow to three times what is alive.
  '--heap-growing-percent=60',
];

interface Task {
  job: Job;
  attempts: number;
  resolve(reply: Reply): void;
}

interface Lane {
  worker: Worker;
  /** In the order sent. The first is being worked on. */
  tasks: Task[];
  /** Runs while there is a task, from when its turn came. */
  watchdog?: NodeJS.Timeout;
}

/** Parses files in worker threads, which start on demand, are replaced when they die or hang, and end when idle. */
export class ParserPool {
  private readonly lanes = new Set<Lane>();
  private readonly waiting: Task[] = [];
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly script = assetPath('worker.js'),
    private readonly idleMilliseconds = IDLE_MILLISECONDS,
  ) {}

  get workerCount(): number {
    return this.lanes.size;
  }

  /** Never rejects: a file that kills its worker twice is skipped. */
  extract(job: Omit<Job, 'layOut'>): Promise<Outcome> {
    return this.run(job) as Promise<Outcome>;
  }

  /** Undefined for a text that would be skipped. */
  async layOut(grammar: string, text: string): Promise<Layout | undefined> {
    const reply = await this.run({ grammar, bytes: new TextEncoder().encode(text), layOut: true });
    return 'layout' in reply ? reply.layout : undefined;
  }

  async close(): Promise<void> {
    clearTimeout(this.idleTimer);
    const lanes = [...this.lanes];
    this.lanes.clear();
    for (const { watchdog } of lanes) clearTimeout(watchdog);
    const unfinished = [...this.waiting.splice(0), ...lanes.flatMap(({ tasks }) => tasks)];
    for (const task of unfinished) task.resolve({ skipped: 'indexing was stopped', transient: true });
    await Promise.all(lanes.map(({ worker }) => worker.terminate()));
  }

  private run(job: Job): Promise<Reply> {
    return new Promise((resolve) => {
      this.waiting.push({ job, attempts: 0, resolve });
      this.dispatch();
    });
  }

  private dispatch(): void {
    clearTimeout(this.idleTimer);
    const capacity = Math.min(MAX_WORKERS, availableParallelism());
    const wanted = Math.min(capacity, Math.ceil(this.waiting.length / JOBS_WORTH_A_WORKER));
    while (this.lanes.size < wanted) this.start();
    for (const lane of this.lanes) {
      const { worker, tasks } = lane;
      for (const task of this.waiting.splice(0, JOBS_IN_FLIGHT - tasks.length)) {
        tasks.push(task);
        worker.postMessage(task.job);
      }
      if (tasks.length > 0) {
        worker.ref();
        lane.watchdog ??= setTimeout(() => this.giveUp(lane), FILE_LIMITS.readMilliseconds);
      } else {
        worker.unref();
      }
    }
    if ([...this.lanes].every(({ tasks }) => tasks.length === 0)) {
      this.idleTimer = setTimeout(() => void this.close(), this.idleMilliseconds).unref();
    }
  }

  private start(): void {
    for (const flag of ENGINE_FLAGS) setFlagsFromString(flag);
    // Readers recurse over the tree, so the stack must hold the deepest nesting allowed.
    const resourceLimits = { stackSizeMb: 64, maxOldGenerationSizeMb: FILE_LIMITS.heapMegabytes };
    const worker = new Worker(this.script, { execArgv: [], resourceLimits });
    const lane: Lane = { worker, tasks: [] };
    let cause = 'it exited';
    this.lanes.add(lane);
    worker.on('message', (reply: Reply) => {
      if (!this.lanes.has(lane)) return;
      clearTimeout(lane.watchdog);
      lane.watchdog = undefined;
      lane.tasks.shift()?.resolve(reply);
      this.dispatch();
    });
    worker.on('error', (error: Error) => (cause = error.message));
    worker.on('exit', () => {
      clearTimeout(lane.watchdog);
      if (this.lanes.delete(lane)) this.recover(lane, cause);
    });
  }

  /** The parser minds its own deadline, but nothing else can interrupt the code that reads its tree. */
  private giveUp(lane: Lane): void {
    this.lanes.delete(lane);
    void lane.worker.terminate();
    const skipped = `reading it took more than ${FILE_LIMITS.readMilliseconds / 1000} seconds`;
    lane.tasks.shift()?.resolve({ skipped, transient: true });
    this.waiting.unshift(...lane.tasks);
    this.dispatch();
  }

  private recover({ tasks }: Lane, cause: string): void {
    const [suspect] = tasks;
    if (suspect && ++suspect.attempts >= ATTEMPTS) {
      tasks.shift();
      suspect.resolve({ skipped: `the parser failed on it: ${cause}`, transient: true });
    }
    this.waiting.unshift(...tasks);
    this.dispatch();
  }
}
