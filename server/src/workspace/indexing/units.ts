import { unpackFacts } from '../../extract/packing';
import { Unit } from '../../link/unit';
import type { Language } from '../../model/language';
import type { FileRecord } from '../../model/records';
import type { FactsStore } from '../../store/facts';

/** In packed bytes, which unpack to about twenty times as much. */
const BUDGET = 2 * 2 ** 20;
/** The budget grows to this while the same files are unpacked again and again, as large headers are. */
const STRAINED_BUDGET = 8 * 2 ** 20;
const REPEATS_OF_STRAIN = 3;

/** The unpacked facts of the files that linking used last. */
export class Units {
  /** Least recently used first. */
  private readonly recent = new Map<string, { unit: Unit; factsKey: string; size: number }>();
  private size = 0;
  /** Since the last `rest`: the bytes unpacked, and those of them that were unpacked for the first time. */
  private unpacked = { bytes: 0, firstTime: 0, paths: new Set<string>() };

  constructor(
    private readonly store: FactsStore,
    private readonly languages: readonly Language[],
  ) {}

  /** Undefined for a skipped file, and when its facts are not in the store. */
  of({ file, factsKey }: FileRecord): Unit | undefined {
    if (factsKey === undefined) return undefined;
    let entry = this.recent.get(file.path);
    this.forget(file.path);
    if (entry?.factsKey !== factsKey) {
      const packed = this.store.get(factsKey);
      const language = this.languages.find(({ id }) => id === file.languageId);
      if (!packed || !language) return undefined;
      const { unpacked } = this;
      unpacked.bytes += packed.length;
      if (unpacked.paths.size < unpacked.paths.add(file.path).size) unpacked.firstTime += packed.length;
      entry = {
        unit: new Unit(file.path, file.absolutePath, language, unpackFacts(packed)),
        factsKey,
        size: packed.length,
      };
    }
    this.recent.set(file.path, entry);
    this.size += entry.size;
    return entry.unit;
  }

  /** Call only between files: while one is linked, each declaration must stay one object. */
  trim(
    budget = this.unpacked.bytes > REPEATS_OF_STRAIN * this.unpacked.firstTime ? STRAINED_BUDGET : BUDGET,
  ): void {
    for (const path of this.recent.keys()) {
      if (this.size <= budget) return;
      this.forget(path);
    }
  }

  /** Call when an update is over. */
  rest(): void {
    this.unpacked = { bytes: 0, firstTime: 0, paths: new Set() };
    this.trim();
  }

  private forget(path: string): void {
    this.size -= this.recent.get(path)?.size ?? 0;
    this.recent.delete(path);
  }
}
