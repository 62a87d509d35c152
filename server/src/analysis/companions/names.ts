/** What two paths have in common. */

const TEST_WORDS = new Set(['test', 'tests', 'spec', 'specs']);

export interface Named {
  folder: string;
  /** The file's name without its extension and the words that mark a test: `cart` for `test_cart.py`. */
  stem: string;
  /** Those of the whole path, likewise. */
  words: ReadonlySet<string>;
}

function wordsOf(text: string): string[] {
  return text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word !== '' && !TEST_WORDS.has(word));
}

export function named(path: string): Named {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const own = wordsOf(path.slice(folder.length).replace(/(?<=.)\.[^.]*$/, ''));
  return { folder, stem: own.join(' '), words: new Set([...wordsOf(folder), ...own]) };
}

/** From 0 to 1. */
export function likeness(a: Named, b: Named): number {
  let shared = 0;
  for (const word of a.words) if (b.words.has(word)) shared++;
  return shared / Math.max(1, a.words.size + b.words.size - shared);
}
