import type { Project, ProjectHost } from '../../model/language';
import { SourceTree } from '../common/tree';
import { BuildOutput } from './build-output';
import { Components } from './components';
import { ConfigReader } from './config-reader';
import { Configs } from './configs';
import { findEntryPoints } from './entry-points';
import { Locator } from './locator';
import { Packages } from './packages';
import { readPlatformManifests } from './platform-manifests';
import { Resolver } from './resolver';
import { Roles } from './roles';

/** Reads every manifest at once, so that the problems reported do not depend on what is asked. */
export function openProject(host: ProjectHost): Project {
  const tree = new SourceTree(host);
  const packages = new Packages(host, tree);
  const configs = new Configs(tree, new ConfigReader(host, tree, packages));
  const platforms = readPlatformManifests(host, tree.manifests);
  const output = new BuildOutput(tree, packages, configs.all);
  const locator = new Locator(tree, packages, output);
  const resolver = new Resolver(host, tree, packages, configs, locator);
  const components = new Components(tree, packages);
  const roles = new Roles(tree, packages, platforms);
  return {
    resolve(fromFile, specifier, style) {
      if (style === 'component') return components.named(fromFile, specifier);
      return style === 'owner' ? components.ownerOf(fromFile) : resolver.resolve(fromFile, specifier, style);
    },
    roleOf: (file) => roles.of(file),
    entryPoints: () => findEntryPoints({ host, tree, packages, output, locator, roles, platforms }),
  };
}
