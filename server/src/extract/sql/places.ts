/** Looks at the source around a string of SQL, for what the string alone cannot tell. */
import type { Span } from '../syntax';

/** What stands before a string that is given to a database, or kept under such a name. */
const HANDED = /(?:query|exec|prepare|sql|raw|fetch|stmt|statement)(?!\w*By)\w*\s*(?:[(=]\s*(?:\w+,\s*)?)?$/i;
const LOOK_BEHIND = 40;
const SUBQUERY_NAME = /(?:\bwith|\brecursive|,|["'`\n])\s*(\w+)\s+as\s*\(\s*(?:select|with|\$?\{)/gi;

export const isHandedToDatabase = (source: string, offset: number): boolean =>
  HANDED.test(source.slice(Math.max(0, offset - LOOK_BEHIND), offset));

/** In lower case, the names that any `WITH` of the file defines. A query may be put together from several strings. */
export const subqueryNamesIn = (source: string): Set<string> =>
  new Set([...source.matchAll(SUBQUERY_NAME)].map(([, name = '']) => name.toLowerCase()));

/** Where a string names a table, from `from` on. Escapes keep offsets in its value from telling. */
export function placeOfTable(source: string, string: Span, name: string, from: number): Span {
  const written = source.slice(from, string.end);
  const last = name.slice(name.lastIndexOf('.') + 1).replaceAll(/\W/g, '\\$&');
  const found = new RegExp(
    `(?:from|join|into|update|table|view|exists|using|only|,)\\s+[\\w."'\`[\\]\\\\]*?\\b(${last})\\b(?!\\.)`,
    'di',
  ).exec(written);
  const [start, end] = found?.indices?.[1] ?? [];
  return start === undefined || end === undefined ? string : { start: from + start, end: from + end };
}
