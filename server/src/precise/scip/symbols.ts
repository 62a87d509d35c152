/** Reads SCIP's symbols: `<scheme> <manager> <package> <version> <descriptors>`, or `local <id>`. */

export const isLocal = (symbol: string): boolean => symbol.startsWith('local ');

/** A space within one of the four words is doubled. */
const PACKAGE = /^(?:(?:[^ ]| {2})+ ){4}/;
const DESCRIPTOR = /([([]?)(?:`((?:[^`]|``)*)`|([^`/#.:!()[\]]*))(\([^)]*\)\.|[/#.:!)\]])/gy;

export const packageOf = (symbol: string): string => PACKAGE.exec(symbol)?.[0] ?? '';

/** The names of a type and its member, or of one thing. Empty for a module, and for what has no name in source. */
export function namesOf(symbol: string): string[] {
  const descriptors = [...symbol.slice(packageOf(symbol).length).matchAll(DESCRIPTOR)];
  const [owner, last] = [descriptors.at(-2), descriptors.at(-1)];
  if (!last || last[4] === '/' || last[4] === ':') return [];
  const nameOf = (match: RegExpMatchArray): string => match[2] ?? match[3] ?? '';
  // As in `<get>size`. Nothing is left of `<constructor>`, which is written as its class.
  const name = nameOf(last).replace(/^<\w+>/, '');
  return [owner?.[4] === '#' ? nameOf(owner) : '', name].filter(Boolean);
}
