import type { Dot } from '../layout/scene';

export const KEY_HELP = [
  ['↑ ↓', 'Previous, next'],
  ['→ ←', 'Expand, collapse'],
  ['Enter', 'Open the source'],
  ['I', 'Show impact'],
  ['[ ]', 'Fewer, more hops'],
  ['/', 'Find'],
  ['+ − 0', 'Zoom, fit'],
  ['Esc', 'Step back'],
] as const;

/** Where a key of a tree leads from a node. `toggle`: the node itself is to open or close. */
export function stepFrom(
  dots: readonly Dot[],
  from: Dot | undefined,
  key: string,
): Dot | 'toggle' | undefined {
  if (key === 'Home') return dots[0];
  if (key === 'End') return dots.at(-1);
  if (!key.startsWith('Arrow')) return undefined;
  if (!from) return dots[0];
  const at = dots.indexOf(from);
  if (key === 'ArrowDown') return dots[at + 1] ?? from;
  if (key === 'ArrowUp') return dots[at - 1] ?? from;
  if (key === 'ArrowLeft') return from.isOpen ? 'toggle' : (from.parent ?? from.origin ?? from);
  if (from.isOpen === false || from.shape === 'more') return 'toggle';
  return dots.find(({ parent, origin }) => (parent ?? origin) === from) ?? from;
}
