import fs from 'node:fs';
import path from 'node:path';
import { contentHash, decodeText } from '../../extract/text';
import type { TextOf } from '../../graph/coverage/file-join';
import type { CoverageSource } from '../../graph/coverage/joined-coverage';
import { Matrix } from '../../graph/coverage/matrix';
import { IndexSnapshot } from '../../graph/snapshot';
import { JobThread } from '../../jobs/thread';
import type { Doubt } from '../../model/answer';
import type { CaptureBook } from '../../model/capture-book';
import type { Side } from '../../model/change';
import type { Coverage } from '../../model/coverage';
import type { CoverageJob, CoverageReply } from '../../model/readings';
import { UsageError } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import type { CaptureRequest, StoredCapture } from '../../model/stored-capture';
import { CaptureStore } from '../../store/captures';
import { canonicalPath } from '../paths';
import { Importer, type ImportTools } from './importer';

interface Surroundings extends Omit<ImportTools, 'bodiesOf'> {
  dataFolder: string;
  /** Whether to look for other processes' imports unasked. */
  watch: boolean;
  onSnapshot: (snapshot: Snapshot) => void;
}

const POLL_MS = 2000;
const THREAD_KEPT_MS = 1000;

const savedText: TextOf = ({ absolutePath, hash }) => {
  try {
    const bytes = fs.readFileSync(absolutePath);
    return contentHash(bytes) === hash ? decodeText(bytes) : undefined;
  } catch {
    return undefined;
  }
};

const withCoverage = (snapshot: Snapshot, source: CoverageSource | undefined): Snapshot =>
  snapshot instanceof IndexSnapshot ? snapshot.withCoverage(source) : snapshot;

/** Whether `newer` is the same runner's view of the same code. Only the kits name their runner. */
function replaces(newer: StoredCapture, older: StoredCapture): boolean {
  const [one, other] = [newer.summary.runner, older.summary.runner];
  if (newer.added || (one && other && one !== other)) return false;
  const measured = new Set(newer.files.flatMap((file) => (file.measured ? file.path : [])));
  const existing = new Set([...newer.otherFiles, ...newer.files.map((file) => file.path)]);
  const isOfCodeNowGone =
    older.families.every((family) => newer.families.includes(family)) &&
    !older.files.some((file) => existing.has(file.path));
  return isOfCodeNowGone || older.files.some((file) => file.measured && measured.has(file.path));
}

/** The store's files at one time. They are read when a question first needs them. */
class Edition {
  readonly unreadable: string[] = [];
  private read: { inUse: Map<string, StoredCapture>; matrix?: Matrix } | undefined;

  constructor(
    private readonly store: CaptureStore,
    readonly names: readonly string[],
  ) {}

  /** By name. Imports at the same time may each have left a file, so the later one replaces the other here. */
  get inUse(): Map<string, StoredCapture> {
    if (this.read) return this.read.inUse;
    const inUse = new Map<string, StoredCapture>();
    for (const name of this.names) {
      const capture = this.store.read(name);
      if (capture === 'unreadable') this.unreadable.push(name);
      if (typeof capture === 'string') continue;
      for (const [other, older] of inUse) if (replaces(capture, older)) inUse.delete(other);
      inUse.set(name, capture);
    }
    this.read = { inUse };
    return inUse;
  }

  readonly matrix = (): Matrix | undefined => {
    const { inUse, read } = this;
    if (!read || inUse.size === 0) return undefined;
    return (read.matrix ??= new Matrix([...inUse.values()], [...inUse.keys()].join()));
  };
}

/** Keeps coverage in step with the data folder, where another process may put some, and gives it to snapshots. */
export class Captures implements CaptureBook {
  private readonly store: CaptureStore;
  private readonly thread = new JobThread<CoverageJob, CoverageReply>('coverage', { keepMs: THREAD_KEPT_MS });
  private edition: Edition;
  private last: Snapshot | undefined;
  private isFolderUnreadable = false;

  constructor(private readonly surroundings: Surroundings) {
    this.store = new CaptureStore(surroundings.dataFolder);
    this.edition = new Edition(this.store, []);
    // Polled, because the folder may not exist yet.
    if (surroundings.watch)
      fs.watchFile(this.store.folder, { interval: POLL_MS, persistent: false }, this.load);
  }

  /** Passes the snapshot on with its coverage, and again whenever that changes. */
  follow(snapshot: Snapshot): void {
    this.last = snapshot;
    this.surroundings.onSnapshot(this.covered(snapshot, savedText));
  }

  readonly load = (): void => {
    let names: string[] = [];
    try {
      names = this.store.names();
      this.isFolderUnreadable = false;
    } catch {
      this.isFolderUnreadable = true;
    }
    if (names.join() === this.edition.names.join()) return;
    this.edition = new Edition(this.store, names);
    if (this.last) this.follow(this.last);
  };

  coveredSide(side: Side): Side {
    return {
      ...side,
      snapshot: this.covered(side.snapshot, (file) => savedText(file) ?? side.textOf(file.path)),
    };
  }

  async import(request: CaptureRequest, signal?: AbortSignal): ReturnType<CaptureBook['import']> {
    const { captures, coverage } = await this.join(request, signal);
    this.load();
    const { names, unreadable, inUse: before } = this.edition;
    try {
      for (const capture of captures) await this.store.write(capture);
    } catch (error) {
      throw new UsageError(
        `The coverage could not be stored in ${this.store.folder}: ${(error as Error).message}`,
      );
    }
    const isReplaced = (older: StoredCapture): boolean =>
      captures.some((capture) => replaces(capture, older));
    // The oldest go first, and with them what was replaced before, so that none comes back into use.
    for (const name of names) {
      const older = before.get(name);
      if (older ? isReplaced(older) : !unreadable.includes(name)) this.store.remove(name);
    }
    this.load();
    const earlier = [...before.values()];
    return {
      imported: captures.map(({ summary }) => summary),
      replaced: earlier.filter(isReplaced).map(({ summary }) => summary),
      kept: earlier.filter((older) => !isReplaced(older)).map(({ summary }) => summary),
      doubts: coverage.doubts(),
    };
  }

  async read(request: CaptureRequest, signal?: AbortSignal): Promise<Coverage> {
    return (await this.join(request, signal)).coverage;
  }

  clear(): number {
    const names = this.store.names();
    for (const name of names) this.store.remove(name);
    this.load();
    return names.length;
  }

  doubts(): Doubt[] {
    if (this.isFolderUnreadable)
      return [
        {
          code: 'unreadable-coverage',
          message: `No coverage is used, as ${this.store.folder} cannot be read.`,
        },
      ];
    const [name] = this.edition.unreadable;
    if (name === undefined) return [];
    const file = path.join(this.store.folder, name);
    const message = `Some coverage is not used, as it is damaged or was stored by a later version: ${file}. Run \`coverage clear\`, and import it again.`;
    return [{ code: 'unreadable-coverage', message }];
  }

  close(): void {
    fs.unwatchFile(this.store.folder, this.load);
  }

  private covered(snapshot: Snapshot, textOf: TextOf): Snapshot {
    const { names, matrix } = this.edition;
    return withCoverage(snapshot, names.length > 0 ? { matrix, textOf } : undefined);
  }

  private async join(given: CaptureRequest, signal: AbortSignal | undefined) {
    const { last: snapshot, thread } = this;
    if (!snapshot) throw new Error('The workspace has not been indexed.');
    const request = {
      ...given,
      file: locate(given.file, snapshot, 'file'),
      under: given.under && locate(given.under, snapshot, 'folder'),
    };
    const tools: ImportTools = {
      ...this.surroundings,
      async bodiesOf(bodiesOf) {
        const reply = await thread.run({ bodiesOf }, { signal });
        return 'bodies' in reply ? reply.bodies : [];
      },
    };
    const reply = await thread.run({ read: request.file }, { signal });
    const captures: StoredCapture[] = [];
    for (const reading of 'readings' in reply ? reply.readings : [])
      captures.push(await new Importer(snapshot, reading, request, tools).run());
    signal?.throwIfAborted();
    const matrix = new Matrix(captures, request.file);
    const { coverage } = withCoverage(snapshot, { matrix: () => matrix, textOf: savedText });
    if (!coverage) throw new Error('The capture could not be joined.');
    return { captures, coverage };
  }
}

/** A relative path counts from a root or, failing that, from the current folder. */
function locate(given: string, { roots }: Snapshot, kind: 'file' | 'folder'): string {
  const tried = [...roots.map((root) => path.resolve(root.path, given)), path.resolve(given)];
  const found = tried.find((it) => fs.existsSync(it));
  if (found === undefined) throw new UsageError(`There is no ${kind} ${tried[0] ?? given}.`);
  const stats = fs.statSync(found);
  if (kind === 'file' ? !stats.isFile() : !stats.isDirectory())
    throw new UsageError(`${found} is not a ${kind}.`);
  return canonicalPath(found);
}
