/** The names that Rails derives from others, by the commonest of its default rules. */

const UNCOUNTABLE =
  /(?:^|_)(?:equipment|information|rice|money|species|series|fish|sheep|jeans|police)$|news$/;

const SINGULARS: readonly [RegExp, string][] = [
  [/people$/, 'person'],
  [/men$/, 'man'],
  [/children$/, 'child'],
  [/quizzes$/, 'quiz'],
  [/matrices$/, 'matrix'],
  [/(vert|ind)ices$/, '$1ex'],
  [/(alias|status|bus)(?:es)?$|(x|ch|ss|sh|(?<!sh)o)es$/, '$1$2'],
  [/(movie|zombie|ss)s?$/, '$1'],
  [/([^aeiouy]|qu)ies$/, '$1y'],
  [/([lr])ves$/, '$1f'],
  [/(analy|diagno|synop|the)s[ei]s$/, '$1sis'],
  [/([ti])a$/, '$1um'],
  [/s$/, ''],
];

export function singularOf(word: string): string {
  const rule = UNCOUNTABLE.test(word) ? undefined : SINGULARS.find(([ending]) => ending.test(word));
  return rule ? word.replace(...rule) : word;
}

/** `admin/user_note` as `Admin::UserNote`. */
export const camelCase = (path: string): string =>
  path
    .replaceAll('/', '::')
    .replaceAll(/(?:^|_|(?<=:))([a-z\d])/g, (_, letter: string) => letter.toUpperCase());

export const snakeCase = (name: string): string =>
  name.replaceAll(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();

/** A controller's path, whether it is spelled as a constant or as a route does, and whatever its acronyms are. */
export const controllerPath = (path: string): string =>
  path.replaceAll('::', '/').replaceAll('_', '').toLowerCase();
