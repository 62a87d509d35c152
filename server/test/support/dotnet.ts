/** The text of a .csproj. Properties are written as XML; packages and projects by name and by path. */
export function csproj({
  sdk = 'Microsoft.NET.Sdk',
  properties = '',
  packages = [],
  projects = [],
  items = '',
} = {}) {
  const references = [
    ...packages.map((it) => `<PackageReference Include="${it}" Version="1.0" />`),
    ...projects.map((it) => `<ProjectReference Include="${it}" />`),
  ];
  return `<Project Sdk="${sdk}"><PropertyGroup>${properties}</PropertyGroup><ItemGroup>${references.join('')}${items}</ItemGroup></Project>`;
}

export const EXE = '<OutputType>Exe</OutputType>';
export const PROGRAM = csproj({ properties: EXE });
