import { memoize } from '../../common/collections';
import type { Package as Home, ProjectHost } from '../../model/language';
import { folderOf } from '../common/paths';
import type { SourceTree } from '../common/tree';
import { findFile } from './files';
import { dependenciesOf, isEditorExtension, type Packages } from './packages';

/** A host is known by its settings file, whose name then counts as a dependency. */
export const HOST_SETTINGS = [
  'vercel.json',
  'netlify.toml',
  'wrangler.toml',
  'wrangler.json',
  'wrangler.jsonc',
];

/** Their configuration makes a folder an application, with no package.json of its own. */
const SITES = ['next', 'nuxt', 'svelte', 'astro'];

/** The package that decides a file's frameworks. One that only sets the module format does not count. */
export function homeFinder(host: ProjectHost, tree: SourceTree, packages: Packages): (file: string) => Home {
  const homeAt = memoize((folder: string): Home => {
    const around = packages.around(folder);
    const own = packages.at(folder);
    return {
      folder,
      dependencies: new Set([
        ...around.flatMap(dependenciesOf),
        ...(own?.name === undefined ? [] : [own.name]),
        ...(around.some(isEditorExtension) ? ['engines.vscode'] : []),
        ...HOST_SETTINGS.filter((name) => host.manifests.has(`${folder}/${name}`)),
      ]),
    };
  });
  const isHome = (folder: string): boolean => {
    const json = packages.at(folder)?.json;
    return (
      !!(json?.name ?? json?.dependencies ?? json?.devDependencies) ||
      host.manifests.has(`${folder}/project.json`) ||
      SITES.some((name) => findFile(tree.sources, `${folder}/${name}.config`) !== undefined)
    );
  };
  const homeOf = memoize((folder: string) =>
    homeAt(tree.ancestry(folder).find(isHome) ?? tree.rootOf(folder) ?? folder),
  );
  return (file) => homeOf(folderOf(file));
}
