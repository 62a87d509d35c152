/** Valid syntax that the grammar lacks, blanked or renamed so that every offset stays. */

const blank = (text: string): string => text.replaceAll(/[^\n]/g, ' ');

const REPAIRS: [RegExp, (found: string) => string][] = [
  // An annotation on a rest parameter's array.
  [/@[\w.]+(?=\s*\.\.\.)/g, blank],
  [/(?<=\bcase\s+)final\b/g, blank],
  [/(?<=^import\s+)module\b(?=\s+\w)/gm, blank],
  // A record's qualified name in a pattern, as in `case Shape.Circle(var r)`.
  [/(?<=\b(?:case|instanceof)\s+)(?:\w+\.)+(?=[A-Z]\w*\()/g, blank],
  // All but the first of several unnamed patterns.
  [/(?<=\bcase\s+[\w.]+\s+_)(?:\s*,\s*[\w.]+\s+_)+/g, blank],
];

export const repair = (text: string): string =>
  REPAIRS.reduce((repaired, [pattern, replace]) => repaired.replaceAll(pattern, replace), text);
