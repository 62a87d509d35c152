/** The patterns of framework rules. See `Names`. */
import type { Framework, Names } from './rules';

export const listOf = (names: Names): string[] =>
  [names].flat().flatMap((text) => text.split(/\s+/).filter(Boolean));

/** Every language's separators as dots. */
export const dotted = (name: string): string => name.replaceAll(/::|[\\/]/g, '.').replace(/^\.+/, '');

/** Whether `text` is `parts` with anything between them. It never backtracks, so no pattern is slow. */
function fitsParts(parts: readonly string[], text: string): boolean {
  const [first = '', last = ''] = [parts[0], parts.at(-1)];
  if (parts.length === 1) return text === first;
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let at = first.length;
  for (const part of parts.slice(1, -1)) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return at <= text.length - last.length;
}

/** Tests a whole name against patterns in which `*` is any text. */
export function plainMatcher(names: Names): (name: string) => boolean {
  const patterns = listOf(names);
  const exact = new Set(patterns.filter((it) => !it.includes('*')));
  const starred = patterns.filter((it) => it.includes('*')).map((it) => it.split('*'));
  return (name) => exact.has(name) || starred.some((parts) => fitsParts(parts, name));
}

type Run = readonly (readonly string[])[];

/** `runs` are a pattern's stretches between `**`. The last must end the name, and the others come before it in order. */
function fitsEnd(runs: readonly Run[], segments: readonly string[]): boolean {
  let end = segments.length;
  return runs.toReversed().every((run, at) => {
    const fitsHere = (): boolean =>
      run.every((parts, offset) => fitsParts(parts, segments[end - run.length + offset] ?? ''));
    while (at > 0 && end >= run.length && !fitsHere()) end--;
    if (end < run.length || !fitsHere()) return false;
    end -= run.length;
    return true;
  });
}

/** Tests the end of a dotted name, given as its segments. */
export function dottedMatcher(names: Names): (segments: readonly string[]) => boolean {
  const patterns = listOf(names).map((pattern) =>
    dotted(pattern)
      .split(/(?:^|\.)\*\*(?:\.|$)/)
      .map((run) => (run ? run.split('.').map((segment) => segment.split('*')) : [])),
  );
  return (segments) => patterns.some((runs) => fitsEnd(runs, segments));
}

const importPrefixes = new WeakMap<Framework, string[]>();

/** Whether one of the dotted names is a module that switches the framework on, or lies below one. */
export function isImported(framework: Framework, names: readonly string[]): boolean {
  let prefixes = importPrefixes.get(framework);
  if (!prefixes) importPrefixes.set(framework, (prefixes = listOf(framework.imports ?? []).map(dotted)));
  return prefixes.some((prefix) =>
    names.some((name) => name.startsWith(prefix) && (name[prefix.length] ?? '.') === '.'),
  );
}
