import type { Project, ProjectHost } from '../../model/language';
import { MISSING } from '../common/targets';
import { SourceTree } from '../common/tree';
import { BuildOutput } from './build-output';
import { Components } from './components';
import { ConfigReader } from './config-reader';
import { Configs } from './configs';
import { Configured } from './configured';
import { findEntryPoints } from './entry-points';
import { homeFinder } from './homes';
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
  const configured = new Configured(host, tree, packages);
  const output = new BuildOutput(tree, packages, configs.all);
  const locator = new Locator(tree, packages, output, configured);
  const resolver = new Resolver(host, tree, packages, configs, locator, configured);
  const components = new Components(tree, packages);
  const roles = new Roles(tree, packages, platforms);
  const homeOf = homeFinder(host, tree, packages);
  return {
    packageOf: homeOf,
    resolve(fromFile, specifier, style) {
      if (style === 'computed') return MISSING;
      if (style === 'component') return components.named(fromFile, specifier);
      return style === 'owner' ? components.ownerOf(fromFile) : resolver.resolve(fromFile, specifier, style);
    },
    roleOf: (file) => roles.of(file),
    entryPoints: () =>
      findEntryPoints({ homeOf, tree, packages, output, locator, roles, platforms, configured }),
  };
}
