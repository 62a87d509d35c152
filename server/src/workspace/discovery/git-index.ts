/** Reads the paths out of git's index file, as laid out in gitformat-index(5). */
import fs from 'node:fs';
import path from 'node:path';

const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const EXTENDED_FLAG = 0x4000;

interface IndexFile {
  paths: string[];
  /** Present when the index is split: the shared file's id, then which of its entries are deleted. */
  link?: Buffer;
}

function parse(bytes: Buffer, hashBytes: number): IndexFile {
  const text = bytes.toString('latin1');
  const version = bytes.readUInt32BE(4);
  if (!text.startsWith('DIRC') || version < 2 || version > 4) throw new RangeError('Not an index.');
  const paths: string[] = [];
  let at = HEADER_BYTES;
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const start = at;
    at += STAT_BYTES + hashBytes;
    at += bytes.readUInt16BE(at) & EXTENDED_FLAG ? 4 : 2;
    let shared = '';
    if (version === 4) {
      let dropped = bytes.readUInt8(at) & 0x7f;
      while (bytes.readUInt8(at++) & 0x80) dropped = ((dropped + 1) << 7) | (bytes.readUInt8(at) & 0x7f);
      const previous = paths.at(-1) ?? '';
      shared = previous.slice(0, previous.length - dropped);
    }
    const end = text.indexOf('\0', at);
    if (end < 0) throw new RangeError('The index is cut short.');
    paths.push(shared + text.slice(at, end));
    at = version === 4 ? end + 1 : start + ((end - start + 8) & ~7);
  }
  for (; at + 8 <= bytes.length - hashBytes; at += 8 + bytes.readUInt32BE(at + 4)) {
    if (text.startsWith('link', at)) return { paths, link: bytes.subarray(at + 8) };
  }
  return { paths };
}

/** The positions below `size` that an EWAH-compressed bitmap sets. */
function bitsOf(bitmap: Buffer, size: number): Set<number> {
  const bits = new Set<number>();
  const end = 8 + 8 * bitmap.readUInt32BE(4);
  for (let at = 8, position = 0; at < end && position < size;) {
    const marker = bitmap.readBigUInt64BE(at);
    at += 8;
    const runEnd = Math.min(size, position + 64 * Number((marker >> 1n) & 0xffffffffn));
    if (marker & 1n) while (position < runEnd) bits.add(position++);
    position = runEnd;
    for (let literals = marker >> 33n; literals > 0n; literals--, at += 8, position += 64) {
      const word = bitmap.readBigUInt64BE(at);
      for (let bit = 0; bit < 64; bit++) if ((word >> BigInt(bit)) & 1n) bits.add(position + bit);
    }
  }
  return bits;
}

/** Sorted, with one character for each byte. Empty when there is no index, or none that git could read. */
export function indexedPaths(gitFolder: string, hashBytes: number): string[] {
  const read = (name: string): IndexFile => {
    const file = path.join(gitFolder, name);
    return fs.statSync(file).isFile() ? parse(fs.readFileSync(file), hashBytes) : { paths: [] };
  };
  try {
    const { paths, link } = read('index');
    const sharedId = link?.toString('hex', 0, hashBytes) ?? '';
    if (!link || /^0+$/.test(sharedId)) return paths;
    const shared = read(`sharedindex.${sharedId}`).paths;
    const deleted = bitsOf(link.subarray(hashBytes), shared.length);
    return [...shared.filter((_, at) => !deleted.has(at)), ...paths].sort();
  } catch {
    return [];
  }
}
