import { createHash } from 'node:crypto';

/** Identifies a file's content in the cache. */
export function contentHash(bytes: Uint8Array | string): string {
  return createHash('sha1').update(bytes).digest('base64url');
}

const CODING_LINE = /^(?:[^\r\n]*\r?\n)??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;

function declaredEncoding(bytes: Uint8Array): string {
  const head = Buffer.from(bytes.subarray(0, 400)).toString('latin1');
  return CODING_LINE.exec(head)?.[1]?.toLowerCase() ?? 'latin1';
}

function decodeLegacy(bytes: Uint8Array): string {
  const label = declaredEncoding(bytes);
  for (const spelling of [label, label.replaceAll('_', '-'), label.replace('cp932', 'shift_jis')]) {
    try {
      return new TextDecoder(spelling, { fatal: true }).decode(bytes);
    } catch {
      // Not a label that this runtime knows, or not the file's real encoding.
    }
  }
  return Buffer.from(bytes).toString('latin1');
}

/** A file's text as an editor shows it: no BOM, and line ends as they are. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return decodeLegacy(bytes);
  }
}
