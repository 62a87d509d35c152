/** The products of one side's centred lines with each other. Its eigenvalues are the squared singular values. */
import { bitCount } from '../../common/bits';
import { type Centred, type Side, sideAcross } from './centred';
import { lengthAt, lineAt } from './lines';

/** Counting the bits of a word costs about as much as this many additions. */
const WORD_COST = 2.5;

export class Gram {
  /** Roughly how many additions all the rows take. */
  readonly cost: number;
  private readonly across: Side;
  /** Lines across with many ones are counted as bits, and the rest pair by pair. -1 for the rest. */
  private readonly bitOf: Int32Array;
  private readonly words: number;

  constructor(
    private readonly matrix: Centred,
    private readonly side: Side,
  ) {
    const across = (this.across = sideAcross(matrix, side));
    const asBit = (side.size ** 2 * WORD_COST) / 32;
    let [bits, cost] = [0, side.size ** 2 * WORD_COST];
    this.bitOf = across.weights.map((weight, at) => {
      const asPairs = lengthAt(across.lines, at) ** 2;
      const isBit = weight === 1 && asBit < asPairs;
      cost += isBit ? asBit : asPairs;
      return isBit ? bits++ : -1;
    });
    this.words = Math.ceil(bits / 32);
    this.cost = cost / 2;
  }

  /** Each row up to the diagonal, in an array that is used again. */
  eachRow(visit: (row: Float64Array, at: number) => void): void {
    const { side, across, words } = this;
    const { tests } = this.matrix;
    const pull = (at: number) => (across.weights[at] ?? 0) * (across.centres[at] ?? 0);
    const whole = across.centres.reduce((sum, centre, at) => sum + centre * pull(at), 0);
    const pulls = new Float64Array(side.size);
    const bits = new Int32Array(side.size * words);
    const row = new Float64Array(side.size);
    for (let at = 0; at < side.size; at++) {
      pulls[at] = lineAt(side.lines, at).reduce((sum, other) => sum + pull(other), 0);
      this.countShared(at, bits, row);
      const centre = side.centres[at] ?? 0;
      const ofCentre = centre * whole - tests * (pulls[at] ?? 0);
      const scale = (side.roots[at] ?? 0) / tests ** 2;
      // Whole numbers until the last step, so that taking off the means loses no digits.
      for (let other = 0; other <= at; other++) {
        const shared = tests * (tests * (row[other] ?? 0) - centre * (pulls[other] ?? 0));
        row[other] = (shared + ofCentre * (side.centres[other] ?? 0)) * scale * (side.roots[other] ?? 0);
      }
      visit(row.subarray(0, at + 1), at);
    }
  }

  /** How many ones a line shares with itself and each line before it. */
  private countShared(at: number, bits: Int32Array, shared: Float64Array): void {
    const { words } = this;
    const { starts, items } = this.across.lines;
    const own = at * words;
    shared.fill(0, 0, at + 1);
    for (const crossing of lineAt(this.side.lines, at)) {
      const bit = this.bitOf[crossing] ?? -1;
      if (bit >= 0) {
        bits[own + (bit >> 5)] = (bits[own + (bit >> 5)] ?? 0) | (1 << (bit & 31));
        continue;
      }
      const weight = this.across.weights[crossing] ?? 0;
      for (let place = starts[crossing] ?? 0, other = -1; other !== at; place++) {
        other = items[place] ?? at;
        shared[other] = (shared[other] ?? 0) + weight;
      }
    }
    for (let other = 0, place = 0; other <= at && words > 0; other++) {
      let count = 0;
      for (let word = 0; word < words; word++)
        count += bitCount((bits[own + word] ?? 0) & (bits[place++] ?? 0));
      shared[other] = (shared[other] ?? 0) + count;
    }
  }
}
