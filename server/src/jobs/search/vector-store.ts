/**
 * One model's vectors, by the hash of their summary. The file is a run of records, each with its own checksum, and is
 * appended to: so an interrupted run loses a fraction of a second, and processes share it without locks.
 */
import { createHash } from 'node:crypto';
import { CacheFile } from './cache-file';
import { unitSum } from './unit-sum';

const KEY_BYTES = 12;
const CHECK_BYTES = 4;
/** Vectors of text that is gone are kept up to this many times those in use, since a branch may bring it back. */
const MOST_SPARE = 2;
const FEW_RECORDS = 1000;

export const keyOf = (summary: string): string =>
  createHash('sha1').update(summary).digest().toString('latin1', 0, KEY_BYTES);

function checksum(bytes: Buffer, from: number, to: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ (bytes[at] ?? 0), 0x01000193);
  return hash;
}

/** A byte a dimension, which moves a cosine by about 0.001. */
function quantised(vector: Float32Array): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return Int8Array.from(vector, (value) => Math.round((127 * value) / largest));
}

function recordOf(key: string, vector: Int8Array): Buffer {
  const record = Buffer.alloc(KEY_BYTES + vector.length + CHECK_BYTES);
  const end = record.length - CHECK_BYTES;
  record.write(key, 'latin1');
  record.set(vector, KEY_BYTES);
  record.writeInt32LE(checksum(record, 0, end), end);
  return record;
}

export class VectorStore {
  readonly cache: CacheFile;
  private readonly vectors = new Map<string, Int8Array>();
  private unwritten: Buffer[] = [];

  constructor(
    file: string,
    private readonly dimensions: number,
  ) {
    this.cache = new CacheFile(file);
    this.load();
  }

  /** Takes in what any process has written. */
  load(): void {
    const bytes = this.cache.read();
    const checked = KEY_BYTES + this.dimensions;
    for (let at = 0; at + checked + CHECK_BYTES <= bytes.length;) {
      // After a torn or damaged record, the next sound one may start at any byte.
      if (checksum(bytes, at, at + checked) !== bytes.readInt32LE(at + checked)) at++;
      else {
        const vector = new Int8Array(bytes.buffer, bytes.byteOffset + at + KEY_BYTES, this.dimensions);
        this.vectors.set(bytes.toString('latin1', at, at + KEY_BYTES), vector);
        at += checked + CHECK_BYTES;
      }
    }
  }

  has(key: string): boolean {
    return this.vectors.has(key);
  }

  /** Of length 1. */
  get(key: string): Float32Array | undefined {
    const vector = this.vectors.get(key);
    return vector && unitSum([[1, vector]]);
  }

  add(key: string, vector: Float32Array): void {
    const small = quantised(vector);
    this.vectors.set(key, small);
    this.unwritten.push(recordOf(key, small));
  }

  flush(): void {
    if (this.unwritten.length > 0) this.cache.append(Buffer.concat(this.unwritten));
    this.unwritten = [];
  }

  /** The cosine with a vector of length 1, or NaN when the key has no vector. */
  similarity(key: string, other: Float32Array): number {
    const vector = this.vectors.get(key);
    if (!vector) return NaN;
    let product = 0;
    let square = 0;
    for (let at = 0; at < vector.length; at++) {
      const value = vector[at] ?? 0;
      product += value * (other[at] ?? 0);
      square += value * value;
    }
    return product / Math.sqrt(square);
  }

  /** Drops the other vectors, once they are many. */
  prune(inUse: ReadonlySet<string>): void {
    if (this.vectors.size <= FEW_RECORDS + inUse.size * (1 + MOST_SPARE)) return;
    for (const key of this.vectors.keys()) if (!inUse.has(key)) this.vectors.delete(key);
    this.cache.replace(Buffer.concat([...this.vectors].map(([key, vector]) => recordOf(key, vector))));
  }
}
