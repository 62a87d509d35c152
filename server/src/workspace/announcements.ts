/** How a workspace tells others what it is doing. */
import type { Progress, WorkPhase } from '../model/session';

/** One that throws keeps no other from hearing. */
export class Listeners<T> {
  private readonly all = new Set<(value: T) => void>();

  constructor(private readonly onFailure: (error: unknown) => void) {}

  get isEmpty(): boolean {
    return this.all.size === 0;
  }

  /** Returns the function that unsubscribes. */
  add(listener: (value: T) => void): () => void {
    this.all.add(listener);
    return () => this.all.delete(listener);
  }

  emit(value: T): void {
    for (const listener of this.all) {
      try {
        listener(value);
      } catch (error) {
        this.onFailure(error);
      }
    }
  }

  clear(): void {
    this.all.clear();
  }
}

export type Work<T> = (onStep: (step: Omit<Progress, 'phase'>) => void) => Promise<T>;

/** The long work that operations are doing, beside indexing. */
export class WorkInHand {
  private readonly steps = new Map<symbol, Progress>();

  constructor(private readonly onChange: () => void) {}

  /** What to show, given how far the index is. */
  beside(indexing: Progress): Progress {
    // Language servers are asked in the background, while somebody waits for an operation.
    const givesWay = indexing.phase === 'idle' || indexing.phase === 'asking';
    return (givesWay ? [...this.steps.values()].at(-1) : undefined) ?? indexing;
  }

  async track<T>(phase: WorkPhase, work: Work<T>): Promise<T> {
    const key = Symbol(phase);
    try {
      return await work((step) => {
        this.steps.set(key, { phase, ...step });
        this.onChange();
      });
    } finally {
      if (this.steps.delete(key)) this.onChange();
    }
  }
}
