import fs from 'node:fs';
import path from 'node:path';
import { childPath } from './paths';

interface WatcherEvents {
  /** `entry`: it came, went or was replaced. `content`: it was written to. */
  changed(file: string, what: 'entry' | 'content'): void;
  /** Something changed, and the system did not say what. */
  lostTrack(): void;
}

/** Linux drops events silently once its queue is full, at 16,384 unless configured otherwise. */
const EVENTS_TRUSTED = 8192;

/** Watches each folder that is read on Linux, where a recursive watch would enter dependencies; elsewhere, each root. */
export class Watcher {
  /** Why changes may go unseen. */
  failure: string | undefined;
  private readonly watches = new Map<string, fs.FSWatcher>();
  private eventsInBurst = 0;
  private closed = false;

  constructor(
    private readonly events: WatcherEvents,
    private readonly recursive = process.platform !== 'linux',
  ) {}

  isWatching(folder: string): boolean {
    return this.watches.has(folder);
  }

  watch(folder: string, root: string): void {
    if (this.closed || this.failure !== undefined || this.watches.has(folder)) return;
    if (this.recursive && folder !== root) return;
    try {
      const watch = fs.watch(folder, { recursive: this.recursive, persistent: false }, (type, name) => {
        this.handle(folder, type, name);
      });
      watch.on('error', () => {
        this.restart();
      });
      this.watches.set(folder, watch);
    } catch (error) {
      const { code = 'unknown cause' } = error as NodeJS.ErrnoException;
      // A folder that is gone or unreadable has nothing to list, and its parent reports its return.
      if (['ENOENT', 'ENOTDIR', 'EACCES'].includes(code)) return;
      this.failure = code === 'ENOSPC' ? "the system's limit on file watches is reached" : code;
      this.keepOnly(() => false);
    }
  }

  keepOnly(wanted: (folder: string) => boolean): void {
    for (const [folder, watch] of this.watches) {
      if (wanted(folder)) continue;
      watch.close();
      this.watches.delete(folder);
    }
  }

  close(): void {
    this.closed = true;
    this.keepOnly(() => false);
  }

  /** The scan that follows sets up every watch anew. */
  private restart(): void {
    this.keepOnly(() => false);
    this.events.lostTrack();
  }

  private handle(folder: string, type: fs.WatchEventType, name: string | null): void {
    if (this.eventsInBurst++ === 0) setImmediate(() => (this.eventsInBurst = 0));
    if (name === null || this.eventsInBurst > EVENTS_TRUSTED) {
      this.restart();
      return;
    }
    const file = childPath(folder, name.replaceAll(path.sep, '/'));
    if (type === 'rename') {
      this.dropReplaced(file);
      // A folder's own removal is reported under its own name, as if it were inside itself.
      if (name === path.basename(folder) && !this.watches.has(path.dirname(folder)))
        this.dropReplaced(folder);
    }
    this.events.changed(file, type === 'rename' ? 'entry' : 'content');
  }

  /** A watch follows a folder and not its name, so it is of no use once another folder has that name. */
  private dropReplaced(folder: string): void {
    if (!this.watches.has(folder)) return;
    this.keepOnly((other) => other !== folder && !other.startsWith(`${folder}/`));
    this.events.changed(folder, 'entry');
  }
}
