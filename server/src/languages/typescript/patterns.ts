import picomatch from 'picomatch';

interface KeyMatch {
  key: string;
  /** What the key's `*` stood for. */
  star: string;
}

/** What a pattern's `*` stands for in `text`, if it matches. */
export function matchStar(pattern: string, text: string): string | undefined {
  const at = pattern.indexOf('*');
  const suffix = pattern.slice(at + 1);
  const fits = at >= 0 && text.length >= pattern.length - 1;
  return fits && text.startsWith(pattern.slice(0, at)) && text.endsWith(suffix)
    ? text.slice(at, text.length - suffix.length)
    : undefined;
}

/** The key of `paths`, `exports` or `imports` that applies: an exact one, else the longest prefix. */
export function bestKey(keys: readonly string[], text: string): KeyMatch | undefined {
  if (keys.includes(text)) return { key: text, star: '' };
  return keys
    .flatMap((key) => {
      const star = matchStar(key, text);
      return star === undefined ? [] : [{ key, star }];
    })
    .sort((a, b) => b.key.indexOf('*') - a.key.indexOf('*') || b.key.length - a.key.length)[0];
}

export const fillStar = (pattern: string, star: string): string => pattern.split('*').join(star);

/** Matches relative paths against a manifest's list of globs, in which `!` excludes. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const compile = (list: string[]) =>
    picomatch(
      list
        .map((glob) => glob.replace(/^!?(\.?\/)?|\/$/g, ''))
        // picomatch throws on an empty or a huge pattern.
        .filter((glob) => glob !== '' && glob.length < 4096),
      { dot: true },
    );
  const included = compile(globs.filter((glob) => !glob.startsWith('!')));
  const excluded = compile(globs.filter((glob) => glob.startsWith('!')));
  return (path) => included(path) && !excluded(path);
}

/** Matches what a tsconfig's `include` or `exclude` names, or lies below it. Only `*` and `?` are special. */
export function compilerGlob(glob: string): RegExp {
  const source = glob
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replace(/(\/\*\*)+(?=\/|$)|\*+|\?/g, (wildcard) =>
      wildcard === '?' ? '[^/]' : wildcard.startsWith('/') ? '(?:/[^/]+)*' : '[^/]*',
    );
  return new RegExp(`^${source}(?:/|$)`);
}
