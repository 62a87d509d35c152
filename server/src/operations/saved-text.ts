import fs from 'node:fs';
import { contentHash, decodeText } from '../extract/text';

export interface SavedText {
  /** Equals `SourceFile.hash` when this is the text that was indexed. */
  hash: string;
  text: string;
}

/** Undefined when the file is gone or cannot be read. */
export function readSaved(absolutePath: string): SavedText | undefined {
  try {
    const bytes = fs.readFileSync(absolutePath);
    return { hash: contentHash(bytes), text: decodeText(bytes) };
  } catch {
    return undefined;
  }
}
