/** Reads functions' bodies on first use, in a thread, and remembers them by content. */
import { JobThread, type RunOptions } from '../jobs/thread';
import type { Bodies, BodiesReading, BodiesRequest } from '../model/bodies';
import type { Snapshot, SourceFile } from '../model/snapshot';
import { readStoredBodies, writeStoredBodies } from '../store/function-bodies';

/** What was read before a question is cancelled is kept, a batch at a time. */
const FILES_A_BATCH = 250;
const KEEP_THREAD_MS = 20_000;

export class BodyReader {
  private readonly thread = new JobThread<BodiesRequest[], BodiesReading[]>('bodies', {
    keepMs: KEEP_THREAD_MS,
    resourceLimits: { stackSizeMb: 16 },
  });
  private known: Promise<Map<string, BodiesReading>> | undefined;

  constructor(
    private readonly cacheFolder: string,
    private readonly grammarOf: (absolutePath: string) => string | undefined,
    private readonly log?: (line: string) => void,
  ) {}

  async read(
    snapshot: Snapshot,
    files: readonly SourceFile[],
    { signal, onStep }: RunOptions,
  ): Promise<Bodies> {
    const known = await (this.known ??= readStoredBodies(this.cacheFolder));
    const requestOf = ({ absolutePath, hash }: SourceFile): BodiesRequest => ({
      absolutePath,
      hash,
      grammar: this.grammarOf(absolutePath) ?? '',
    });
    const keyOf = ({ grammar, hash }: BodiesRequest): string => `${grammar}:${hash}`;
    const bodies = new Map<string, BodiesReading>();
    const missing = files.filter((file) => {
      const reading = known.get(keyOf(requestOf(file)));
      if (reading) bodies.set(file.path, reading);
      return !reading;
    });
    for (let at = 0; at < missing.length; at += FILES_A_BATCH) {
      onStep?.({ done: at, total: missing.length });
      const batch = missing.slice(at, at + FILES_A_BATCH);
      const readings = await this.thread.run(batch.map(requestOf), { signal });
      batch.forEach((file, place) => {
        const reading = readings[place] ?? { unread: 'refused' };
        bodies.set(file.path, reading);
        if (!('unread' in reading && reading.unread === 'changed'))
          known.set(keyOf(requestOf(file)), reading);
      });
    }
    if (missing.length > 0) {
      const inUse = new Set([...snapshot.files.values()].map((file) => keyOf(requestOf(file))));
      for (const key of known.keys()) if (!inUse.has(key)) known.delete(key);
      // The cache only saves time, and a folder that cannot be written already shows as a doubt.
      await writeStoredBodies(this.cacheFolder, known).catch((error: unknown) =>
        this.log?.(`Keeping the functions' bodies failed: ${String(error)}`),
      );
    }
    return bodies;
  }
}
