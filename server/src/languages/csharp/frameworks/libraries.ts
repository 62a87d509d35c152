import type { Framework } from '../../../model/rules';

/** Libraries that most applications have beside ASP.NET, and that find their classes by scanning assemblies. */
export const libraries: readonly Framework[] = [
  {
    name: 'Entity Framework',
    packages: '*EntityFramework*',
    imports: 'Microsoft.EntityFrameworkCore System.Data.Entity',
    rules: [
      {
        kind: 'class',
        extends: 'Migration DbMigration ModelSnapshot IEntityTypeConfiguration IDesignTimeDbContextFactory',
        is: 'entry',
        reason: 'a class that Entity Framework finds',
      },
      { annotated: 'Table Owned Keyless Index NotMapped', is: 'inert' },
    ],
  },
  {
    name: 'MediatR',
    packages: 'MediatR* Mediator.*',
    imports: 'MediatR Mediator',
    rules: [
      {
        kind: 'class',
        extends: 'IRequestHandler INotificationHandler IStreamRequestHandler',
        is: 'entry',
        reason: 'a MediatR handler',
      },
    ],
  },
  {
    name: 'AutoMapper',
    packages: 'AutoMapper*',
    imports: 'AutoMapper',
    rules: [{ kind: 'class', extends: 'Profile', is: 'entry', reason: 'an AutoMapper profile' }],
  },
  {
    name: 'FluentValidation',
    packages: 'FluentValidation.*',
    rules: [
      {
        kind: 'class',
        extends: 'AbstractValidator',
        is: 'entry',
        reason: 'a validator, which FluentValidation registers',
      },
    ],
  },
  {
    name: 'MVVM Toolkit',
    packages: 'CommunityToolkit.Mvvm',
    imports: 'CommunityToolkit.Mvvm',
    rules: [{ annotated: 'RelayCommand', is: 'hook', reason: 'a command, which views bind to' }],
  },
  {
    name: '.NET for Android',
    imports: 'Android.App',
    rules: [
      {
        kind: 'class',
        annotated: 'Activity Application Service BroadcastReceiver',
        is: 'entry',
        reason: 'a component that Android starts',
      },
    ],
  },
  {
    name: 'Roslyn',
    packages: 'Microsoft.CodeAnalysis*',
    imports: 'Microsoft.CodeAnalysis',
    rules: [
      {
        annotated: 'Generator DiagnosticAnalyzer ExportCodeFixProvider ExportCodeRefactoringProvider',
        is: 'entry',
        reason: 'loaded by the compiler',
      },
    ],
  },
  {
    name: 'BenchmarkDotNet',
    packages: 'BenchmarkDotNet*',
    imports: 'BenchmarkDotNet',
    rules: [
      {
        annotated: 'Benchmark GlobalSetup GlobalCleanup IterationSetup IterationCleanup',
        is: 'entry',
        reason: 'run by BenchmarkDotNet',
      },
    ],
  },
  {
    name: 'Azure Functions',
    packages: 'Microsoft.Azure.Functions* Microsoft.NET.Sdk.Functions Microsoft.Azure.WebJobs*',
    rules: [{ annotated: 'Function FunctionName', is: 'entry', reason: 'an Azure function' }],
  },
];
