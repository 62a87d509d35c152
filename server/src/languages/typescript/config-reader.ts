// get-tsconfig reads the real file system and needs `node_modules` links to follow `extends`, so it can neither
// go through the host nor find a shared config in an uninstalled workspace.
import { firstOf, memoize } from '../../common/collections';
import type { ProjectHost } from '../../model/language';
import { listAt, readJson, stringAt, stringsAt, tableAt, type Table } from '../common/manifests';
import { folderOf, follow, isAbsolute, isRelative } from '../common/paths';
import type { SourceTree } from '../common/tree';
import { branchesFor, exportMap } from './package-maps';
import { splitSpecifier, type Packages } from './packages';

/** A tsconfig or jsconfig with all that it extends. Every path and glob is absolute. */
export interface CompilerConfig {
  path: string;
  files: string[];
  include: string[];
  exclude: string[];
  references: string[];
  paths: ReadonlyMap<string, string[]>;
  baseUrl: string | undefined;
  rootDir: string | undefined;
  rootDirs: string[];
  outDirs: string[];
  customConditions: string[];
  moduleSuffixes: string[];
}

/** Each setting with the folder of the config that wrote it, which its paths are relative to. */
type Settings = ReadonlyMap<string, { value: unknown; folder: string }>;

const FILE_LISTS = ['files', 'include', 'exclude'];
const CONFIG_DIR = '${configDir}';

export class ConfigReader {
  private readonly json = memoize((path: string) => readJson(this.host, path));
  private readonly merged = new Map<string, Settings>();

  constructor(
    private readonly host: ProjectHost,
    private readonly tree: SourceTree,
    private readonly packages: Packages,
  ) {}

  read(path: string): CompilerConfig | undefined {
    const json = this.json(path);
    if (!json) return undefined;
    const folder = folderOf(path);
    const settings = this.settingsOf(path, []);
    const place = (base: string, written: string) =>
      written.startsWith(CONFIG_DIR)
        ? follow(folder, `./${written.slice(CONFIG_DIR.length)}`)
        : follow(base, written);
    const strings = (key: string) => stringsAt(settings.get(key)?.value);
    const places = (key: string) =>
      strings(key).map((item) => place(settings.get(key)?.folder ?? folder, item));

    const [baseUrl] = places('baseUrl');
    const aliases = settings.get('paths');
    const aliasBase = baseUrl ?? aliases?.folder ?? folder;
    return {
      path,
      files: places('files'),
      include: settings.has('include') || settings.has('files') ? places('include') : [folder],
      exclude: places('exclude'),
      references: listAt(json, 'references')
        .flatMap((reference) => stringsAt(reference, 'path'))
        .map((item) => follow(folder, item.endsWith('.json') ? item : `${item}/tsconfig.json`)),
      paths: new Map(
        Object.entries(tableAt(aliases?.value)).map(([key, targets]) => [
          key,
          stringsAt(targets).map((target) => place(aliasBase, target)),
        ]),
      ),
      baseUrl,
      rootDir: places('rootDir')[0],
      rootDirs: places('rootDirs'),
      outDirs: [...places('outDir'), ...places('declarationDir')],
      customConditions: strings('customConditions'),
      moduleSuffixes: strings('moduleSuffixes'),
    };
  }

  private settingsOf(path: string, extending: readonly string[]): Settings {
    const known = this.merged.get(path);
    if (known) return known;
    if (extending.includes(path)) {
      this.host.reportProblem(path, 'It extends itself.');
      return new Map();
    }
    const json = this.json(path) ?? {};
    const folder = folderOf(path);
    const inherited = stringsAt(json, 'extends')
      .flatMap((written) => this.findBase(path, written) ?? [])
      .flatMap((base) => [...this.settingsOf(base, [...extending, path])]);
    const own = [
      ...Object.entries(tableAt(json, 'compilerOptions')),
      ...Object.entries(json).filter(([key]) => FILE_LISTS.includes(key)),
    ];
    const settings = new Map([...inherited, ...own.map(([key, value]) => [key, { value, folder }] as const)]);
    this.merged.set(path, settings);
    return settings;
  }

  private findBase(from: string, written: string): string | undefined {
    const folder = folderOf(from);
    const existing = (path: string) =>
      (path.endsWith('.json') ? [path] : [`${path}.json`, `${path}/tsconfig.json`]).find(this.json);
    if (isRelative(written) || isAbsolute(written)) {
      const base = existing(follow(folder, written));
      if (base === undefined) this.host.reportProblem(from, `It extends "${written}", which is not there.`);
      return base;
    }
    // A published base that is not installed is no problem: it cannot know this project's folders.
    const { name, subpath } = splitSpecifier(written);
    const linked = this.packages.link(folder, name)?.folder;
    const installed = this.tree.ancestry(folder).map((step) => `${step}/node_modules/${name}`);
    return firstOf(linked === undefined ? installed : [linked], (home) => {
      const manifest = this.packages.at(home)?.json ?? this.json(`${home}/package.json`);
      return firstOf(configsOffered(manifest, subpath), (item) => existing(follow(home, item)));
    });
  }
}

function configsOffered(manifest: Table | undefined, subpath: string): string[] {
  const map = exportMap(manifest?.exports);
  const exported = map ? branchesFor(map, subpath).flatMap(({ target }) => target ?? []) : [];
  return [...exported, subpath === '.' ? (stringAt(manifest, 'tsconfig') ?? 'tsconfig.json') : subpath];
}
