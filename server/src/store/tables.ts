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

export class TableReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  next(width: number): Int32Array {
    const length = this.read();
    if (length < 0 || length > this.bytes.length - this.at || length % width !== 0) {
      throw new RangeError('A table in the cache is damaged.');
    }
    const cells = new Int32Array(length);
    for (let cell = 0; cell < length; cell++)
      cells[cell] = this.read() + (cell < width ? 0 : (cells[cell - width] ?? 0));
    return cells;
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
