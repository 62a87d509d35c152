import picomatch from 'picomatch';

type Matcher = (relativePath: string) => boolean;

function tidy(patterns: readonly string[]): string[] {
  return patterns
    .map((pattern) => (/^\.\/?$/.test(pattern) ? '**' : pattern.replace(/^\.\//, '').replace(/\/+$/, '')))
    .filter(Boolean);
}

/** A pattern that matches a folder matches all that is in it. */
function matcherOf(patterns: readonly string[]): Matcher {
  if (patterns.length === 0) return () => false;
  const withContents = patterns.flatMap((pattern) => [pattern, `${pattern}/**`]);
  const matches = picomatch(withContents, { dot: true, nonegate: true });
  return (relativePath) => matches(relativePath);
}

/** What the user's `include` and `exclude` say of the paths in one root. */
export class Selection {
  readonly excludes: Matcher;
  readonly includes: Matcher;
  /** What each `include` pattern spells out before its first wildcard. */
  private readonly bases: readonly string[];

  constructor(include: readonly string[], exclude: readonly string[]) {
    const included = tidy(include);
    this.excludes = matcherOf(tidy(exclude));
    this.includes = included.length > 0 ? matcherOf(included) : () => true;
    this.bases = included.map((pattern) => picomatch.scan(pattern, { unescape: true }).base);
  }

  /** Whether `include` spells out this file or folder, which overrules every reason to skip it but `exclude`. */
  names(relativePath: string): boolean {
    return this.bases.includes(relativePath);
  }

  /** Whether `include` spells out something inside this folder. */
  leadsThrough(folder: string): boolean {
    return this.bases.some((base) => base.startsWith(`${folder}/`));
  }

  /** Whether `include` could match anything inside this folder. */
  mayReach(folder: string): boolean {
    return (
      this.bases.length === 0 ||
      this.bases.some((base) => base === '' || `${folder}/`.startsWith(`${base}/`)) ||
      this.leadsThrough(folder)
    );
  }
}
