/** The string literals of a file that may name code. */
import { callKey, fieldKey } from '../model/texts';
import type { LineMap } from './syntax';

const [SHORTEST, LONGEST] = [2, 200];
/** Names with separators between them, as in `a.b:c`, `A::b`, `A\B@c`, `a/b#c` and `saved?`. */
const NAME_PATH = /^[\\:]{0,2}[\p{L}_$][\p{L}\p{N}_$]*(?:[.:#@\\/]{1,2}[\p{L}_$][\p{L}\p{N}_$]*)*[?!=]?$/u;
/** As in generated code. Prose writes `name()`. */
const CALL = /(?<!\w)[A-Za-z_]\w+(?=\((?!\)|s\)))/g;
/** What a template or a format string evaluates. */
const FIELD = /\{[{%][^{}]{1,300}|\{\w*\.[\w.]+/g;

export class SpelledNames {
  /** Where each is first and last spelled, which tells whether it is spelled outside any one declaration. */
  private readonly offsets = new Map<string, [first: number, last: number]>();

  add(text: string, offset: number): void {
    if (text.length < SHORTEST || text.length > LONGEST) return;
    if (this.offsets.has(text) || NAME_PATH.test(text)) this.note(text, offset);
  }

  /** For a string that may be a piece of a program or of a template. */
  addCode(text: string, offset: number): void {
    if (text.includes('('))
      for (const it of text.matchAll(CALL)) this.note(callKey(it[0]), offset + it.index);
    if (!text.includes('{')) return;
    for (const field of text.matchAll(FIELD))
      for (const [name] of field[0].matchAll(/(?<=[\w\])]\.|^\{\.)[A-Za-z_]\w*/g))
        this.note(fieldKey(name), offset + field.index);
  }

  /** As a `strings` reflection holds them. Undefined when there are none. */
  finish(lineMap: LineMap): { texts: string; lines: number[] } | undefined {
    const [texts, lines]: [string[], number[]] = [[], []];
    for (const [text, offsets] of this.offsets) {
      for (const line of new Set(offsets.map((offset) => lineMap.lineAt(offset)))) {
        texts.push(text);
        lines.push(line);
      }
    }
    return texts.length > 0 ? { texts: texts.join(' '), lines } : undefined;
  }

  private note(text: string, offset: number): void {
    const known = this.offsets.get(text);
    if (!known) this.offsets.set(text, [offset, offset]);
    else if (offset < known[0]) known[0] = offset;
    else if (offset > known[1]) known[1] = offset;
  }
}
