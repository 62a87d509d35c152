import { groupBy } from '../../common/collections';
import type { EntryPoint, Package as Home } from '../../model/language';
import { stringsAt, tableAt, type Table } from '../common/manifests';
import { folderOf, follow, relativeTo } from '../common/paths';
import { distinctEntryPoints } from '../common/targets';
import type { SourceTree } from '../common/tree';
import type { BuildOutput } from './build-output';
import type { Configured } from './configured';
import { isAsset, withoutExtension } from './files';
import { loadedIn } from './loaded-files';
import { MAIN_FIELDS, type Locator } from './locator';
import { branchesFor, branchesOf, exportMap } from './package-maps';
import { isEditorExtension, type Package, type Packages } from './packages';
import { fillStar, globMatcher, matchStar } from './patterns';
import type { PlatformManifest } from './platform-manifests';
import type { Roles } from './roles';
import { modulesInScript } from './scripts';

interface Context {
  homeOf: (file: string) => Home;
  tree: SourceTree;
  packages: Packages;
  output: BuildOutput;
  locator: Locator;
  roles: Roles;
  configured: Configured;
  platforms: readonly PlatformManifest[];
}

const BUNDLE_FIELDS = ['unpkg', 'jsdelivr', 'svelte', 'es2015', 'jsnext:main'];

export function findEntryPoints(context: Context): EntryPoint[] {
  const { tree, packages, platforms, configured } = context;
  const extensions = packages.all.filter(isEditorExtension).flatMap((item) => ofExtension(context, item));
  const isExtension = ({ file }: EntryPoint) => extensions.some((it) => it.file === file);
  return distinctEntryPoints([
    ...extensions,
    ...packages.all.flatMap((item) => ofPackage(context, item)).filter((it) => !isExtension(it)),
    ...configured.entryPoints().filter((it) => !isExtension(it)),
    ...platforms.flatMap(({ path, field, modules }) =>
      entries(located(context, folderOf(path), modules), `named by "${field}" in ${tree.label(path)}`),
    ),
    ...[...groupBy(tree.files, context.homeOf)].flatMap(([home, files]) => loadedIn(home, files)),
  ]);
}

const entries = (files: readonly string[], reason: string): EntryPoint[] =>
  files.map((file) => ({ file, reason }));

const located = ({ locator }: Context, folder: string, written: readonly string[]): string[] =>
  written.flatMap((path) => locator.published(follow(folder, path))?.path ?? []);

/** The files for a subpath's targets, and its usual source when one of them is a bundle that leads nowhere. */
function locatedOrGuessed(context: Context, folder: string, subpath: string, targets: string[]): string[] {
  const modules = targets.filter((target) => !isAsset(target));
  const found = located(context, folder, modules);
  const guess = found.length < modules.length ? context.locator.guess(folder, subpath) : undefined;
  return guess ? [...found, guess.path] : found;
}

/** The editor calls two of its main module's exports. */
function ofExtension(context: Context, { folder, json }: Package): EntryPoint[] {
  const manifest = context.tree.label(`${folder}/package.json`);
  return ['main', 'browser'].flatMap((field) =>
    located(context, folder, stringsAt(json, field)).flatMap((file) =>
      ['activate', 'deactivate', 'default'].map((name) => ({
        file,
        name,
        reason: `called by the editor, through "${field}" in ${manifest}`,
      })),
    ),
  );
}

function ofPackage(context: Context, item: Package): EntryPoint[] {
  const { folder, json } = item;
  const manifest = context.tree.label(`${folder}/package.json`);
  const found: EntryPoint[][] = [];
  const add = (files: string[], field: string) =>
    found.push(entries(files, `named by "${field}" in ${manifest}`));

  for (const fields of [json, tableAt(json, 'publishConfig')]) {
    for (const field of [...MAIN_FIELDS, ...BUNDLE_FIELDS]) {
      add(locatedOrGuessed(context, folder, '.', stringsAt(fields, field)), field);
    }
    add(exported(context, item, exportMap(fields.exports) ?? {}), 'exports');
    for (const field of ['bin', 'browser']) {
      const written = [...stringsAt(fields, field), ...stringsAt(Object.values(tableAt(fields, field)))];
      add(located(context, folder, written), field);
    }
  }
  // An import reaches one variant of a conditional `#name`; the build may pick any.
  for (const value of Object.values(tableAt(json, 'imports'))) {
    const variants = new Set(located(context, folder, targetsOf(value)));
    if (variants.size > 1) add([...variants], 'imports');
  }
  for (const [name, script] of Object.entries(tableAt(json, 'scripts'))) {
    const files = located(context, folder, stringsAt(script).flatMap(modulesInScript));
    found.push(entries(files, `used by the script "${name}" of ${manifest}`));
  }
  if (json.main === undefined && json.exports === undefined && item.name !== undefined) {
    const main = context.locator.mainOf(folder, json);
    const counts = main && (main.sure || context.roles.of(main.path).kind === 'library');
    if (counts) found.push(entries([main.path], `the default main module of ${manifest}`));
  }
  return found.flat();
}

const targetsOf = (value: unknown): string[] => branchesOf(value).flatMap(({ target }) => target ?? []);

function exported(context: Context, item: Package, map: Table): string[] {
  return Object.entries(map).flatMap(([key, value]) => {
    const targets = [...new Set(targetsOf(value))];
    if (!key.includes('*') && !key.endsWith('/')) return locatedOrGuessed(context, item.folder, key, targets);
    const starred = (path: string) => path.replace(/\/$/, '/*');
    const isOpen = (star: string) => {
      const branches = branchesFor(map, fillStar(starred(key), star));
      return branches.length === 0 || branches.some(({ target }) => target !== null);
    };
    return targets.flatMap((target) => matchingPattern(context, item, starred(target), isOpen));
  });
}

/** The sources that an `exports` pattern offers, given whether the subpath for a `*` is not blocked. */
function matchingPattern(
  { tree, packages, output, roles }: Context,
  item: Package,
  target: string,
  isOpen: (star: string) => boolean,
): string[] {
  if (isAsset(target)) return [];
  const pattern = follow(item.folder, target);
  const matching = (stem: string) =>
    tree.filesBelow(folderOf(stem.split('*')[0] ?? '')).filter((file) => {
      const star = matchStar(stem, withoutExtension(file));
      if (star === undefined || !isOpen(star) || roles.of(file).test) return false;
      return packages.around(folderOf(file)).find(({ name }) => name === item.name || name) === item;
    });
  // `"./*": "./*"` offers only what `files` publishes.
  const listed = item.json.private === true ? [] : stringsAt(item.json, 'files');
  const isListed = globMatcher(listed.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]));
  const isShipped = (file: string) =>
    listed.length === 0 || !target.startsWith('./*') || isListed(relativeTo(item.folder, file));
  const built = output.sourceStems(pattern).map(matching);
  return [
    ...matching(withoutExtension(pattern)).filter(isShipped),
    ...(built.find((files) => files.length) ?? []),
  ];
}
