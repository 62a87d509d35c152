import type { Progress } from '../model/session';

interface Work {
  active: unknown;
  filesDone: number;
  filesLeft: number;
}

/**
 * One figure for all servers and errands, from when the first gets busy until the last is idle. Work that is added
 * meanwhile shares what is left of the bar, so neither the count nor the total ever moves the share back.
 */
export class Meter {
  progress: Progress | undefined;
  private filesDone = 0;
  private done = 0;

  read(queues: readonly Work[]): void {
    const sum = (of: (it: Work) => number): number => queues.reduce((all, it) => all + of(it), 0);
    const [fresh, left] = [sum((it) => it.filesDone) - this.filesDone, sum((it) => it.filesLeft)];
    this.filesDone += fresh;
    if (!queues.some(({ active }) => active)) {
      this.progress = undefined;
      return;
    }
    if (!this.progress) this.done = 0;
    const total = this.progress?.total ?? left;
    if (this.progress && fresh > 0) this.done += ((total - this.done) * fresh) / (fresh + left);
    this.progress = { phase: 'asking', done: Math.min(total, Math.round(this.done)), total };
  }
}
