import type { Language, Project, ProjectHost } from '../../model/language';
import { folderOf } from '../common/paths';
import { SourceTree } from '../common/tree';
import { language } from './frameworks/language';
import { laravel } from './frameworks/laravel';
import { phpunit } from './frameworks/phpunit';
import { symfony } from './frameworks/symfony';
import { holes } from './holes';
import { MANIFEST, Packages } from './packages';
import { Roles } from './roles';
import { semantics } from './semantics';

function openProject(host: ProjectHost): Project {
  const tree = new SourceTree(host);
  const packages = new Packages(host, tree);
  const roles = new Roles(tree, packages);
  return {
    resolve: (fromFile, specifier, style) =>
      style === 'require'
        ? packages.resolveInclude(fromFile, specifier)
        : packages.resolveClass(fromFile, specifier),
    roleOf: (file) => roles.of(file),
    // A library's files list their own public names, and all top-level code counts as run.
    entryPoints: () => [],
    packageOf(file) {
      const around = packages.around(folderOf(file));
      return around[0] && { folder: around[0].folder, dependencies: around.flatMap((it) => it.dependencies) };
    },
  };
}

const SOURCE = { grammar: 'php', editorId: 'php' };

export const php: Language = {
  id: 'php',
  label: 'PHP',
  extensions: { '.php': SOURCE, '.phtml': SOURCE },
  interpreters: [{ command: /^php[\d.]*( |$)/, extension: '.php' }],
  isManifest: (fileName) => fileName === MANIFEST,
  dependencyFolders: [],
  environmentMarkers: ['vendor/autoload.php'],
  openProject,
  semantics,
  holes,
  calls: { overrides: 'all', expectsRefusal: /\bArgumentCountError\b/ },
  frameworks: [language, phpunit, laravel, symfony],
};
