/** Tells a capture's format by its content. */
import fs from 'node:fs';
import readline from 'node:readline';
import { CAPTURE_FORMAT } from '../../model/capture';
import type { Reading } from '../../model/readings';
import { UsageError } from '../../model/session';
import { readDatabase } from './database';
import { readKitOutput } from './kit-output';
import { readLcov } from './lcov';
import { NAMES_FORMAT, readNames } from './names';

const HEAD_BYTES = 4096;
const FORMATS = `a capture kit's output, coverage.py's database, LCOV with test names, and ${NAMES_FORMAT}`;

function headOf(file: string): Buffer {
  const head = Buffer.alloc(HEAD_BYTES);
  const handle = fs.openSync(file, 'r');
  try {
    return head.subarray(0, fs.readSync(handle, head));
  } finally {
    fs.closeSync(handle);
  }
}

async function readAny(file: string): Promise<Reading[]> {
  const bytes = headOf(file);
  if (bytes.toString('latin1').startsWith('SQLite format 3\0')) return [await readDatabase(file)];
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) throw new UsageError('it is compressed. Unpack it first.');
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8';
  const head = bytes.toString(encoding).trimStart();
  if (head === '' && bytes.length < HEAD_BYTES) throw new UsageError('it is empty.');
  const lines = () =>
    readline.createInterface({ input: fs.createReadStream(file, { encoding }), crlfDelay: Infinity });
  const kitFormat = /^\{[^\n]*"format"\s*:\s*"(callscope-capture-[\w.-]+)"/.exec(head)?.[1];
  if (kitFormat && kitFormat !== CAPTURE_FORMAT)
    throw new UsageError(`its format, ${kitFormat}, needs a later version of Callscope.`);
  if (kitFormat) return readKitOutput(lines());
  if (/^(?:TN|SF):/m.test(head)) return [await readLcov(lines())];
  const reading = head.startsWith('{') && readNames(fs.readFileSync(file, encoding).trimStart());
  if (!reading) throw new UsageError(`its format is not known. Callscope reads ${FORMATS}.`);
  return [reading];
}

const TOO_LARGE = /^ERR_(?:FS_FILE_TOO_LARGE|STRING_TOO_LONG|MEMORY_ALLOCATION_FAILED)$/;

export async function readCapture(file: string): Promise<Reading[]> {
  try {
    return await readAny(file);
  } catch (error) {
    const { code, message, syscall } = error as NodeJS.ErrnoException;
    if (TOO_LARGE.test(code ?? ''))
      throw new UsageError(
        `${file} is too large to read at once. Capture the suite in parts, and import each with --add.`,
      );
    if (!(error instanceof UsageError) && !syscall) throw error;
    throw new UsageError(`${file} cannot be used as coverage: ${message}`);
  }
}
