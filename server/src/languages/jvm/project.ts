import type { Project, ProjectHost } from '../../model/language';
import { folderOf } from '../common/paths';
import { OUTSIDE } from '../common/targets';
import { SourceTree } from '../common/tree';
import { Builds, isBuildFile } from './builds';
import { isRegistry, registeredClasses } from './registrations';
import { Roles, UNREAD_SOURCE } from './roles';

export const isManifest = (fileName: string): boolean =>
  isBuildFile(fileName) || isRegistry(fileName) || UNREAD_SOURCE.test(fileName);

export function openProject(host: ProjectHost): Project {
  const tree = new SourceTree(host);
  const builds = new Builds(host, tree);
  const roles = new Roles(tree, builds);
  const registered = registeredClasses(host, tree, builds);
  return {
    // An import names a package, which may lie in any files.
    resolve: () => OUTSIDE,
    roleOf: (file) => roles.of(file),
    entryPoints: () => [...registered, ...roles.publicFiles()],
    packageOf(file) {
      const [module] = builds.around(folderOf(file));
      return module && { folder: module.folder, dependencies: builds.dependenciesOf(module) };
    },
  };
}
