import type { Language, Project, ProjectHost } from '../../model/language';
import { SourceTree } from '../common/tree';
import { readBuilds } from './builds';
import { includePathsOf } from './compile-commands';
import { BUILD_FILE, COMPILE_COMMANDS, extensions, UNREAD_SOURCE } from './files';
import { Includes } from './includes';
import { Roles } from './roles';
import { semantics } from './semantics';
import { servers } from './server';

function openProject(host: ProjectHost): Project {
  const tree = new SourceTree(host);
  const includes = new Includes(tree, includePathsOf(host, tree));
  const roles = new Roles(tree, readBuilds(host, tree));
  return {
    resolve: (fromFile, specifier) => includes.resolve(fromFile, specifier),
    roleOf: (file) => roles.of(file),
    entryPoints: () => roles.publicHeaders(),
  };
}

/** One language, because the two call each other and share their headers. */
export const c: Language = {
  id: 'c',
  label: 'C and C++',
  extensions,
  interpreters: [],
  isManifest: (fileName) =>
    fileName === COMPILE_COMMANDS || BUILD_FILE.test(fileName) || UNREAD_SOURCE.test(fileName),
  dependencyFolders: ['CMakeFiles', '_deps', 'vcpkg_installed', '.pio'],
  openProject,
  semantics,
  servers,
};
