import type { Language, Project, ProjectHost } from '../../model/language';
import { folderOf } from '../common/paths';
import { SourceTree } from '../common/tree';
import { netHttp } from './frameworks/net-http';
import { holes } from './holes';
import { Modules } from './modules';
import { Roles } from './roles';
import { goTest } from './runners';
import { semantics } from './semantics';
import { servers } from './server';

/** go.sum is never read, but what a language server answers depends on it. Assembly may call its package. */
const MANIFEST = /^go\.(mod|work|sum)$|\.s$/;

function openProject(host: ProjectHost): Project {
  const tree = new SourceTree(host);
  const modules = new Modules(host, tree);
  const roles = new Roles(tree, modules);
  return {
    resolve: (fromFile, specifier) => modules.resolve(folderOf(fromFile), specifier),
    roleOf: (file) => roles.of(file),
    entryPoints: () => roles.entryPoints(),
  };
}

export const go: Language = {
  id: 'go',
  label: 'Go',
  extensions: { '.go': { grammar: 'go', editorId: 'go' } },
  interpreters: [],
  isManifest: (fileName) => MANIFEST.test(fileName),
  dependencyFolders: [],
  environmentMarkers: ['vendor/modules.txt'],
  openProject,
  semantics,
  holes,
  servers,
  runners: [goTest],
  frameworks: [netHttp],
};
