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
