export type Part = readonly [weight: number, vector: ArrayLike<number>];

/** The weighted sum, scaled to length 1. */
export function unitSum(parts: readonly Part[]): Float32Array {
  const sum = new Float32Array(parts[0]?.[1].length ?? 0);
  for (const [weight, vector] of parts)
    for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + weight * (vector[at] ?? 0);
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}
