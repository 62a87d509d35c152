/** Tables of integers, lists of strings and lists of byte strings, as bytes. */
import { IntegerReader, IntegerWriter } from '../model/varints';

export function encodeTables(tables: readonly [cells: ArrayLike<number>, width: number][]): Uint8Array {
  const writer = new IntegerWriter();
  for (const [cells, width] of tables) writer.writeTable(cells, width);
  return writer.finish();
}

const BLOCK_CELLS = 1 << 16;
let block = new Int32Array(0);

/** A buffer of its own for each of thousands of small tables costs more than decoding them. */
function allocate(length: number): Int32Array {
  if (length > BLOCK_CELLS / 4) return new Int32Array(length);
  if (length > block.length) block = new Int32Array(BLOCK_CELLS);
  const cells = block.subarray(0, length);
  block = block.subarray(length);
  return cells;
}

export class TableReader extends IntegerReader {
  next(width: number): Int32Array {
    return this.readTable(width, allocate);
  }
}

/** Ids repeat their neighbours' paths, so each is stored as how much it shares with the one before, and its rest. */
export function encodeStrings(strings: readonly string[]): { lengths: Uint8Array; rests: string } {
  const lengths: number[] = [];
  const rests: string[] = [];
  // Ids and names take turns, so each is compared with the last of its own first character.
  const lastByStart = new Map<string | undefined, number>();
  strings.forEach((text, index) => {
    const like = lastByStart.get(text[0]) ?? index;
    const other = like < index ? (strings[like] ?? '') : '';
    let shared = 0;
    while (shared < other.length && other.charCodeAt(shared) === text.charCodeAt(shared)) shared++;
    lengths.push(index - like, shared, text.length - shared);
    rests.push(text.slice(shared));
    lastByStart.set(text[0], index);
  });
  return { lengths: encodeTables([[lengths, 3]]), rests: rests.join('') };
}

export function decodeStrings(lengths: Uint8Array, rests: string): string[] {
  const cells = new TableReader(lengths).next(3);
  const strings: string[] = [];
  for (let cell = 0, at = 0; cell < cells.length; cell += 3) {
    const other = strings[strings.length - (cells[cell] ?? 0)] ?? '';
    strings.push(other.slice(0, cells[cell + 1]) + rests.slice(at, (at += cells[cell + 2] ?? 0)));
  }
  return strings;
}

/** Several byte strings as one, each starting at a multiple of four so that it can be viewed as integers. */
export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  let at = 4 * (1 + parts.length);
  const joined = new Uint8Array(parts.reduce((sum, { length }) => sum + padded(length), at));
  new Int32Array(joined.buffer, 0, 1 + parts.length).set([
    parts.length,
    ...parts.map(({ length }) => length),
  ]);
  for (const part of parts) {
    joined.set(part, at);
    at += padded(part.length);
  }
  return joined;
}

/** Views of `joined`, which must start at a multiple of four. */
export function splitBytes(joined: Uint8Array): Uint8Array[] {
  const [count = -1] = new Int32Array(joined.buffer, joined.byteOffset, 1);
  let at = 4 * (1 + count);
  if (count < 0 || at > joined.length) throw new RangeError('A list in the cache is damaged.');
  const lengths = new Int32Array(joined.buffer, joined.byteOffset + 4, count);
  const parts: Uint8Array[] = [];
  for (const length of lengths) {
    parts.push(joined.subarray(at, at + length));
    at += length < 0 ? NaN : padded(length);
  }
  if (at !== joined.length) throw new RangeError('A list in the cache is damaged.');
  return parts;
}

const padded = (length: number): number => (length + 3) & ~3;
