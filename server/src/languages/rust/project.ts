import { memoize } from '../../common/collections';
import type { EntryPoint, FileRole, Project, ProjectHost } from '../../model/language';
import { VENDORED_FOLDER } from '../common/folder-names';
import { baseName, folderOf } from '../common/paths';
import { distinctEntryPoints } from '../common/targets';
import { SourceTree } from '../common/tree';
import { words } from '../common/words';
import { ModuleTree, type Placement } from './module-tree';
import { readPackages, type Package, type Target } from './packages';
import { Resolver } from './resolver';

const PROGRAMS = { bin: 'binary', example: 'example', test: 'test', bench: 'benchmark' } as const;
const TEMPLATE_ENGINES = words('askama rinja sailfish yarte');
const TEST_FOLDER = /^(?:tests?|benches|fuzz|test[-_]?data|fixtures)$/;

const isLibrary = (target: Target): boolean => target.kind === 'lib' && (target.package?.published ?? true);

/** Rust that is made at build time can call a package's functions. */
function unreadUsersOf(host: ProjectHost, home: Package | undefined): string | undefined {
  if (TEMPLATE_ENGINES.some((name) => home?.dependencies.has(name))) return 'templates';
  const script = home?.targets.find(({ kind }) => kind === 'build');
  const text = (script && host.readText(script.root)) ?? '';
  const writesRust = text.includes('lalrpop') || (text.includes('OUT_DIR') && /"[\w./{}-]*\.rs"/.test(text));
  return writesRust ? 'the files that a build script writes' : undefined;
}

function roleOf(tree: SourceTree, file: string, placements: readonly Placement[]): FileRole {
  const folders = tree.stepsTo(folderOf(file)).map(baseName);
  const isTest = ({ target, testOnly }: Placement): boolean =>
    testOnly ||
    target.kind === 'test' ||
    target.kind === 'bench' ||
    (!target.package && folders.some((it) => TEST_FOLDER.test(it)));
  const inLibraries = placements.filter(({ target }) => isLibrary(target));
  // A pasted file's names are those of the file around it, and one outside every crate is built in some unseen way.
  const isUnseen = placements.some(
    (it) => it.declared?.name === '' || (!it.target.package && it.target.kind === 'lib'),
  );
  return {
    test: placements.every(isTest),
    generated: folders.some((it) => VENDORED_FOLDER.test(it)) || /[._](?:generated|pb)\.rs$/.test(file),
    kind: inLibraries.length > 0 ? 'library' : 'application',
    privateModule: !isUnseen && !inLibraries.some(({ isPublic }) => isPublic),
  };
}

function entryPointOf(tree: SourceTree, { kind, name, root, package: home }: Target): EntryPoint[] {
  const manifest = tree.label(`${home?.folder ?? ''}/Cargo.toml`);
  if (kind === 'lib')
    return home?.published
      ? [{ file: root, reason: `part of the public API of the crate "${name}" of ${manifest}`, isApi: true }]
      : [];
  const program = kind === 'build' ? 'the build script' : `the ${PROGRAMS[kind]} "${name}"`;
  return [{ file: root, name: 'main', reason: `the main function of ${program} of ${manifest}` }];
}

export function openProject(host: ProjectHost): Project {
  const tree = new SourceTree(host);
  const packages = readPackages(host, tree);
  const modules = new ModuleTree(host, tree, packages);
  const resolver = new Resolver(modules, packages);
  const unreadUsers = memoize((home: Package | undefined) => unreadUsersOf(host, home));
  return {
    resolve: (fromFile, specifier) => resolver.resolve(fromFile, specifier),
    roleOf: (file) => ({
      ...roleOf(tree, file, modules.of(file)),
      unreadUsers: unreadUsers(modules.packageAround(file)),
    }),
    packageOf(file) {
      const home = modules.packageAround(file);
      return home && { folder: home.folder, dependencies: [home.name, ...home.dependencies.keys()] };
    },
    entryPoints: () =>
      distinctEntryPoints(
        [...packages.values()].flatMap(({ targets }) => targets.flatMap((it) => entryPointOf(tree, it))),
      ),
  };
}
