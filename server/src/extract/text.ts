import { createHash } from 'node:crypto';
import { deflateSync, inflateSync } from 'node:zlib';

/** Identifies a file's content in the cache. */
export function contentHash(bytes: Uint8Array | string): string {
  return createHash('sha1').update(bytes).digest('base64url');
}

/** Whether a file's bytes are git's object of this id. A checkout may have other line ends than the repository. */
export function isBlob(bytes: Buffer, id: string): boolean {
  const idOf = (content: Buffer): string =>
    createHash(id.length === 40 ? 'sha1' : 'sha256')
      .update(`blob ${content.length}\0`)
      .update(content)
      .digest('hex');
  return (
    idOf(bytes) === id ||
    idOf(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')) === id
  );
}

const CODING_LINE = /^(?:[^\r\n]*(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;

/** Names that coding lines use, and the Encoding Standard does not. */
const LABELS = new Map([
  ['cp874', 'windows-874'],
  ['cp932', 'shift_jis'],
  ['cp936', 'gbk'],
  ['cp949', 'euc-kr'],
  ['cp950', 'big5'],
  ['mac-roman', 'macintosh'],
]);

function declaredEncoding(bytes: Uint8Array): string {
  const head = Buffer.from(bytes.subarray(0, 400)).toString('latin1');
  return CODING_LINE.exec(head)?.[1]?.toLowerCase() ?? 'latin1';
}

function decodeLegacy(bytes: Uint8Array): string {
  const label = declaredEncoding(bytes);
  const dashed = label.replaceAll('_', '-');
  for (const spelling of [label, LABELS.get(dashed) ?? dashed]) {
    try {
      const decoder = new TextDecoder(spelling, { fatal: true });
      // As a stream, because Node 20 otherwise reads Windows-1252 as Latin-1.
      return decoder.decode(bytes, { stream: true }) + decoder.decode();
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

const LEAST_DEFLATED = 2048;
const ARRAY_START = '['.charCodeAt(0);

/** A list as JSON. Rows of routes and queries repeat themselves, so a long list that `hasRows` is deflated. */
export function encodeList(list: readonly unknown[], hasRows: boolean): Buffer {
  const json = Buffer.from(JSON.stringify(list));
  return hasRows && json.length >= LEAST_DEFLATED ? deflateSync(json, { level: 3 }) : json;
}

export function decodeList({ buffer, byteOffset, length }: Uint8Array): unknown {
  const bytes = Buffer.from(buffer, byteOffset, length);
  return JSON.parse((bytes[0] === ARRAY_START ? bytes : inflateSync(bytes)).toString());
}
