import { diffArrays } from 'diff';
import { linesOf } from '../common/text';
import type { EditorPosition } from '../model/protocol';

export interface Mapped {
  position: EditorPosition;
  /** What became of the text there: untouched, rewritten within its line, or removed. */
  fate: 'kept' | 'edited' | 'gone';
}

type Side = 'saved' | 'buffer';
/** A stretch that differs between the two sides, in whatever unit was compared. */
type Change = Record<Side, { start: number; end: number }>;

/** Beyond this many differences a diff is too slow to run while someone types; all between them counts as one. */
const MOST_DIFFERENCES = 1500;
const TOKEN = /[\p{L}\p{N}_$]+|[ \t]+|[^]/gu;

function changesBetween(saved: string[], buffer: string[], sizeOf: (items: string[]) => number): Change[] {
  const parts = diffArrays(saved, buffer, { maxEditLength: MOST_DIFFERENCES }) ?? coarseDiff(saved, buffer);
  const changes: Change[] = [];
  const at = { saved: 0, buffer: 0 };
  let open: Change | undefined;
  for (const { added, removed, value } of parts) {
    if (!added && !removed) {
      open = undefined;
    } else if (!open) {
      open = { saved: { start: at.saved, end: at.saved }, buffer: { start: at.buffer, end: at.buffer } };
      changes.push(open);
    }
    if (!added) at.saved += sizeOf(value);
    if (!removed) at.buffer += sizeOf(value);
    if (open) [open.saved.end, open.buffer.end] = [at.saved, at.buffer];
  }
  return changes;
}

function coarseDiff(saved: string[], buffer: string[]) {
  const shorter = Math.min(saved.length, buffer.length);
  let head = 0;
  while (head < shorter && saved[head] === buffer[head]) head++;
  let tail = 0;
  while (tail < shorter - head && saved.at(-1 - tail) === buffer.at(-1 - tail)) tail++;
  return [
    { added: false, removed: false, value: saved.slice(0, head) },
    { added: false, removed: true, value: saved.slice(head, saved.length - tail) },
    { added: true, removed: false, value: buffer.slice(head, buffer.length - tail) },
  ];
}

/** Where `index` of one side is on the other. Inside a change, that is the change's start. */
function across(
  changes: readonly Change[],
  index: number,
  from: Side,
  to: Side,
): { index: number; inside?: Change } {
  const last = changes.findLast((change) => change[from].start <= index);
  if (!last) return { index };
  if (index < last[from].end) return { index: last[to].start, inside: last };
  return { index: index - last[from].end + last[to].end };
}

/** Maps positions both ways between a file's saved text and its buffer: by lines, then by words in changed lines. */
export class PositionMap {
  private readonly lines: Record<Side, string[]>;
  private readonly changedLines: Change[];
  private readonly changedWords = new Map<Change, { text: Record<Side, string>; changes: Change[] }>();

  constructor(saved: string, buffer: string) {
    this.lines = { saved: linesOf(saved), buffer: linesOf(buffer) };
    this.changedLines = changesBetween(this.lines.saved, this.lines.buffer, (lines) => lines.length);
  }

  /** Line ends aside, which editors change on opening a file. */
  get differs(): boolean {
    return this.changedLines.length > 0;
  }

  toBuffer(position: EditorPosition): Mapped {
    return this.map(position, 'saved', 'buffer');
  }

  toSaved(position: EditorPosition): Mapped {
    return this.map(position, 'buffer', 'saved');
  }

  private map({ line, character }: EditorPosition, from: Side, to: Side): Mapped {
    const { index, inside: hunk } = across(this.changedLines, line, from, to);
    if (!hunk) return { position: { line: index, character }, fate: 'kept' };
    if (hunk[to].start === hunk[to].end) {
      return { position: { line: Math.min(index, this.lines[to].length - 1), character: 0 }, fate: 'gone' };
    }

    const { text, changes } = this.wordsOf(hunk);
    const linesBefore = this.lines[from].slice(hunk[from].start, line);
    const column = Math.min(character, this.lines[from][line]?.length ?? 0);
    const offset = linesBefore.reduce((sum, before) => sum + before.length + 1, column);
    const { index: mapped, inside: word } = across(changes, offset, from, to);
    const reached = text[to].slice(0, mapped).split('\n');
    const position = { line: index + reached.length - 1, character: reached.at(-1)?.length ?? 0 };
    if (!word) return { position, fate: 'kept' };
    return {
      position,
      fate: text[from].slice(word[from].start, word[from].end).includes('\n') ? 'gone' : 'edited',
    };
  }

  private wordsOf(hunk: Change) {
    let words = this.changedWords.get(hunk);
    if (!words) {
      const textOn = (side: Side) => this.lines[side].slice(hunk[side].start, hunk[side].end).join('\n');
      const text = { saved: textOn('saved'), buffer: textOn('buffer') };
      const tokensOn = (side: Side) => text[side].match(TOKEN) ?? [];
      const changes = changesBetween(
        tokensOn('saved'),
        tokensOn('buffer'),
        (tokens) => tokens.join('').length,
      );
      words = { text, changes };
      this.changedWords.set(hunk, words);
    }
    return words;
  }
}
