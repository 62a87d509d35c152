const TEST_ANNOTATIONS = new Set([
  ...['Test', 'ParameterizedTest', 'RepeatedTest', 'TestFactory', 'TestTemplate', 'Theory'],
  ...['RetryingTest', 'CartesianTest', 'Property', 'ArchTest'],
]);
/** The names by which Maven's runners pick classes, and Spock's usual one. */
const TEST_CLASS =
  /^(?:Test|IT)\p{Lu}.*(?<!Utils?|Helpers?|Support|Data)$|(?:Tests?|TestCase|IT|ITCase|Spec|Suite)$/u;

/** `name` is an annotation's last name. */
export const isTestAnnotation = (name: string): boolean => TEST_ANNOTATIONS.has(name);

/** Such a class may inherit all its tests, from a class that the workspace lacks. */
export const isTestClassName = (name: string): boolean => TEST_CLASS.test(name);
