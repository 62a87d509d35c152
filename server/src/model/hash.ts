/** Small, fast 32-bit hashes for noticing change. Not for identifying content: see `contentHash`. */

export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ Math.imul(value, 0xcc9e2d51), 0x9e3779b1);
  return ((mixed ^ (mixed >>> 15)) + 0x7ed55d16) | 0;
}

export function hashText(text: string, seed = 0x811c9dc5 | 0): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return mix(hash, text.length);
}

export function hashNumbers(values: ArrayLike<number> | undefined, seed = 1): number {
  if (!values) return mix(seed, -1);
  let hash = mix(seed, values.length);
  for (let at = 0; at < values.length; at++) hash = mix(hash, values[at] ?? 0);
  return hash;
}
