import type { Language, Project, ProjectHost } from '../../model/language';
import { folderOf } from '../common/paths';
import { MISSING } from '../common/targets';
import { SourceTree } from '../common/tree';
import { named } from '../common/words';
import { readAssemblies } from './assemblies';
import { frameworks } from './frameworks';
import { Roles } from './roles';
import { semantics } from './semantics';
import { Solution } from './solution';

const MANIFEST = /\.(?:csproj|slnx?|props|targets|projitems)$/;

function openProject(host: ProjectHost): Project {
  const tree = new SourceTree(host);
  const solution = new Solution(tree, readAssemblies(host, tree));
  const roles = new Roles(tree, solution);
  return {
    // A file names namespaces, never other files.
    resolve: () => MISSING,
    sightOf: solution.sightOf,
    packageOf(file) {
      const own = solution.around(folderOf(file));
      const used = own.flatMap((it) => [...solution.usedBy(it)]);
      const dependencies = used.flatMap((it) => (it ? [...it.names, ...it.dependencies] : []));
      return own[0] && { folder: own[0].folder, dependencies };
    },
    roleOf: (file) => roles.of(file),
    entryPoints: () => roles.entryPoints(),
  };
}

export const csharp: Language = {
  id: 'csharp',
  label: 'C#',
  extensions: {
    '.cs': { grammar: 'csharp', editorId: 'csharp' },
    ...Object.fromEntries(
      named('.cshtml .razor .aspx .ascx .master', { grammar: 'csharp-markup', editorId: 'aspnetcorerazor' }),
    ),
    ...Object.fromEntries(named('.xaml .axaml', { grammar: 'csharp-markup', editorId: 'xaml' })),
  },
  interpreters: [],
  isManifest: (fileName) => MANIFEST.test(fileName),
  dependencyFolders: ['.vs'],
  environmentMarkers: ['obj/project.assets.json', 'obj/Debug', 'obj/Release', 'Library/PackageCache'],
  openProject,
  semantics,
  frameworks,
};
