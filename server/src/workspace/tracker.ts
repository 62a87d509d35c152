import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Doubt } from '../model/answer';
import type { Language } from '../model/language';
import type { Listing, Overlay } from '../model/listing';
import type { Root } from '../model/settings';
import { Discovery, SIZE_LIMITS } from './discovery/discovery';
import { FileKinds } from './discovery/file-kinds';
import { IGNORE_FILE } from './discovery/git-ignores';
import { overlaid } from './discovery/overlaid';
import { mayBeText } from './discovery/text-kinds';
import { INDEX_FILE } from './discovery/tracked-files';
import { canonicalPath, pathBelow, realPath } from './paths';
import type { RootFolder } from './roots';
import { Watcher } from './watcher';

interface TrackerOptions {
  roots: readonly RootFolder[];
  exclude: readonly string[];
  languages: readonly Language[];
  watch: boolean;
  /** Called when a watcher has seen a change. */
  onChange: () => void;
  log?: (line: string) => void;
  /** While a scan takes less than this, it is preferred to trusting the watchers. */
  cheapScanMs?: number;
}

/** Our own settings, and whatever a manifest may extend under any name. */
const CONFIGURATION = /\.(jsonc?|toml|ya?ml)$/;
const CHEAP_SCAN_MS = 10;
/** Past this many changed paths, as in a switch of branch, one scan beats visiting each. */
const MAX_PATHS_VISITED = 500;

/** Knows what is on disk, by scanning or from the changes that it was told of. */
export class Tracker {
  private readonly kinds: FileKinds;
  private discovery: Discovery;
  private readonly watcher: Watcher | undefined;
  private changed = new Set<string>();
  private mustScan = true;
  private scanning = false;
  private lastScanMs = 0;

  constructor(private options: TrackerOptions) {
    this.kinds = new FileKinds(options.languages);
    if (options.watch) {
      this.watcher = new Watcher({
        changed: (file, what) => {
          if (!this.matters(file, what)) return;
          this.changed.add(file);
          options.onChange();
        },
        lostTrack: () => {
          this.mustScan = true;
          options.onChange();
        },
      });
    }
    this.discovery = this.newDiscovery();
  }

  /** Whether a change is known that no listing holds yet. */
  get behind(): boolean {
    return this.mustScan || this.changed.size > 0;
  }

  roots(): Root[] {
    return this.discovery.roots();
  }

  overlaid(listing: Listing, overlay: Overlay): Listing {
    const isPassedOver = (folder: string): boolean =>
      !this.discovery.hasRead(folder) && fs.existsSync(folder);
    return overlaid(listing, overlay, { kinds: this.kinds, exclude: this.options.exclude, isPassedOver });
  }

  /** A path as listings spell it. */
  spell(file: string): string {
    const canonical = canonicalPath(file);
    const inRoot = this.options.roots.some((root) => pathBelow(root.path, canonical) !== undefined);
    return inRoot ? canonical : this.spellTarget(canonical);
  }

  /** Where a path leads once its links are followed, as listings spell it. */
  spellTarget(file: string): string {
    const target = realPath(canonicalPath(file));
    for (const root of this.options.roots.toSorted((a, b) => b.realPath.length - a.realPath.length)) {
      const below = pathBelow(root.realPath, target);
      if (below !== undefined) return canonicalPath(path.join(root.path, below));
    }
    return target;
  }

  note(files: Iterable<string>): void {
    for (const file of files) this.changed.add(this.spell(file));
  }

  exclude(exclude: readonly string[]): void {
    if (isDeepStrictEqual(exclude, this.options.exclude)) return;
    this.options = { ...this.options, exclude };
    this.discovery = this.newDiscovery();
    this.mustScan = true;
  }

  scanNextTime(): void {
    this.mustScan = true;
  }

  /**
   * What is on disk now, and the paths reported as changed since the last call. One call at a time.
   * `onKnownChange` is called as such a change passes to the caller, and `behind` stops telling of it.
   */
  async list(onKnownChange?: () => void): Promise<{ listing: Listing; touched: ReadonlySet<string> }> {
    const mayUpdate = (): boolean =>
      !this.mustScan &&
      this.lastScanMs >= (this.options.cheapScanMs ?? CHEAP_SCAN_MS) &&
      this.changed.size <= MAX_PATHS_VISITED &&
      this.options.roots.every((root) => this.watcher?.isWatching(root.path));
    if (this.watcher) {
      // Two turns hold one whole poll, which delivers the events of everything written before this call.
      await nextTurn();
      await nextTurn();
    }
    if (this.behind) onKnownChange?.();
    const update = mayUpdate();
    const touched = this.changed;
    this.changed = new Set();
    this.mustScan = false;
    const listing = await (update ? this.discovery.update(touched) : this.scan());
    const isRoot = (folder: string): boolean => this.options.roots.some((root) => root.path === folder);
    const { discovery } = this;
    this.watcher?.keepOnly(
      (folder) => discovery.hasRead(folder) || discovery.hasReadIndexIn(folder) || isRoot(folder),
    );
    return { listing, touched };
  }

  doubts(): Doubt[] {
    const failure = this.watcher?.failure;
    if (failure === undefined) return [];
    const message = `Files cannot be watched (${failure}), so a change made outside the editor shows only at the next save or question.`;
    return [{ code: 'not-watching', message }];
  }

  close(): void {
    this.watcher?.close();
  }

  private newDiscovery(): Discovery {
    return new Discovery({
      ...this.options,
      kinds: this.kinds,
      limits: SIZE_LIMITS,
      beforeReading: (folder, root) => this.watcher?.watch(folder, root),
    });
  }

  private async scan(): Promise<Listing> {
    const start = performance.now();
    this.scanning = true;
    const listing = await this.discovery.scan().finally(() => (this.scanning = false));
    this.lastScanMs = performance.now() - start;
    return listing;
  }

  /** Keeps a growing log, an installation or git's own bookkeeping from waking the index. */
  private matters(file: string, what: 'entry' | 'content'): boolean {
    const [folder, name] = [path.dirname(file), path.basename(file)];
    // A scan under way has not shown yet what it took from the index.
    if (name === INDEX_FILE && this.scanning) return true;
    if (this.discovery.hasReadIndexIn(folder)) return name === INDEX_FILE && this.discovery.gitHasChanged;
    // A folder that has just come is reported itself, and read whole.
    if (!this.discovery.hasRead(folder) && this.isInSkippedFolder(file)) return false;
    return what === 'entry' || this.isRead(file, name);
  }

  private isRead(file: string, name: string): boolean {
    const { kinds } = this;
    if (kinds.isSource(name) || kinds.isManifest(name) || CONFIGURATION.test(name)) return true;
    if (this.options.roots.some((root) => mayBeText(pathBelow(root.path, file)))) return true;
    if (!kinds.mayBeScript(name)) return name === IGNORE_FILE;
    return this.discovery.listsSource(file) || kinds.scriptExtensionOf(file) !== undefined;
  }

  private isInSkippedFolder(file: string): boolean {
    return this.options.roots.every((root) => {
      const folders = pathBelow(root.path, file)?.split('/').slice(0, -1);
      return folders?.some((name) => this.kinds.isSkippedFolder(name)) ?? true;
    });
  }
}
