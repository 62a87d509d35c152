import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { type Remark, subjectOf } from '../model/feedback';

/** Users keep these files. A change to their shape needs a migration, and a new sample in the fixtures. */
const FORMAT = 'feedback-1';
const SUFFIX = '.json';
/** A folder's time may not tell apart two writes that are closer than this. */
const COARSEST_CLOCK_MS = 2000;

function schemaOfFile() {
  const version = { path: z.string(), hash: z.string() };
  return z.object({
    format: z.literal(FORMAT),
    remark: z.discriminatedUnion('about', [
      z.object({
        about: z.literal('finding'),
        id: z.string(),
        verdict: z.enum(['useful', 'wrong']),
        like: z.string(),
        quote: z.string(),
      }),
      z.object({
        about: z.literal('call'),
        verdict: z.enum(['right', 'wrong']),
        site: z.object({ ...version, line: z.int(), column: z.int() }),
        target: z.object({ ...version, id: z.string() }),
      }),
    ]),
  });
}

/** Each remark has a file of its own, so that writers at once lose nothing. */
export class FeedbackStore {
  readonly folder: string;

  constructor(dataFolder: string) {
    this.folder = path.join(dataFolder, 'feedback');
  }

  /** Changes with every write. Empty when nothing was ever stored, and undefined when it cannot be trusted yet. */
  get stamp(): string | undefined {
    if (!fs.existsSync(this.folder)) return '';
    const { mtimeMs } = fs.statSync(this.folder);
    return Math.abs(Date.now() - mtimeMs) < COARSEST_CLOCK_MS ? undefined : String(mtimeMs);
  }

  /** `unreadable` names the files that are damaged, or in another format. They are left as they are. */
  read(): { remarks: Remark[]; unreadable: string[] } {
    const [remarks, unreadable]: [Remark[], string[]] = [[], []];
    let names: string[];
    try {
      names = fs.readdirSync(this.folder).filter((name) => name.endsWith(SUFFIX));
    } catch (error) {
      return { remarks, unreadable: isAbsence(error) ? [] : [this.folder] };
    }
    const schema = schemaOfFile();
    for (const file of names.sort().map((name) => path.join(this.folder, name))) {
      try {
        remarks.push(schema.parse(JSON.parse(fs.readFileSync(file, 'utf8'))).remark);
      } catch (error) {
        if (!isAbsence(error)) unreadable.push(file);
      }
    }
    return { remarks, unreadable };
  }

  write(remark: Remark): void {
    const file = this.fileOf(remark);
    const temporary = `${file}.${randomBytes(6).toString('hex')}.tmp`;
    fs.mkdirSync(this.folder, { recursive: true });
    try {
      fs.writeFileSync(temporary, `${JSON.stringify({ format: FORMAT, remark })}\n`);
      fs.renameSync(temporary, file);
    } finally {
      fs.rmSync(temporary, { force: true });
    }
  }

  remove(remark: Remark): void {
    fs.rmSync(this.fileOf(remark), { force: true });
  }

  private fileOf(remark: Remark): string {
    const name = createHash('sha256').update(subjectOf(remark)).digest('hex').slice(0, 24);
    return path.join(this.folder, name + SUFFIX);
  }
}

const isAbsence = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === 'ENOENT';
