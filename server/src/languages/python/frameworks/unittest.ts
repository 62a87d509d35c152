import type { Framework } from '../../../model/rules';

export const unittest: Framework = {
  name: 'unittest',
  imports: 'unittest mock',
  rules: [
    { annotated: 'unittest.skip* unittest.expectedFailure mock.patch mock.patch.*', is: 'inert' },
    { extends: 'unittest.TestCase unittest.IsolatedAsyncioTestCase', is: 'inert' },
    {
      within: { extends: 'unittest.**.*TestCase' },
      named: `test* setUp* tearDown* asyncSetUp asyncTearDown setup_* teardown_* runTest run debug id shortDescription
        defaultTestResult countTestCases subTest skipTest fail failureException assert*Equal assertTrue doCleanups
        doClassCleanups addCleanup loop_factory _call* _formatMessage _baseAssertEqual`,
      is: 'hook',
      reason: 'run by unittest',
    },
  ],
};
