/** The first step of an update: finding the files whose content is new, and getting their facts. */
import type { ParserPool } from '../../extract/pool';
import type { Language } from '../../model/language';
import type { Listing } from '../../model/listing';
import type { FileRecord } from '../../model/records';
import type { FactsStore } from '../../store/facts';
import { pacer } from './pacing';
import { recordOf } from './placing';
import { dialectOf, extract, readContent } from './sources';
import { stampOf } from './stamps';

/** Files read and not yet parsed; bounds the text held in memory. */
const READ_AHEAD = 256;

export interface ReadingTools {
  languages: readonly Language[];
  facts: FactsStore;
  pool: ParserPool;
  onProgress(done: number, total: number): void;
}

export class Reading {
  /** Files of new content. Their records are neither placed nor linked. */
  readonly rewritten = new Set<string>();
  /** Whether the files, and their paths and languages, are as before. */
  sameFiles = true;
  private copy: Map<string, FileRecord> | undefined;

  constructor(
    private readonly tools: ReadingTools,
    private readonly listing: Listing,
    private readonly before: ReadonlyMap<string, FileRecord>,
  ) {}

  /** Whether any record differs, if only in its stamp. */
  get changed(): boolean {
    return this.copy !== undefined;
  }

  /** Every listed file's record, in the order of `before` with new files last. */
  get records(): Map<string, FileRecord> {
    return (this.copy ??= new Map(this.before));
  }

  /** `touched` files are read whatever their stamps say. */
  async readChanges(touched: ReadonlySet<string>): Promise<void> {
    const { before, listing } = this;
    const suspects: string[] = [];
    let stayed = 0;
    listing.sources.forEach((listed, file) => {
      const known = before.get(file);
      const { root } = listed;
      const stays = known?.file.root.path === root.path && known.file.root.label === root.label;
      if (stays) stayed++;
      else if (known) this.records.delete(file);
      if (!stays || known.stamp !== stampOf(listed) || touched.has(file)) suspects.push(file);
    });
    this.sameFiles = stayed === before.size && stayed === listing.sources.size;
    if (stayed < before.size)
      for (const file of before.keys()) if (!listing.sources.has(file)) this.records.delete(file);
    await this.read(suspects, false);
  }

  /** Linking may need any file's facts, and another process may have left a cache without some. */
  async readLostFacts(): Promise<void> {
    const { facts } = this.tools;
    await facts.load();
    const lost: string[] = [];
    this.records.forEach(({ factsKey }, file) => {
      if (factsKey !== undefined && !facts.get(factsKey)) lost.push(file);
    });
    await this.read(lost, true);
  }

  private async read(files: readonly string[], evenIfKnown: boolean): Promise<void> {
    let [next, done] = [0, 0];
    const report = (): void => this.tools.onProgress(done, files.length);
    const pause = pacer(() => this.rewritten.size > 0 && report());
    const readRest = async (): Promise<void> => {
      for (let file = files[next++]; file !== undefined; file = files[next++], done++) {
        await this.readFile(file, evenIfKnown, report);
        await pause();
      }
    };
    await Promise.all(Array.from({ length: Math.min(READ_AHEAD, files.length) }, readRest));
  }

  private async readFile(file: string, evenIfKnown: boolean, onFirstNews: () => void): Promise<void> {
    const { languages, facts, pool } = this.tools;
    const listed = this.listing.sources.get(file);
    if (!listed) return;
    const content = readContent(file, listed, this.listing.overlay?.get(file));
    const known = (this.copy ?? this.before).get(file);
    if (known?.file.hash === content.hash && !evenIfKnown) {
      if (known.stamp !== content.stamp) this.records.set(file, { ...known, stamp: content.stamp });
      return;
    }
    if (this.rewritten.add(file).size === 1) onFirstNews();
    await facts.load();
    const { language, grammar } = dialectOf(languages, file, listed);
    const source = await extract(content, grammar, facts, pool);
    if (known?.file.languageId !== language.id) this.sameFiles = false;
    this.records.set(file, recordOf(this.listing, file, listed.root, language, source, known));
  }
}
