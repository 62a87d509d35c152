import assert from 'node:assert/strict';
import { csproj, EXE } from '../support/dotnet';
import { openInMemory } from './project';

describe('MSBuild projects', () => {
  it('publishes libraries, but not programs, tests or what only serves them', () => {
    const project = openInMemory(
      'csharp',
      {
        'src/Directory.Build.props': '<Project><Import Project="../eng/pack.props" /></Project>',
        'eng/pack.props': '<Project><PropertyGroup><PackageTags>a</PackageTags></PropertyGroup></Project>',
        'src/Lib/Lib.csproj': csproj(),
        'Inner/Inner.csproj': csproj(),
        'Shown/Shown.csproj': csproj(),
        'Cli/Cli.csproj': csproj({
          properties: EXE,
          projects: ['../src/Lib/Lib.csproj', '../Inner/Inner.csproj'],
        }),
        'samples/Demo/Demo.csproj': csproj({
          properties: EXE,
          projects: ['$(SolutionDir)Shown/Shown.csproj'],
        }),
        'Lib.Tests/Lib.Tests.csproj': csproj(),
        'All.sln': '',
      },
      'src/Lib/a.cs Inner/a.cs Shown/a.cs Cli/a.cs samples/Demo/a.cs Lib.Tests/a.cs',
    );
    assert.deepEqual(project.entries(), ['Shown/a.cs', 'src/Lib/a.cs']);
    assert.deepEqual(project.problems, []);
  });

  it('reports a broken project, and survives one that imports itself', () => {
    const project = openInMemory(
      'csharp',
      {
        'A/A.csproj': '{ "not": "xml" }',
        'B/B.csproj': '<Project><Import Project="B.csproj" /><PropertyGroup>',
      },
      'A/a.cs B/b.cs',
    );
    assert.deepEqual(project.problems, [
      'A/A.csproj: It has no <Project> element.',
      'B/B.csproj: Its <Project> element is not closed.',
    ]);
  });
});
