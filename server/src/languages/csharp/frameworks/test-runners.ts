import type { Framework } from '../../../model/rules';

// The reader marks the tests themselves.
export const testRunners: readonly Framework[] = [
  {
    name: 'xUnit',
    packages: 'xunit*',
    imports: 'Xunit',
    rules: [
      { annotated: 'Fact Theory', is: 'hook', reason: 'a test' },
      { annotated: 'CollectionDefinition', is: 'entry', reason: 'the definition of an xUnit collection' },
      {
        within: { extends: 'IAsyncLifetime' },
        named: 'InitializeAsync DisposeAsync',
        is: 'hook',
        reason: 'run by xUnit around tests',
      },
      { extends: 'IClassFixture ICollectionFixture IAsyncLifetime', is: 'inert' },
      { annotated: 'Collection Trait InlineData MemberData ClassData', is: 'inert' },
    ],
  },
  {
    name: 'NUnit',
    packages: 'NUnit* nunit*',
    imports: 'NUnit',
    rules: [
      { annotated: 'TestFixture TestFixtureSource SetUpFixture', is: 'entry', reason: 'an NUnit fixture' },
      {
        annotated:
          'SetUp TearDown OneTimeSetUp OneTimeTearDown TestFixtureSetUp TestFixtureTearDown Datapoint*',
        is: 'hook',
        reason: 'run by NUnit around tests',
      },
      { annotated: 'Category Ignore Explicit Parallelizable NonParallelizable', is: 'inert' },
    ],
  },
  {
    name: 'SpecFlow',
    packages: 'SpecFlow* Reqnroll*',
    rules: [
      { annotated: 'Binding', is: 'entry', reason: 'a class of steps' },
      {
        annotated: 'Given When Then StepDefinition StepArgumentTransformation Before* After*',
        is: 'hook',
        reason: 'a step or a hook of a scenario',
      },
    ],
  },
  {
    name: 'MSTest',
    packages: 'MSTest* Microsoft.VisualStudio.QualityTools*',
    imports: 'Microsoft.VisualStudio.TestTools',
    rules: [
      { annotated: 'TestClass', is: 'entry', reason: 'an MSTest class' },
      {
        annotated:
          'TestInitialize TestCleanup ClassInitialize ClassCleanup AssemblyInitialize AssemblyCleanup',
        is: 'hook',
        reason: 'run by MSTest around tests',
      },
      { annotated: 'TestCategory Ignore DataRow DynamicData', is: 'inert' },
    ],
  },
];
