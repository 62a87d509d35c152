import type { Project, ProjectHost } from '../../model/language';
import { folderOf } from '../common/paths';
import { SourceTree } from '../common/tree';
import { findEntryPoints } from './entry-points';
import { Modules } from './modules';
import { Projects } from './projects';
import { Resolver } from './resolver';
import { Roles } from './roles';

/** Reads every manifest at once, so that the problems reported do not depend on what is asked. */
export function openProject(host: ProjectHost): Project {
  const tree = new SourceTree(host);
  const modules = new Modules(tree);
  const projects = new Projects(host, tree, modules);
  const resolver = new Resolver(host, tree, modules, projects);
  const roles = new Roles(tree, modules, projects);
  return {
    resolve: (fromFile, specifier) => resolver.resolve(fromFile, specifier),
    submodule: (packagePath, name) => resolver.submodulesOf(packagePath)(name),
    roleOf: (file) => roles.of(file),
    packageOf: (file) => projects.packageAround(folderOf(file)),
    entryPoints: () => findEntryPoints({ host, tree, projects, resolver, roles }),
  };
}
