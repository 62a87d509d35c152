import fs from 'node:fs';
import { linesOf } from '../common/text';
import { contentHash, decodeText } from '../extract/text';
import type { SourceFile } from '../model/snapshot';

const MAX_CHARACTERS_KEPT = 16 << 20;

/** The file on disk is no longer the one that was indexed. */
export class StaleFile extends Error {
  constructor(readonly absolutePath: string) {
    super(`${absolutePath} has changed since it was indexed`);
  }
}

/** The very text that was indexed. */
export function indexedText(file: SourceFile): string {
  let bytes: Buffer;
  try {
    bytes = fs.readFileSync(file.absolutePath);
  } catch {
    throw new StaleFile(file.absolutePath);
  }
  if (contentHash(bytes) !== file.hash) throw new StaleFile(file.absolutePath);
  return decodeText(bytes);
}

/** The lines of files that are not indexed. Replies point into the same few large ones again and again. */
export class OutsideLines {
  private readonly kept = new Map<string, string[]>();
  private characters = 0;

  /** Empty when the file cannot be read. */
  of(file: string): readonly string[] {
    const known = this.kept.get(file);
    if (known) return known;
    let text = '';
    try {
      const stats = fs.statSync(file);
      if (stats.isFile() && stats.size <= MAX_CHARACTERS_KEPT) text = decodeText(fs.readFileSync(file));
    } catch {
      // Then the reply cannot be checked, and settles nothing.
    }
    this.characters += text.length;
    if (this.characters > MAX_CHARACTERS_KEPT) {
      this.kept.clear();
      this.characters = text.length;
    }
    const lines = linesOf(text);
    this.kept.set(file, lines);
    return lines;
  }
}
