import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync, gzip } from 'node:zlib';
import { replaceFile } from '../common/replace-file';
import type { StoredCapture } from '../model/stored-capture';

/** Users keep these files. A change to `StoredCapture` needs a migration, and a new sample in the fixtures. */
const FORMAT = 'coverage-1';
const SUFFIX = '.json.gz';
const TIME_DIGITS = 15;

/** Rows are stored as the steps between their numbers, which are short and repeat. */
function withRows(capture: StoredCapture, convert: (row: number[]) => number[]): StoredCapture {
  const tests = capture.tests.map((test) => ({ ...test, functions: convert(test.functions) }));
  return { ...capture, tests };
}

const toSteps = (row: number[]): number[] => row.map((index, at) => index - (row[at - 1] ?? 0));

function fromSteps(steps: number[]): number[] {
  let index = 0;
  return steps.map((step) => (index += step));
}

/** Each capture has a file of its own that is never rewritten, so that writers at once lose nothing. */
export class CaptureStore {
  readonly folder: string;

  constructor(dataFolder: string) {
    this.folder = path.join(dataFolder, 'coverage');
  }

  /** The oldest first. */
  names(): string[] {
    const isThere = fs.existsSync(this.folder) && fs.statSync(this.folder).isDirectory();
    return (isThere ? fs.readdirSync(this.folder) : []).filter((name) => name.endsWith(SUFFIX)).sort();
  }

  /** `unreadable`: it is damaged, which gzip's checksum tells, or in another format. */
  read(name: string): StoredCapture | 'gone' | 'unreadable' {
    try {
      const text = gunzipSync(fs.readFileSync(path.join(this.folder, name))).toString();
      const { format, capture } = JSON.parse(text) as { format: unknown; capture: StoredCapture };
      return format === FORMAT ? withRows(capture, fromSteps) : 'unreadable';
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'gone' : 'unreadable';
    }
  }

  /** Resolves with its name, which follows all before it even if the clock has gone back. */
  async write(capture: StoredCapture): Promise<string> {
    const text = JSON.stringify({ format: FORMAT, capture: withRows(capture, toSteps) });
    const bytes = await promisify(gzip)(text, { level: 3 });
    const latest = Math.max(0, ...this.names().map((name) => Number.parseInt(name) || 0));
    const time = String(Math.max(Date.now(), latest + 1)).padStart(TIME_DIGITS, '0');
    const name = `${time}-${randomBytes(6).toString('hex')}${SUFFIX}`;
    replaceFile(path.join(this.folder, name), bytes);
    return name;
  }

  remove(name: string): void {
    fs.rmSync(path.join(this.folder, name), { force: true });
  }
}
