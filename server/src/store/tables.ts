/** Tables of integers as bytes: each cell is its difference from the cell above, in as few bytes as that takes. */

export function encodeTables(tables: readonly [cells: ArrayLike<number>, width: number][]): Uint8Array {
  const bytes = new Uint8Array(tables.reduce((sum, [cells]) => sum + 5 * (cells.length + 1), 0));
  let at = 0;
  const write = (signed: number): void => {
    let value = ((signed << 1) ^ (signed >> 31)) >>> 0;
    for (; value > 0x7f; value >>>= 7) bytes[at++] = value | 0x80;
    bytes[at++] = value;
  };
  for (const [cells, width] of tables) {
    write(cells.length);
    for (let cell = 0; cell < cells.length; cell++) {
      write(((cells[cell] ?? 0) - (cell < width ? 0 : (cells[cell - width] ?? 0))) | 0);
    }
  }
  return bytes.slice(0, at);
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

export class TableReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  next(width: number): Int32Array {
    const length = this.read();
    if (length < 0 || length > this.bytes.length - this.at || length % width !== 0) {
      throw new RangeError('A table in the cache is damaged.');
    }
    const cells = allocate(length);
    for (let cell = 0; cell < length; cell++)
      cells[cell] = this.read() + (cell < width ? 0 : (cells[cell - width] ?? 0));
    return cells;
  }

  /** A table of one column, as an array. */
  list(): number[] {
    const cells = this.next(1);
    const list = new Array<number>(cells.length);
    for (let at = 0; at < cells.length; at++) list[at] = cells[at] ?? 0;
    return list;
  }

  private read(): number {
    const { bytes } = this;
    let byte = bytes[this.at++] ?? 0;
    let value = byte & 0x7f;
    for (let shift = 7; byte > 0x7f; shift += 7) {
      byte = bytes[this.at++] ?? 0;
      value |= (byte & 0x7f) << shift;
    }
    return (value >>> 1) ^ -(value & 1);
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
