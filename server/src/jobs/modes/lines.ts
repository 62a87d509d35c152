/** The rows, or the columns, of a binary matrix: for each, the ascending places of its ones. */
export interface Lines {
  /** Line `n` is `items[starts[n]]` up to `items[starts[n + 1]]`. */
  starts: Int32Array;
  items: Int32Array;
}

export const lineCount = ({ starts }: Lines): number => starts.length - 1;

export const lineAt = ({ starts, items }: Lines, at: number): Int32Array =>
  items.subarray(starts[at], starts[at + 1]);

export const lengthAt = ({ starts }: Lines, at: number): number => (starts[at + 1] ?? 0) - (starts[at] ?? 0);

export function linesFrom(lists: readonly ArrayLike<number>[]): Lines {
  const starts = new Int32Array(lists.length + 1);
  lists.forEach((list, at) => (starts[at + 1] = (starts[at] ?? 0) + list.length));
  const items = new Int32Array(starts[lists.length] ?? 0);
  lists.forEach((list, at) => items.set(list, starts[at]));
  return { starts, items };
}

/** There are as many as the last place with a one needs. */
export function transposed(lines: Lines): Lines {
  const width = lines.items.reduce((most, item) => Math.max(most, item + 1), 0);
  const starts = new Int32Array(width + 1);
  for (const item of lines.items) starts[item + 1] = (starts[item + 1] ?? 0) + 1;
  for (let at = 0; at < width; at++) starts[at + 1] = (starts[at + 1] ?? 0) + (starts[at] ?? 0);
  const next = starts.slice();
  const items = new Int32Array(lines.items.length);
  for (let at = 0; at < lineCount(lines); at++) {
    for (const item of lineAt(lines, at)) {
      const place = next[item] ?? 0;
      items[place] = at;
      next[item] = place + 1;
    }
  }
  return { starts, items };
}

export interface Merged {
  /** Each distinct line, in the order of first appearance. */
  lines: Lines;
  /** How many lines each stands for. */
  weights: Int32Array;
  /** For each of the given lines, the distinct one. */
  classOf: Int32Array;
}

export function merged(lines: Lines): Merged {
  const byHash = new Map<number, number[]>();
  const distinct: Int32Array[] = [];
  const weights: number[] = [];
  const classOf = Int32Array.from({ length: lineCount(lines) }, (_, at) => {
    const line = lineAt(lines, at);
    const hash = line.reduce((sum, item) => Math.imul(sum ^ item, 0x01000193) ^ (sum >>> 15), line.length);
    const alike = byHash.get(hash) ?? [];
    const isSame = (other?: Int32Array) =>
      other?.length === line.length && other.every((item, place) => item === line[place]);
    let found = alike.find((other) => isSame(distinct[other]));
    if (found === undefined) {
      found = distinct.push(line) - 1;
      byHash.set(hash, [...alike, found]);
    }
    weights[found] = (weights[found] ?? 0) + 1;
    return found;
  });
  return { lines: linesFrom(distinct), weights: Int32Array.from(weights), classOf };
}
