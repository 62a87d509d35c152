/**
 * C# calls as Roslyn resolves them, over every project of the folder. Needs the .NET SDK, whose own compiler it uses,
 * and restores no packages: a call that depends on one is left unjudged.
 */
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { newFolder } from '../../processes';

const IMPLICIT_USINGS = [
  '',
  '.IO',
  '.Linq',
  '.Collections.Generic',
  '.Net.Http',
  '.Threading',
  '.Threading.Tasks',
];
const WEB_USINGS = ['AspNetCore.Builder', 'AspNetCore.Hosting', 'AspNetCore.Http', 'AspNetCore.Routing']
  .concat(['Configuration', 'DependencyInjection', 'Hosting', 'Logging'].map((it) => `Extensions.${it}`))
  .map((it) => `Microsoft.${it}`);

const run = (program, args, input?) =>
  execFileSync(program, args, {
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
const below = (folder, pattern) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((it) => pattern.test(it) && !/(^|[\\/])(bin|obj)[\\/]/.test(it))
    .map((it) => path.join(folder, it))
    .sort();
const newest = (folder) =>
  path.join(folder, fs.readdirSync(folder).sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))[0]);

function findSdk(dotnet) {
  const [, version, folder] = /(\S+) \[(.*)\]\s*$/.exec(run(dotnet, ['--list-sdks'])) ?? [];
  if (!folder) throw new Error(`${dotnet} has no SDK.`);
  const packs = ['NETCore', 'AspNetCore'].map((it) => path.join(folder, `../packs/Microsoft.${it}.App.Ref`));
  const assemblies = packs
    .filter(fs.existsSync)
    .flatMap((it) => below(path.join(newest(it), 'ref'), /\.dll$/));
  return { compiler: path.join(folder, version, 'Roslyn/bincore'), assemblies };
}

function buildJudge(dotnet, { compiler, assemblies }) {
  const folder = newFolder();
  const roslyn = ['Microsoft.CodeAnalysis.dll', 'Microsoft.CodeAnalysis.CSharp.dll'];
  for (const file of roslyn) fs.copyFileSync(path.join(compiler, file), path.join(folder, file));
  fs.copyFileSync(
    path.join(compiler, 'csc.runtimeconfig.json'),
    path.join(folder, 'Judge.runtimeconfig.json'),
  );
  const judge = path.join(folder, 'Judge.dll');
  const references = [...assemblies, ...roslyn.map((it) => path.join(folder, it))].map((it) => `-r:${it}`);
  const source = path.join(__dirname, 'csharp-judge/Judge.cs');
  run(dotnet, [path.join(compiler, 'csc.dll'), '-nologo', `-out:${judge}`, ...references, source]);
  return judge;
}

/** Each after those that it refers to. */
function projectsIn(root) {
  const manifests = below(root, /\.csproj$/);
  const projects = new Map();
  const add = (manifest) => {
    if (projects.has(manifest)) return projects.get(manifest);
    const folder = path.dirname(manifest);
    const shared = below(root, /Directory\.Build\.(props|targets)$/).filter((it) =>
      folder.startsWith(path.dirname(it)),
    );
    const text = [...shared, manifest].map((it) => fs.readFileSync(it, 'utf8')).join('\n');
    const included = (item) =>
      [...text.matchAll(new RegExp(`<${item} Include="([^"]+)"(?! *(?:Alias|Static))`, 'g'))].map(
        (it) => it[1],
      );
    const paths = (item) => included(item).map((it) => path.resolve(folder, it.replaceAll('\\', '/')));
    const used = paths('ProjectReference')
      .filter((it) => manifests.includes(it))
      .map(add);
    const nested = manifests.map(path.dirname).filter((it) => it.startsWith(folder + path.sep));
    const own = below(folder, /\.cs$/).filter((file) => !nested.some((it) => file.startsWith(it + path.sep)));
    const implicit = [
      ...IMPLICIT_USINGS.map((it) => `System${it}`),
      ...(text.includes('Sdk.Web') ? WEB_USINGS : []),
    ];
    const project = {
      name: `${path.basename(manifest, '.csproj')}_${projects.size}`,
      files: [...new Set([...own, ...paths('Compile').filter((it) => fs.existsSync(it))])],
      references: [...new Set(used.flatMap((it) => [it.name, ...it.references]))],
      usings: [...(/<ImplicitUsings>(enable|true)/.test(text) ? implicit : []), ...included('Using')],
    };
    projects.set(manifest, project);
    return project;
  };
  manifests.forEach(add);
  return [...projects.values()];
}

/** Options: `dotnet`, the program; `symbols`, those that `#if` takes as defined, with spaces between them. */
export function calls(root, { dotnet = 'dotnet', symbols = 'NET NETCOREAPP' } = {}) {
  const sdk = findSdk(dotnet);
  const request = {
    root,
    assemblies: sdk.assemblies,
    symbols: symbols.split(' '),
    projects: projectsIn(root),
  };
  return JSON.parse(run(dotnet, [buildJudge(dotnet, sdk)], JSON.stringify(request)));
}
