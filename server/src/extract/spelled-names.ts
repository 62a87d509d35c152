/** The string literals of a file that may name code. */

const [SHORTEST, LONGEST] = [2, 200];
/** Names with separators between them, as in `a.b:c`, `A::b`, `A\B@c`, `a/b#c` and `saved?`. */
const NAME_PATH = /^[\\:]{0,2}[\p{L}_$][\p{L}\p{N}_$]*(?:[.:#@\\/]{1,2}[\p{L}_$][\p{L}\p{N}_$]*)*[?!=]?$/u;

export class SpelledNames {
  /** The offset at which each is first spelled. */
  readonly offsets = new Map<string, number>();

  add(text: string, offset: number): void {
    if (text.length < SHORTEST || text.length > LONGEST || this.offsets.has(text)) return;
    if (NAME_PATH.test(text)) this.offsets.set(text, offset);
  }
}
