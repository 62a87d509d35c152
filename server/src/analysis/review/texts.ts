/** The lines of files on both sides of a change, and which line became which. */
import { diffArrays } from 'diff';
import type { Change, Side } from '../../model/change';
import type { GraphSymbol } from '../../model/snapshot';

interface Place {
  path: string;
  line: number;
  column: number;
}

interface WrittenLine {
  line: number;
  text: string;
}

/** Past this many edits a file counts as rewritten, which bounds the time that comparing takes. */
const MOST_EDITS = 4000;

export class Lines {
  private readonly known = new Map<string, readonly string[]>();

  constructor(private readonly side: Side) {}

  /** None for a file that is absent or not text. */
  of(path: string): readonly string[] {
    let lines = this.known.get(path);
    if (!lines) this.known.set(path, (lines = this.side.textOf(path)?.split(/\r\n|\r|\n/) ?? []));
    return lines;
  }

  at(path: string, line: number): string {
    return this.of(path)[line - 1] ?? '';
  }

  textOf({ path, startLine, endLine }: GraphSymbol): string {
    return this.of(path)
      .slice(startLine - 1, endLine)
      .join('\n');
  }
}

export class Texts {
  readonly before: Lines;
  readonly after: Lines;
  private readonly paths = new Map<string, string | undefined>();
  private readonly origins = new Map<string, string | undefined>();
  private readonly written = new Map<string, readonly WrittenLine[]>();
  private readonly kept = new Map<string, Map<number, number>>();

  constructor({ before, after, files }: Change) {
    this.before = new Lines(before);
    this.after = new Lines(after);
    for (const file of files) if (file.before !== undefined) this.paths.set(file.before, file.after);
    for (const file of files) if (file.after !== undefined) this.origins.set(file.after, file.before);
  }

  isChanged(pathAfter: string): boolean {
    return this.origins.has(pathAfter);
  }

  /** Undefined for a file that was deleted. */
  pathAfter(pathBefore: string): string | undefined {
    return this.paths.has(pathBefore) ? this.paths.get(pathBefore) : pathBefore;
  }

  /** Undefined for a file that was added. */
  pathBefore(pathAfter: string): string | undefined {
    return this.isChanged(pathAfter) ? this.origins.get(pathAfter) : pathAfter;
  }

  /** The lines of a file after the change that were not there before it. */
  writtenLines(path: string): readonly WrittenLine[] {
    let written = this.written.get(path);
    if (written || !this.isChanged(path)) return written ?? [];
    const origin = this.pathBefore(path);
    const kept = new Set(origin === undefined ? [] : this.keptLines(origin, path).values());
    written = this.after.of(path).flatMap((text, at) => (kept.has(at + 1) ? [] : { line: at + 1, text }));
    this.written.set(path, written);
    return written;
  }

  /** Where a place before the change is after it. Undefined when more than the indentation of its line changed. */
  placeAfter(pathBefore: string, at: { line: number; column: number }): Place | undefined {
    const path = this.pathAfter(pathBefore);
    if (path === undefined) return undefined;
    if (!this.paths.has(pathBefore)) return { path, line: at.line, column: at.column };
    const line = this.keptLines(pathBefore, path).get(at.line);
    if (line === undefined) return undefined;
    const shift = this.after.at(path, line).search(/\S/) - this.before.at(pathBefore, at.line).search(/\S/);
    return { path, line, column: at.column + shift };
  }

  /** The reverse of `placeAfter`. */
  placeBefore(at: Place): Place | undefined {
    if (!this.isChanged(at.path)) return at;
    const path = this.pathBefore(at.path);
    const [line] = (path && [...this.keptLines(path, at.path)].find(([, now]) => now === at.line)) || [];
    if (path === undefined || line === undefined) return undefined;
    const shift = this.before.at(path, line).search(/\S/) - this.after.at(at.path, at.line).search(/\S/);
    return { path, line, column: at.column + shift };
  }

  private keptLines(pathBefore: string, path: string): Map<number, number> {
    let kept = this.kept.get(pathBefore);
    if (kept) return kept;
    this.kept.set(pathBefore, (kept = new Map<number, number>()));
    const trimmed = (lines: readonly string[]): string[] => lines.map((line) => line.trim());
    const parts = diffArrays(trimmed(this.before.of(pathBefore)), trimmed(this.after.of(path)), {
      maxEditLength: MOST_EDITS,
    });
    let [old, current] = [1, 1];
    for (const { added, removed, count } of parts ?? []) {
      for (let at = 0; !added && !removed && at < count; at++) kept.set(old + at, current + at);
      if (!added) old += count;
      if (!removed) current += count;
    }
    return kept;
  }
}
