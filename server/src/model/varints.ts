/** 32-bit integers as bytes, in as few as each takes. Small negative ones take few too. */

export class IntegerWriter {
  private bytes = new Uint8Array(4096);
  private at = 0;

  write(signed: number): void {
    if (this.at + 5 > this.bytes.length) this.grow();
    const { bytes } = this;
    let value = ((signed << 1) ^ (signed >> 31)) >>> 0;
    for (; value > 0x7f; value >>>= 7) bytes[this.at++] = value | 0x80;
    bytes[this.at++] = value;
  }

  /** Each cell is written as its difference from the cell above. */
  writeTable(cells: ArrayLike<number>, width: number): void {
    this.write(cells.length);
    for (let cell = 0; cell < cells.length; cell++)
      this.write(((cells[cell] ?? 0) - (cell < width ? 0 : (cells[cell - width] ?? 0))) | 0);
  }

  /** What was written, then `tail`, in a buffer of their own. */
  finish(tail: Uint8Array = new Uint8Array()): Uint8Array {
    const all = new Uint8Array(this.at + tail.length);
    all.set(this.bytes.subarray(0, this.at));
    all.set(tail, this.at);
    return all;
  }

  private grow(): void {
    const larger = new Uint8Array(2 * this.bytes.length);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

export class IntegerReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  read(): number {
    const { bytes } = this;
    let byte = bytes[this.at++] ?? 0;
    let value = byte & 0x7f;
    for (let shift = 7; byte > 0x7f; shift += 7) {
      byte = bytes[this.at++] ?? 0;
      value |= (byte & 0x7f) << shift;
    }
    return (value >>> 1) ^ -(value & 1);
  }

  /** A number of items that follow, each of a byte or more. Throws when there cannot be so many. */
  count(width = 1): number {
    const count = this.read();
    if (count < 0 || count > this.bytes.length - this.at || count % width !== 0)
      throw new RangeError('A table in the cache is damaged.');
    return count;
  }

  /** Reads what `writeTable` wrote into what `make` gives. */
  readTable<Cells extends Int32Array | number[]>(width: number, make: (length: number) => Cells): Cells {
    const length = this.count(width);
    const cells = make(length);
    for (let cell = 0; cell < length; cell++)
      cells[cell] = (this.read() + (cell < width ? 0 : (cells[cell - width] ?? 0))) | 0;
    return cells;
  }

  list(width = 1): number[] {
    return this.readTable(width, (length) => new Array<number>(length));
  }
}
