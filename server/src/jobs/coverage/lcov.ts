/** LCOV tracefiles, as `man geninfo` describes them. A `TN` line names the test of all the records after it. */
import type { Reading } from '../../model/readings';
import { UsageError } from '../../model/session';
import { ReadingBuilder } from './reading-builder';

const NO_NAMES =
  'it has no test names (its TN: lines are empty), so it cannot tell which test ran what. ' +
  '`callscope coverage capture` writes a script that records each test.';

/** From `SF` to `end_of_record`. */
class SourceRecord {
  readonly lines: number[] = [];
  /** The lines of functions, by their names or, since LCOV 2.2, their numbers. */
  readonly declared = new Map<string, number[]>();
  readonly entered: string[] = [];

  constructor(readonly path: string) {}

  /** False when the line is not well formed. */
  take(tag: string, value: string): boolean {
    const pattern = FIELDS[tag];
    if (!pattern) return true;
    const { line, count, key } = pattern.exec(value)?.groups ?? {};
    if (line === undefined && key === undefined) return false;
    const ran = Number(count) > 0;
    if (key === undefined) {
      if (ran) this.lines.push(Number(line));
    } else if (line !== undefined) {
      this.declared.set(key, [...(this.declared.get(key) ?? []), Number(line)]);
    } else {
      // Namesakes are told apart by their order alone.
      this.entered.push(ran ? key : `\0${key}`);
    }
    return true;
  }

  get starts(): number[] | undefined {
    if (this.entered.length === 0) return undefined;
    const seen = new Map<string, number>();
    return this.entered.flatMap((entry) => {
      const key = entry.replace('\0', '');
      const [lines, at] = [this.declared.get(key) ?? [], seen.get(key) ?? 0];
      seen.set(key, at + 1);
      return key === entry ? (lines[at] ?? lines[0] ?? []) : [];
    });
  }
}

const COUNT = String.raw`(?<count>-?\d[\d.]*(?:[eE]\+?\d+)?)`;
const FIELDS: Partial<Record<string, RegExp>> = {
  DA: new RegExp(String.raw`^(?<line>\d+),${COUNT}(?:,|$)`),
  FN: /^(?<line>\d+),(?:\d+,)?(?<key>.*)$/,
  FNDA: new RegExp(`^${COUNT},(?<key>.*)$`),
  FNL: /^(?<key>\d+),(?<line>\d+)/,
  FNA: new RegExp(String.raw`^(?<key>\d+),${COUNT},`),
};

export async function readLcov(lines: AsyncIterable<string>): Promise<Reading> {
  const builder = new ReadingBuilder();
  let [test, number] = ['', 0];
  let record: SourceRecord | undefined;
  for await (const written of lines) {
    const line = written.trim();
    const colon = line.indexOf(':');
    const [tag, value] = [line.slice(0, Math.max(0, colon)), line.slice(colon + 1).trim()];
    number++;
    if (tag === 'TN') {
      test = value;
    } else if (tag === 'SF') {
      if (record) throw new UsageError(`line ${number} starts a record inside another.`);
      record = new SourceRecord(value);
    } else if (line === 'end_of_record' && record) {
      const { number: at, file } = builder.fileAt(record.path);
      const { starts } = record;
      file.names ??= [...record.declared].flatMap(([name, places]) =>
        places.map((place): [number, string] => [place, name]),
      );
      const { traces } = builder.row(test);
      if (record.lines.length > 0 || starts?.length) traces.push(builder.lines(at, record.lines, starts));
      record = undefined;
    } else if (record ? !record.take(tag, value) : tag in FIELDS) {
      throw new UsageError(`line ${number} is not a valid ${tag}: line of an LCOV record.`);
    }
  }
  if (record) throw new UsageError('its last record has no end_of_record. It may have been cut short.');
  const { outside, ...found } = builder.finish();
  if (found.rows.length === 0) throw new UsageError(NO_NAMES);
  const seesOutside = outside?.some(({ traces }) => traces.length > 0);
  return { format: 'LCOV', ...found, ...(seesOutside && { outside }) };
}
