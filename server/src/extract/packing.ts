import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { FileFacts } from '../model/facts';

/** Facts cross threads, wait in memory and lie in the cache in this form, a tenth of their unpacked size. */
export type PackedFacts = Uint8Array;

export function packFacts(facts: FileFacts): PackedFacts {
  // A copy, because zlib returns a slice of a larger buffer.
  return new Uint8Array(deflateRawSync(JSON.stringify(facts), { level: 1 }));
}

export function unpackFacts(packed: PackedFacts): FileFacts {
  return JSON.parse(inflateRawSync(packed).toString()) as FileFacts;
}
