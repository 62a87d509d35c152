/** Cargo's packages: their targets, and the dependencies that lie in the workspace. */
import type { ProjectHost } from '../../model/language';
import { isTable, listAt, readToml, stringAt, tableAt, valueAt, type Table } from '../common/manifests';
import { baseName, folderOf, follow, relativeTo } from '../common/paths';
import type { SourceTree } from '../common/tree';

type TargetKind = 'lib' | 'bin' | 'test' | 'example' | 'bench' | 'build';

/** A crate. One that no manifest names has no package. */
export interface Target {
  kind: TargetKind;
  name: string;
  root: string;
  package?: Package;
}

export interface Package {
  name: string;
  folder: string;
  edition: string;
  published: boolean;
  targets: Target[];
  /** By the name that code uses: the package's name, and its folder if that is given. */
  dependencies: Map<string, { name: string; folder: string | undefined; renamed: boolean }>;
  /** The folders that `[patch]` puts in the place of published packages. */
  patches: Map<string, string>;
}

const FOLDERS = { bin: 'src/bin', test: 'tests', example: 'examples', bench: 'benches' } as const;
const AUTO = { bin: 'autobins', test: 'autotests', example: 'autoexamples', bench: 'autobenches' } as const;
const DEPENDENCY_TABLES = [
  'dependencies',
  'dev-dependencies',
  'dev_dependencies',
  'build-dependencies',
  'build_dependencies',
];

const crateName = (name: string): string => name.replaceAll('-', '_');

interface Manifest {
  folder: string;
  table: Table;
}

function targetsOf(tree: SourceTree, { folder, table }: Manifest, name: string): Omit<Target, 'package'>[] {
  const targets: Omit<Target, 'package'>[] = [];
  const add = (kind: TargetKind, called: string, ...paths: (string | undefined)[]): void => {
    const root = paths.map((it) => it && follow(folder, it)).find((it) => it && tree.sources.has(it));
    if (root && !targets.some((it) => it.root === root && it.kind === kind))
      targets.push({ kind, name: called, root });
  };
  if ('lib' in table || valueAt(table, 'package', 'autolib') !== false)
    add(
      'lib',
      crateName(stringAt(table, 'lib', 'name') ?? name),
      stringAt(table, 'lib', 'path') ?? 'src/lib.rs',
    );
  for (const kind of ['bin', 'test', 'example', 'bench'] as const) {
    const home = FOLDERS[kind];
    for (const written of listAt(table, kind)) {
      const called = stringAt(written, 'name') ?? name;
      const main = kind === 'bin' ? 'src/main.rs' : undefined;
      add(kind, called, stringAt(written, 'path'), `${home}/${called}.rs`, `${home}/${called}/main.rs`, main);
    }
    if (valueAt(table, 'package', AUTO[kind]) === false) continue;
    if (kind === 'bin') add(kind, name, 'src/main.rs');
    for (const file of tree.filesBelow(`${folder}/${home}`)) {
      const called = /^([^/]+)(?:\.rs|\/main\.rs)$/.exec(relativeTo(`${folder}/${home}`, file))?.[1];
      if (called) add(kind, called, relativeTo(folder, file));
    }
  }
  if (valueAt(table, 'package', 'build') !== false)
    add('build', 'build', stringAt(table, 'package', 'build') ?? 'build.rs');
  return targets;
}

function dependenciesOf(manifest: Manifest, workspace: Manifest): Package['dependencies'] {
  const dependencies: Package['dependencies'] = new Map();
  const sections = [manifest.table, ...Object.values(tableAt(manifest.table, 'target'))];
  for (const table of sections.flatMap((section) => DEPENDENCY_TABLES.map((it) => tableAt(section, it)))) {
    for (const [key, written] of Object.entries(table)) {
      const inherits = valueAt(written, 'workspace') === true;
      const entry = inherits ? valueAt(workspace.table, 'workspace', 'dependencies', key) : written;
      const [path, renamed] = [stringAt(entry, 'path'), stringAt(entry, 'package')];
      const folder = path === undefined ? undefined : follow((inherits ? workspace : manifest).folder, path);
      if (dependencies.get(crateName(key))?.folder === undefined)
        dependencies.set(crateName(key), { name: renamed ?? key, folder, renamed: renamed !== undefined });
    }
  }
  return dependencies;
}

function packageOf(tree: SourceTree, manifest: Manifest, workspace: Manifest, name: string): Package {
  const setting = (key: string): unknown => {
    const own = valueAt(manifest.table, 'package', key);
    return isTable(own) ? valueAt(workspace.table, 'workspace', 'package', key) : own;
  };
  const [edition, publish] = [setting('edition'), setting('publish')];
  const patches = Object.values(tableAt(workspace.table, 'patch')).flatMap((it) =>
    Object.entries(tableAt(it)),
  );
  const found: Package = {
    name,
    folder: manifest.folder,
    edition: typeof edition === 'string' ? edition : '2015',
    published: publish !== false && !(Array.isArray(publish) && publish.length === 0),
    targets: [],
    dependencies: dependenciesOf(manifest, workspace),
    patches: new Map(
      patches.flatMap(([key, entry]) => {
        const path = stringAt(entry, 'path');
        return path === undefined ? [] : [[key, follow(workspace.folder, path)] as const];
      }),
    ),
  };
  found.targets = targetsOf(tree, manifest, name).map((target) => ({ ...target, package: found }));
  return found;
}

/** By folder. */
export function readPackages(host: ProjectHost, tree: SourceTree): Map<string, Package> {
  const manifests = new Map<string, Manifest>();
  for (const path of tree.manifests) {
    const table = baseName(path) === 'Cargo.toml' ? readToml(host, path) : {};
    // A manifest that cannot be read still marks a package with the usual layout.
    const assumed = { package: { name: baseName(folderOf(path)), edition: '2021' } };
    if (baseName(path) === 'Cargo.toml')
      manifests.set(folderOf(path), { folder: folderOf(path), table: table ?? assumed });
  }
  const packages = new Map<string, Package>();
  for (const manifest of manifests.values()) {
    const { folder, table } = manifest;
    const [name, named] = [stringAt(table, 'package', 'name'), stringAt(table, 'package', 'workspace')];
    const around = (named === undefined ? tree.ancestry(folder) : [follow(folder, named)]).map((it) =>
      manifests.get(it),
    );
    const workspace = around.find((it) => valueAt(it?.table, 'workspace')) ?? manifest;
    if (name !== undefined) packages.set(folder, packageOf(tree, manifest, workspace, name));
  }
  return packages;
}
