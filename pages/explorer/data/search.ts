import type { Atlas, Item } from './atlas';

/** Whole names first, then starts, then any part; tests come after the rest. Every word must match. */
export function search(atlas: Atlas, query: string, tests: boolean): Item[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  const wanted = words.join(' ');
  const mayBeQualified = /[./]/.test(wanted);
  const ranks: Item[][] = [[], [], [], [], [], [], [], []];
  for (const item of atlas.items) {
    if (!item.parent || (item.inTest && !tests)) continue;
    const name = item.name.toLowerCase();
    const title = mayBeQualified && item.kind !== 'module' ? item.title.toLowerCase() : name;
    if (!words.every((word) => title.includes(word))) continue;
    const isWhole = name === wanted || title === wanted;
    const fit = item.name === query.trim() ? 0 : isWhole ? 1 : name.startsWith(wanted) ? 2 : 3;
    ranks[fit + (item.inTest ? 4 : 0)]?.push(item);
  }
  return ranks.flatMap((items) => items.sort((a, b) => a.name.length - b.name.length));
}
