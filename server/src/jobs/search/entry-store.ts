/** The entries of each file, in memory and in the cache. */
import fs from 'node:fs';
import path from 'node:path';
import { entriesOf, type Entry } from '../../analysis/search/entries';
import { assetPath } from '../../assets';
import { contentHash, decodeText } from '../../extract/text';
import { CacheFile } from './cache-file';
import type { FileToRead } from './requests';

interface FileEntries {
  /** Absent when the file could not be read as it was indexed, so that it is read again. */
  stamp?: string;
  entries: Entry[];
}

/** Writing is linear in the workspace, and a few files are quickly read again. */
const SHARE_WORTH_WRITING = 0.02;
const LONGEST_LINE = 2000;

function linesOf({ absolutePath, hash }: FileToRead): string[] | undefined {
  try {
    const bytes = fs.readFileSync(absolutePath);
    if (contentHash(bytes) !== hash) return undefined;
    return decodeText(bytes)
      .split(/\r\n|\r|\n/)
      .map((line) => line.slice(0, LONGEST_LINE));
  } catch {
    return undefined;
  }
}

export class EntryStore {
  readonly cache: CacheFile;
  private readonly version = fs.readFileSync(assetPath('engine-version.txt'), 'utf8');
  private files: Map<string, FileEntries>;
  private unwritten = 0;

  constructor(readonly folder: string) {
    this.cache = new CacheFile(path.join(folder, 'entries'));
    const stored = this.cache.read();
    const body = stored.subarray(stored.indexOf('\n') + 1);
    const isSound = stored.toString('utf8', 0, stored.length - body.length) === this.headerFor(body);
    this.files = new Map(isSound ? (JSON.parse(body.toString()) as [string, FileEntries][]) : []);
  }

  /** Forgets all other files, and gives the paths of those that must be read. */
  keepOnly(stamps: ReadonlyMap<string, string>): string[] {
    for (const file of this.files.keys()) if (!stamps.has(file)) this.files.delete(file);
    return [...stamps].flatMap(([file, stamp]) => (this.files.get(file)?.stamp === stamp ? [] : file));
  }

  read(file: FileToRead): void {
    const lines = linesOf(file);
    this.files.set(file.path, { stamp: lines && file.stamp, entries: entriesOf(file, lines ?? []) });
    this.unwritten++;
  }

  entries(): Entry[] {
    return [...this.files.values()].flatMap(({ entries }) => entries);
  }

  unread(): string[] {
    return [...this.files].flatMap(([file, { stamp }]) => (stamp === undefined ? file : []));
  }

  writeIfWorthwhile(): void {
    if (this.unwritten <= this.files.size * SHARE_WORTH_WRITING) return;
    const body = Buffer.from(JSON.stringify([...this.files]));
    this.cache.replace(Buffer.concat([Buffer.from(this.headerFor(body)), body]));
    this.unwritten = 0;
  }

  private headerFor(body: Buffer): string {
    return `${this.version} ${contentHash(body)}\n`;
  }
}
