/** What a runner's configuration names is found by `configured.ts`. These are the places that need no naming. */
import type { Framework } from '../../../model/rules';

const ENVIRONMENT = 'setup teardown getVmContext exportConditions handleTestEvent';

export const jest: Framework = {
  name: 'Jest',
  packages: 'jest jest-* @jest/* ts-jest react-scripts',
  rules: [
    {
      within: { has: 'onRunComplete onTestResult onTestFileResult onTestCaseResult' },
      named: 'onRun* onTest* getLastError',
      is: 'hook',
      reason: 'a method of a Jest reporter',
    },
    {
      within: { named: '*Environment' },
      named: ENVIRONMENT,
      is: 'hook',
      reason: 'a method of a Jest environment',
    },
    {
      named: 'asymmetricMatch toAsymmetricMatcher getExpectedType',
      kind: 'method',
      is: 'hook',
      reason: 'a matcher',
    },
  ],
};

export const vitest: Framework = {
  name: 'Vitest',
  packages: 'vitest',
  rules: [
    {
      within: { has: 'onInit onFinished onTestRunEnd onTestCaseResult' },
      named:
        'onInit onFinished onCollected onTaskUpdate onTest* onHook* onWatcher* onCoverage onUserConsoleLog',
      is: 'hook',
      reason: 'a method of a Vitest reporter',
    },
    { named: 'asymmetricMatch', kind: 'method', is: 'hook', reason: 'a matcher' },
  ],
};

export const mocha: Framework = {
  name: 'Mocha',
  packages: 'mocha',
  rules: [
    {
      exported: 'mochaHooks mochaGlobalSetup mochaGlobalTeardown',
      is: 'entry',
      reason: 'a root hook of Mocha',
    },
    { within: { exported: 'mochaHooks' }, is: 'hook', reason: 'a root hook of Mocha' },
  ],
};
