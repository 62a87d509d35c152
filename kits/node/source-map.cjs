// A source map, searched by offsets in the text that ran.
const DIGITS = new Int8Array(128);
[...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'].forEach((digit, value) => {
  DIGITS[digit.charCodeAt(0)] = value;
});

function numbersIn(segment) {
  const numbers = [];
  for (let at = 0, value = 0, shift = 0; at < segment.length; at++) {
    const digit = DIGITS[segment.charCodeAt(at)];
    value |= (digit & 31) << shift;
    shift += 5;
    if (digit & 32) continue;
    numbers.push(value & 1 ? -(value >>> 1) : value >>> 1);
    value = shift = 0;
  }
  return numbers;
}

/** How many of the ascending `values` are below `limit`. */
function countBelow(values, limit) {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Node's own class finds only the mapping before a place, which gives a compiler's helpers their neighbour's lines. */
class Mappings {
  offsets = [];
  #places = [];

  constructor(mappings, lineStarts) {
    const place = [0, 0, 0];
    mappings.split(';').forEach((segments, row) => {
      let offset = lineStarts[row] ?? Infinity;
      for (const segment of segments.split(',').filter(Boolean)) {
        const [step, ...moves] = numbersIn(segment);
        offset += step;
        if (moves.length < 3) continue;
        for (const at of [0, 1, 2]) place[at] += moves[at];
        this.offsets.push(offset);
        this.#places.push(...place);
      }
    });
  }

  #placeOf(index) {
    const [source, line, column] = this.#places.slice(3 * index, 3 * index + 3);
    return { source, line: line + 1, column: column + 1 };
  }

  at(offset) {
    const count = countBelow(this.offsets, offset + 1);
    return count > 0 ? this.#placeOf(count - 1) : undefined;
  }

  /** The first and the last original place of a range, if it has any. */
  within(start, end) {
    const [first, last] = [countBelow(this.offsets, start), countBelow(this.offsets, end) - 1];
    return first <= last ? [this.#placeOf(first), this.#placeOf(last)] : undefined;
  }
}

module.exports = { Mappings, countBelow };
