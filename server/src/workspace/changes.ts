/** Builds the graph on both sides of a change, without touching the checkout. */
import { decodeText } from '../extract/text';
import type { Doubt } from '../model/answer';
import type { Change, ChangedFile, ChangeRequest, NoChange, Side } from '../model/change';
import type { Listing, Overlay } from '../model/listing';
import { absolutePathOf, type Root } from '../model/settings';
import type { Snapshot } from '../model/snapshot';
import { documentsIn, isExcluded, signaturesOf } from './documents';
import { Git } from './git/git';
import { movesAmong } from './git/moves';
import { bytesOnDisk, versionsOf } from './git/versions';
import type { Indexer } from './indexing/indexer';
import { workspacePathOf } from './indexing/placing';
import { childPath } from './paths';
import type { Tracker } from './tracker';

const bytesIn = (overlay: Overlay, file: string): Uint8Array | undefined =>
  overlay.has(file) ? overlay.get(file) : bytesOnDisk(file);

function textOf(bytes: Uint8Array | undefined): string | undefined {
  const text = bytes && decodeText(bytes);
  return text?.slice(0, 8000).includes('\0') ? undefined : text;
}

function changedFiles(paths: ReadonlyMap<string, string>, before: Overlay, after: Overlay): ChangedFile[] {
  const [deleted, added] = [new Map<string, string>(), new Map<string, string>()];
  const files: ChangedFile[] = [];
  for (const [file, path] of paths) {
    const [old, current] = [bytesIn(before, file), bytesIn(after, file)];
    if (old && current) {
      if (Buffer.compare(old, current) !== 0) files.push({ before: path, after: path });
    } else if (old ?? current) {
      (old ? deleted : added).set(path, textOf(old ?? current) ?? '');
    }
  }
  const moves = movesAmong(deleted, added);
  for (const from of moves.values()) deleted.delete(from);
  for (const path of added.keys()) files.push({ before: moves.get(path), after: path });
  for (const path of deleted.keys()) files.push({ before: path });
  const pathOf = (file: ChangedFile): string => file.after ?? file.before ?? '';
  return files.sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
}

export type Differences = Omit<Change, 'before' | 'after'> & { before: Overlay; after: Overlay };

/** Rejects with a UsageError when the base is no commit. */
export async function differencesIn(
  roots: readonly Root[],
  request: ChangeRequest,
): Promise<Differences | NoChange> {
  const [before, after] = [new Map<string, Buffer | undefined>(), new Map<string, Buffer | undefined>()];
  const bases = new Map<string, string | undefined>();
  const paths = new Map<string, string>();
  const doubts: Doubt[] = [];
  const listers: (() => Promise<string[]>)[] = [];
  const folders = roots.map(({ path }) => path);
  for (const root of roots) {
    const git = await Git.open(root.path, folders);
    const versions = git instanceof Git ? await versionsOf(git, request) : git;
    if ('code' in versions) {
      doubts.push(versions);
      continue;
    }
    bases.set(root.path, versions.base);
    listers.push(async () => {
      const found = git instanceof Git ? await documentsIn(git, root, request.staged ?? false) : [];
      return found.map((below) => workspacePathOf({ roots }, root, childPath(root.path, below)).path);
    });
    for (const [overlay, version] of [
      [before, versions.before],
      [after, versions.after],
    ] as const) {
      for (const [below, bytes] of version) {
        const file = childPath(root.path, below);
        overlay.set(file, bytes);
        paths.set(file, workspacePathOf({ roots }, root, file).path);
      }
    }
  }
  if (bases.size === 0 && doubts[0]) return { unavailable: doubts[0] };
  const documents = async () => (await Promise.all(listers.map((list) => list()))).flat();
  const excludes = (path: string) => isExcluded(roots, absolutePathOf(roots, path));
  return { bases, files: changedFiles(paths, before, after), before, after, documents, excludes, doubts };
}

/** Run one `between` at a time, and none during an update of the indexer. */
export class Changes {
  /** They are kept, because a save seldom changes what is before the change. */
  private readonly forks = new Map<'before' | 'staged', Indexer>();

  constructor(
    private readonly indexer: Indexer,
    private readonly tracker: Tracker,
  ) {}

  /** `saved` is the snapshot of `listing`. */
  async between(differences: Differences, listing: Listing, saved: Snapshot): Promise<Change> {
    const { before, after, ...rest } = differences;
    return {
      ...rest,
      before: await this.sideOf('before', before, listing, saved),
      after: await this.sideOf('staged', after, listing, saved),
    };
  }

  forget(): void {
    this.forks.clear();
  }

  private async sideOf(
    name: 'before' | 'staged',
    overlay: Overlay,
    listing: Listing,
    saved: Snapshot,
  ): Promise<Side> {
    const sideBy = (indexer: Indexer, snapshot: Snapshot): Side => ({
      snapshot,
      textOf: (path) => textOf(bytesIn(overlay, absolutePathOf(listing.roots, path))),
      async signaturesIn(path) {
        const file = snapshot.files.get(path);
        const facts = file && (await indexer.factsOf(file));
        return facts ? signaturesOf(facts) : [];
      },
    });
    if (overlay.size === 0) {
      this.forks.delete(name);
      return sideBy(this.indexer, saved);
    }
    const fork = this.forks.get(name) ?? this.indexer.fork();
    this.forks.set(name, fork);
    return sideBy(fork, await fork.update(this.tracker.overlaid(listing, overlay), new Set(overlay.keys())));
  }
}
