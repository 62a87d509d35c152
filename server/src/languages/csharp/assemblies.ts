/** What each project builds: its files, what it refers to, and whether it is a program, a library or tests. */
import picomatch from 'picomatch';
import type { ProjectHost } from '../../model/language';
import { readText } from '../common/manifests';
import { baseName, folderOf, follow } from '../common/paths';
import type { SourceTree } from '../common/tree';
import { words } from '../common/words';
import { BuildFiles, Evaluation } from './msbuild';

export interface Assembly {
  path: string;
  folder: string;
  /** Those of its file, its output and its package. */
  names: string[];
  /** Its SDKs, packages and framework references. */
  dependencies: string[];
  /** The paths of the projects that it refers to. One that could not be worked out has a `$`, `@` or `*`. */
  references: string[];
  /** Files from outside its folder that it compiles. */
  linked: string[];
  /** Namespaces that all its files use. */
  opens: string[];
  /** Assemblies that may use its internal members. */
  friends: string[];
  isProgram: boolean;
  isTest: boolean;
  /** Undefined when it does not say whether it is packed for others to use. */
  isPacked: boolean | undefined;
}

const PROJECT_FILE = /\.csproj$/;
const PROGRAM_SDK =
  /^(?:Microsoft\.NET\.Sdk\.(?:Web|Worker|BlazorWebAssembly|Functions)|Aspire\.AppHost|Godot\.NET)/;
const TEST_PACKAGE =
  /^(?:xunit|nunit|tunit|mstest|Microsoft\.NET\.Test\.Sdk|Microsoft\.VisualStudio\.QualityTools)\b/i;
export const TEST_NAME = /(?:^|[._-])(?:\w*Tests?|tests?|Specs?)(?:[._-]|$)/;
const PACKAGE_DETAILS = [
  'PackageId',
  'PackageTags',
  'PackageLicenseExpression',
  'PackageLicenseFile',
  'PackageProjectUrl',
];
const FRIEND = /InternalsVisibleTo(?:Attribute)?\s*\(\s*(?:\w+\s*:\s*)?@?"([^",]+)/g;

/** Projects declare their own types in these too. */
const IMPLICIT_USINGS = words(
  'System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks',
);
const HOSTING_USINGS = [
  ...words('Builder Hosting Http Routing').map((it) => `Microsoft.AspNetCore.${it}`),
  ...words('Configuration DependencyInjection Hosting Logging').map((it) => `Microsoft.Extensions.${it}`),
  'System.Net.Http.Json',
];

const isOn = (values: readonly string[]): boolean => values.some((it) => it.toLowerCase() === 'true');

function linkedFiles(tree: SourceTree, folder: string, patterns: readonly string[]): string[] {
  return patterns.flatMap((written) => {
    const pattern = follow(folder, written);
    if (!pattern.includes('*')) return pattern;
    const start = folderOf(pattern.slice(0, pattern.indexOf('*')));
    const fits = picomatch(pattern.slice(start.length + 1).replace(/\*\*(?=[^/])/, '**/*'), { dot: true });
    return tree.filesBelow(start).filter((it) => fits(it.slice(start.length + 1)));
  });
}

function friendsOf(host: ProjectHost, folder: string, build: Evaluation): string[] {
  const written = [
    'Properties/AssemblyInfo.cs',
    'AssemblyInfo.cs',
    'Properties/InternalsVisibleTo.cs',
    'InternalsVisibleTo.cs',
  ]
    .map((it) => `${folder}/${it}`)
    .flatMap((it) => (host.sources.has(it) ? [...(readText(host, it) ?? '').matchAll(FRIEND)] : []));
  const hasAttribute = build.items('AssemblyAttribute').some((it) => it.includes('InternalsVisibleTo'));
  return [
    ...written.map(([, name = '']) => name),
    ...build.items('InternalsVisibleTo'),
    ...(hasAttribute ? build.valuesOf('_Parameter1') : []),
  ].map((it) => it.split(',')[0]?.trim() ?? it);
}

function openedBy(build: Evaluation, sdks: readonly string[]): string[] {
  const isImplicit = build.valuesOf('ImplicitUsings').some((it) => /^(?:enable|true)$/i.test(it));
  const isHosted = sdks.some((it) => PROGRAM_SDK.test(it));
  const listed = build.elements.flatMap(({ name, attributes }) =>
    name === 'Using' && !attributes.has('Alias') ? (attributes.get('Include')?.split(';') ?? []) : [],
  );
  return [
    ...listed,
    ...(isImplicit ? IMPLICIT_USINGS : []),
    ...(isImplicit && isHosted ? HOSTING_USINGS : []),
  ];
}

function describe(host: ProjectHost, tree: SourceTree, path: string, build: Evaluation): Assembly {
  const folder = folderOf(path);
  const name = baseName(path).replace(PROJECT_FILE, '');
  const sdks = build.elements.flatMap(
    ({ name: tag, attributes }) => attributes.get(tag === 'Sdk' ? 'Name' : 'Sdk')?.split(';') ?? [],
  );
  const packages = (from: Evaluation['elements']): string[] =>
    from.flatMap((it) =>
      /^(?:Package|Framework)?Reference$/.test(it.name)
        ? (it.attributes.get('Include')?.split(',')[0] ?? [])
        : [],
    );
  // Shared files often switch tests on for the projects whose names say so.
  const sure = [...sdks, ...packages(build.elements.filter((it) => !it.isConditional))];
  const packable = build.valuesOf('IsPackable', true).at(-1)?.toLowerCase();
  const hasDetails =
    PACKAGE_DETAILS.some((it) => build.valuesOf(it).length > 0) ||
    isOn(build.valuesOf('GeneratePackageOnBuild'));
  return {
    path,
    folder,
    names: [name, ...build.valuesOf('AssemblyName'), ...build.valuesOf('PackageId')],
    dependencies: [...sdks.map((it) => it.split('/')[0] ?? it), ...packages(build.elements)],
    references: build.items('ProjectReference').map((it) => follow(folder, it)),
    linked: linkedFiles(tree, folder, build.items('Compile')),
    opens: openedBy(build, sdks),
    friends: friendsOf(host, folder, build),
    isProgram:
      build.valuesOf('OutputType').some((it) => /exe$/i.test(it)) ||
      (sdks.some((it) => PROGRAM_SDK.test(it)) && !build.valuesOf('OutputType', true).includes('Library')) ||
      build.valuesOf('AzureFunctionsVersion').length > 0,
    isTest:
      isOn(build.valuesOf('IsTestProject', true)) ||
      (packable !== 'true' &&
        (sure.some((it) => TEST_PACKAGE.test(it)) ||
          TEST_NAME.test(name) ||
          tree.stepsTo(folder).some((it) => /^tests?$/i.test(baseName(it))))),
    isPacked: packable === 'false' ? false : packable === 'true' || hasDetails || undefined,
  };
}

export function readAssemblies(host: ProjectHost, tree: SourceTree): Assembly[] {
  const files = new BuildFiles(host);
  const above = (folder: string, name: string): string | undefined =>
    tree
      .ancestry(folder)
      .map((it) => `${it}/${name}`)
      .find((it) => host.manifests.has(it));
  const solutions = new Set(tree.manifests.filter((it) => /\.slnx?$/.test(it)).map(folderOf));
  return tree.manifests
    .filter((it) => PROJECT_FILE.test(it))
    .map((path) => {
      const folder = folderOf(path);
      const name = baseName(path).replace(PROJECT_FILE, '');
      const solution = tree.ancestry(folder).find((it) => solutions.has(it));
      const properties = new Map(
        Object.entries({
          msbuildprojectdirectory: folder,
          msbuildprojectname: name,
          assemblyname: name,
          projectdir: `${folder}/`,
        }),
      );
      if (solution) properties.set('solutiondir', `${solution}/`);
      const build = new Evaluation(files, properties, above);
      for (const file of [
        above(folder, 'Directory.Build.props'),
        path,
        above(folder, 'Directory.Build.targets'),
      ])
        build.add(file);
      return describe(host, tree, path, build);
    });
}
