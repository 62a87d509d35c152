/** What a run keeps in the cache: its checkpoints and its trace. Both hold source code, so only their owner may read them. */
import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { messageOf } from '../failure';

const KEPT_FILES = 40;
const OWNER_ONLY = 0o600;

export const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);

function checkpointsIn(file: string): { run: string; request: string; text: string }[] {
  const schema = z.object({ run: z.string(), request: z.string(), text: z.string() });
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n') : [];
  return lines.flatMap((line) => {
    try {
      return schema.parse(JSON.parse(line));
    } catch {
      // A run that is killed may leave half a line.
      return [];
    }
  });
}

/** A folder that cannot be written costs the run only these files, and shows in `trouble`. */
export class RunFolder {
  /** A resumed run keeps it. */
  readonly run: string;
  readonly trace: string;
  trouble: string | undefined;
  private readonly checkpoints: string;
  private readonly replies = new Map<string, string>();

  /** Runs with one `key` resume each other. A reply is used again only for the very request that it answered. */
  constructor(cacheFolder: string, key: unknown) {
    const folder = path.join(cacheFolder, 'assist', 'runs');
    const stamp = `${new Date().toISOString().replace(/[:.]/g, '-')}-${randomBytes(3).toString('hex')}`;
    this.checkpoints = path.join(folder, `${digestOf(key)}.jsonl`);
    this.trace = path.join(folder, `${stamp}.txt`);
    const done = this.attempt(() => {
      fs.mkdirSync(folder, { recursive: true });
      removeOldest(folder);
      return checkpointsIn(this.checkpoints);
    });
    for (const { request, text } of done ?? []) this.replies.set(request, text);
    this.run = done?.[0]?.run ?? stamp;
  }

  replyTo(request: object): string | undefined {
    return this.replies.get(digestOf(request));
  }

  checkpoint(request: object, text: string): void {
    this.append(this.checkpoints, `\n${JSON.stringify({ run: this.run, request: digestOf(request), text })}`);
  }

  note(text: string): void {
    this.append(this.trace, `${text}\n`);
  }

  /** The next run starts afresh. */
  finish(): void {
    this.attempt(() => fs.rmSync(this.checkpoints, { force: true }));
  }

  private append(file: string, text: string): void {
    this.attempt(() => fs.appendFileSync(file, text, { mode: OWNER_ONLY }));
  }

  private attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.trouble ??= messageOf(error);
      return undefined;
    }
  }
}

function removeOldest(folder: string): void {
  const files = fs.readdirSync(folder).map((name) => path.join(folder, name));
  const times = new Map(
    files.map((file) => [file, fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0]),
  );
  files.sort((a, b) => (times.get(b) ?? 0) - (times.get(a) ?? 0));
  for (const file of files.slice(KEPT_FILES)) fs.rmSync(file, { force: true });
}
