import type { Framework } from '../../../model/rules';

export const phpunit: Framework = {
  name: 'PHPUnit',
  packages: 'phpunit/phpunit pestphp/pest symfony/phpunit-bridge',
  imports: 'PHPUnit',
  rules: [
    {
      annotated: 'Attributes.Before* Attributes.After* Attributes.P*Condition',
      is: 'hook',
      reason: 'run around each test',
    },
    { annotated: 'PHPUnit.Framework.Attributes.*', is: 'inert' },
    { extends: 'PHPUnit.Framework.TestCase', is: 'inert' },
    {
      within: { extends: 'PHPUnit.Framework.TestCase' },
      named: `test* setUp* tearDown* assertPreConditions assertPostConditions onNotSuccessfulTest run runBare runTest invokeTestMethod
        transformException toString count getName`,
      public: true,
      is: 'hook',
      reason: 'a method that PHPUnit calls',
    },
  ],
};
