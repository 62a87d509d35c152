/** Row numbers grouped by a key, in two flat arrays. Rows keep their order within a group. */
export class Groups {
  private readonly starts: Int32Array;
  private readonly rows: Int32Array;

  /** Row `r` has the key `keys[r]`, which is below `size`. One with a negative key is left out. */
  constructor(keys: Int32Array, size: number) {
    const starts = (this.starts = new Int32Array(size + 1));
    const rows = (this.rows = new Int32Array(keys.length));
    for (let row = 0; row < keys.length; row++) {
      const key = keys[row] ?? 0;
      if (key >= 0) starts[key] = (starts[key] ?? 0) + 1;
    }
    for (let key = 1; key <= size; key++) starts[key] = (starts[key] ?? 0) + (starts[key - 1] ?? 0);
    for (let row = keys.length - 1; row >= 0; row--) {
      const key = keys[row] ?? 0;
      if (key >= 0) rows[(starts[key] = (starts[key] ?? 0) - 1)] = row;
    }
  }

  start(key: number): number {
    return this.starts[key] ?? 0;
  }

  end(key: number): number {
    return this.starts[key + 1] ?? 0;
  }

  /** The row at a position from `start` up to `end`. */
  at(position: number): number {
    return this.rows[position] ?? 0;
  }

  of(key: number): Int32Array {
    return this.rows.subarray(this.start(key), this.end(key));
  }
}

export function concatenate(arrays: readonly Int32Array[]): Int32Array {
  const joined = new Int32Array(arrays.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const array of arrays) {
    joined.set(array, at);
    at += array.length;
  }
  return joined;
}

/** One column of a table kept in a flat array. */
export function columnOf(table: Int32Array, width: number, column: number): Int32Array {
  const values = new Int32Array(table.length / width);
  for (let row = 0; row < values.length; row++) values[row] = table[row * width + column] ?? 0;
  return values;
}

/** A table of four columns that only grows, so that a view of it stays true. */
export class Cells {
  length = 0;
  private values = new Int32Array(1024);

  at(cell: number): number {
    return this.values[cell] ?? 0;
  }

  push(a: number, b: number, c: number, d: number): void {
    this.reserve(4);
    const { values, length } = this;
    values[length] = a;
    values[length + 1] = b;
    values[length + 2] = c;
    values[length + 3] = d;
    this.length += 4;
  }

  pushAll(cells: ArrayLike<number>): void {
    this.reserve(cells.length);
    this.values.set(cells, this.length);
    this.length += cells.length;
  }

  view(start = 0, end = this.length): Int32Array {
    return this.values.subarray(start, end);
  }

  private reserve(more: number): void {
    if (this.length + more <= this.values.length) return;
    const larger = new Int32Array(2 * (this.length + more));
    larger.set(this.values);
    this.values = larger;
  }
}
