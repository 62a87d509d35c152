import type { Framework } from '../../../model/rules';

const BY_RUNNER = 'run by the test runner';

export const junit: Framework = {
  name: 'JUnit',
  packages: 'junit:* org.junit*',
  imports: 'org.junit junit',
  rules: [
    {
      annotated: 'Test ParameterizedTest RepeatedTest TestFactory TestTemplate Theory',
      is: 'hook',
      reason: 'a test',
    },
    {
      annotated: `
        Before After BeforeClass AfterClass BeforeEach AfterEach BeforeAll AfterAll BeforeSuite AfterSuite Rule ClassRule
        Parameters BeforeParam AfterParam DataPoint DataPoints
      `,
      kind: 'method',
      is: 'hook',
      reason: BY_RUNNER,
    },
    { annotated: 'Nested RunWith Suite', kind: 'class', is: 'entry', reason: BY_RUNNER },
    {
      within: { annotated: 'RunWith' },
      kind: 'class',
      public: true,
      is: 'possible',
      reason: 'a class that its runner may run',
    },
    {
      named: 'suite',
      kind: 'method',
      public: true,
      files: '**/*{Test,Tests,Suite}.*',
      is: 'hook',
      reason: BY_RUNNER,
    },
    { annotated: 'Disabled Ignore DisplayName Tag Timeout Order Category', is: 'inert' },
  ],
};

export const testng: Framework = {
  name: 'TestNG',
  packages: 'org.testng:*',
  imports: 'org.testng',
  rules: [
    { annotated: 'Test Factory', is: 'entry', reason: BY_RUNNER },
    {
      annotated: `
        DataProvider BeforeMethod AfterMethod BeforeClass AfterClass BeforeTest AfterTest BeforeSuite AfterSuite
        BeforeGroups AfterGroups ObjectFactory
      `,
      is: 'hook',
      reason: BY_RUNNER,
    },
  ],
};

export const spock: Framework = {
  name: 'Spock',
  packages: 'org.spockframework:*',
  imports: 'spock',
  rules: [
    { extends: 'Specification', is: 'inert' },
    {
      within: { extends: 'Specification' },
      named: 'setup cleanup setupSpec cleanupSpec',
      is: 'hook',
      reason: BY_RUNNER,
    },
    {
      annotated:
        'Unroll Shared Subject Stepwise Ignore IgnoreIf Requires PendingFeature Issue Title Narrative',
      is: 'inert',
    },
  ],
};
