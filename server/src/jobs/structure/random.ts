import { mix } from '../../model/hash';

/** Numbers from 0 to 1, the same for the same seed. */
export function seededRandom(seed: number): () => number {
  let drawn = 0;
  return () => {
    const mixed = mix(mix(seed, ++drawn), drawn);
    return (Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
}
