import fs from 'node:fs';
import type { ListedFile } from '../../model/listing';

type Times = Pick<ListedFile, 'size' | 'changedAt'>;

/** Formatting a time is slow enough to show when every file is checked on every question. */
const stamps = new WeakMap<Times, string>();

export function stampOf(times: Times): string {
  let stamp = stamps.get(times);
  if (stamp === undefined) stamps.set(times, (stamp = `${times.size}:${Math.round(times.changedAt * 1000)}`));
  return stamp;
}

/**
 * The stamp to remember for a file that is read now. A second write within the clock's grain would leave the same
 * stamp, so a file that fresh gets none, and is read again next time.
 */
export function trustedStamp(times: Times): string {
  const grain = times.changedAt % 1000 === 0 ? 2000 : 50;
  return Math.abs(Date.now() - times.changedAt) > grain ? stampOf(times) : '';
}

export function timesOnDisk(file: string): Times {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats) return { size: stats.size, changedAt: Math.max(stats.mtimeMs, stats.ctimeMs) };
  } catch {
    // Unreachable is as good as absent.
  }
  return { size: -1, changedAt: 0 };
}
