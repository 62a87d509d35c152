import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { replaceFile } from '../common/replace-file';

const SUFFIX = '.json';
/** A folder's time may not tell apart two writes that are closer than this. */
const COARSEST_CLOCK_MS = 2000;

export interface RecordFormat<Item> {
  /** The folder's name in the data folder. */
  name: string;
  /** Makes the function that takes an item from a file's JSON, and throws when it cannot. */
  reader(): (json: unknown) => Item;
  jsonOf(item: Item): object;
}

/** Each record has a file of its own, named by its key, so that writers at once lose nothing. */
export class RecordFolder<Item> {
  readonly folder: string;

  constructor(
    dataFolder: string,
    private readonly format: RecordFormat<Item>,
  ) {
    this.folder = path.join(dataFolder, format.name);
  }

  /** Changes with every write. Empty when nothing was ever stored, and undefined when it cannot be trusted yet. */
  get stamp(): string | undefined {
    if (!fs.existsSync(this.folder)) return '';
    const { mtimeMs } = fs.statSync(this.folder);
    return Math.abs(Date.now() - mtimeMs) < COARSEST_CLOCK_MS ? undefined : String(mtimeMs);
  }

  /** `unreadable` names the files that are damaged, or in another format. They are left as they are. */
  read(): { items: Item[]; unreadable: string[] } {
    const [items, unreadable]: [Item[], string[]] = [[], []];
    let names: string[];
    try {
      names = fs.readdirSync(this.folder).filter((name) => name.endsWith(SUFFIX));
    } catch (error) {
      return { items, unreadable: isAbsence(error) ? [] : [this.folder] };
    }
    const itemIn = this.format.reader();
    for (const file of names.sort().map((name) => path.join(this.folder, name))) {
      try {
        items.push(itemIn(JSON.parse(fs.readFileSync(file, 'utf8'))));
      } catch (error) {
        if (!isAbsence(error)) unreadable.push(file);
      }
    }
    return { items, unreadable };
  }

  write(key: string, item: Item): void {
    replaceFile(this.fileOf(key), `${JSON.stringify(this.format.jsonOf(item))}\n`);
  }

  remove(key: string): void {
    fs.rmSync(this.fileOf(key), { force: true });
  }

  private fileOf(key: string): string {
    return path.join(this.folder, createHash('sha256').update(key).digest('hex').slice(0, 24) + SUFFIX);
  }
}

const isAbsence = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === 'ENOENT';
